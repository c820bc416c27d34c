package mesh

import (
	"cmp"
	"path"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
)

// quake2MaterialReader reads a surface's look off its flags.
type quake2MaterialReader struct {
	level   *world.Level
	library *asset.Library
}

func (s quake2MaterialReader) find(image string) *asset.Texture { return findIn(s.library, image) }

func (s quake2MaterialReader) lookOf(surface int32) (look, bool) {
	l, drawn := lookOfFlags(s.level, surface)
	if l.blend != Sky {
		l.flags |= Brightened
	}
	return l, drawn
}

func (s quake2MaterialReader) sky() skyBox {
	return findSides(s.library, "env/"+cmp.Or(worldspawn(s.level).Get("sky"), "unit1_"))
}

var skyLook = look{name: "sky", blend: Sky, lighting: unlit}

const undrawnFlags = world.SurfaceNoDraw | world.SurfaceHint | world.SurfaceSkip

// isTool reports whether a surface is only there for the compiler or the game.
func isTool(surface *world.Surface) bool {
	// Quake has no flags for these, and Quake 2 none when compiled without its textures.
	switch strings.ToLower(path.Base(surface.Texture)) {
	case "trigger", "clip", "hint", "skip", "hintskip", "origin", "nodraw", "aaatrigger", "null", "bevel",
		"*waterskip", "*slimeskip", "*lavaskip":
		return true
	}
	return surface.Flags&undrawnFlags != 0
}

// lookOfFlags serves the families that have no files for materials.
func lookOfFlags(level *world.Level, index int32) (l look, drawn bool) {
	surface := &level.Surfaces[index]
	switch {
	case surface.Flags&world.SurfaceSky != 0:
		return skyLook, true
	case isTool(surface):
		return l, false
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
	if surface.Flags&world.SurfaceLight != 0 && (surface.Value > 0 || level.Family != world.Quake2) {
		l.flags |= Glowing
	}
	images := []string{"textures/" + surface.Texture}
	for next := surface.Next; next >= 0 && next != index && len(images) < maxFrames; next = level.Surfaces[next].Next {
		images = append(images, "textures/"+level.Surfaces[next].Texture)
	}
	l.animate(images)
	return l, true
}
