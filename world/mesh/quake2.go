package mesh

import (
	"path"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
)

// quake2Stylist reads a surface's look off its flags.
type quake2Stylist struct {
	level   *world.Level
	library *asset.Library
}

func (s quake2Stylist) find(image string) *asset.Texture { return findIn(s.library, image) }

func (s quake2Stylist) lookOf(index int32) (look, bool) {
	surface := &s.level.Surfaces[index]
	if surface.Flags&world.SurfaceSky != 0 {
		return skyLook, true
	}
	if isTool(surface) {
		return look{}, false
	}
	l := lookOfFlags(surface)
	l.animate(animation(s.level, index, "textures/"))
	return l, true
}

var skyLook = look{name: "sky", blend: Sky}

// isTool reports whether a surface is only there for the compiler or the game.
func isTool(surface *world.Surface) bool {
	if surface.Flags&(world.SurfaceNoDraw|world.SurfaceHint|world.SurfaceSkip) != 0 {
		return true
	}
	// A map compiled without its textures has none of their flags.
	switch strings.ToLower(path.Base(surface.Texture)) {
	case "trigger", "clip", "hint", "skip", "hintskip", "origin", "nodraw", "aaatrigger", "null":
		return true
	}
	return false
}

func lookOfFlags(surface *world.Surface) look {
	l := look{flags: Brightened}
	switch {
	case surface.Flags&world.SurfaceTrans33 != 0:
		l.blend, l.alpha = Translucent, 0.33
	case surface.Flags&world.SurfaceTrans66 != 0:
		l.blend, l.alpha = Translucent, 0.66
	case surface.Flags&world.SurfaceAlphaTest != 0:
		l.blend = Masked
	}
	if surface.Flags&world.SurfaceWarp != 0 {
		l.flags |= Warp
	}
	if surface.Flags&world.SurfaceFlowing != 0 {
		l.flags |= Flowing
	}
	if surface.Flags&world.SurfaceLight != 0 && surface.Value > 0 {
		l.flags |= Glowing
	}
	return l
}

// animation lists the images of a surface and of those that follow it.
func animation(level *world.Level, first int32, folder string) []string {
	images := []string{folder + level.Surfaces[first].Texture}
	for next := level.Surfaces[first].Next; next >= 0 && next != first && len(images) < maxFrames; next = level.Surfaces[next].Next {
		images = append(images, folder+level.Surfaces[next].Texture)
	}
	return images
}
