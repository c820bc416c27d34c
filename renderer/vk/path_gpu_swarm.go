//go:build cgo

package vk

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/swarm"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/internal/place"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world"
)

// drivenSwarm is a swarm on the device.
type drivenSwarm struct {
	source *swarm.Swarm
	crowds []*drivenCrowd
	sprays []*gpu.Set // nil for an empty one
}

// drivenCrowd is a sorted list with an item for each part of each member.
type drivenCrowd struct {
	*sortedList
	source       *swarm.Crowd
	kinds        []crowdDraw
	poses, whole cull.Box // around all the model's frames; around all members
	draws        []draw   // of the frame
}

// crowdDraw is what one draw of a crowd shows.
type crowdDraw struct {
	part int
	skin *asset.Texture
}

// crowdMember and crowdInput have the layouts that shaders/cull_models.comp reads.
type crowdMember struct {
	origin            mgl32.Vec3
	pitch, yaw, start float32
	draw              uint32
}

type crowdInput struct {
	bounds                       cull.Box
	corner, extent, ambient, sun mgl32.Vec3
	turned, looped               float32
	frames, lights               uint32
}

// sprayInput has the layout that shaders/spray.vert reads.
type sprayInput struct {
	origin               mgl32.Vec3
	size, flights, pixel float32
	drops                uint32
}

var sprayVariant = variant{program: &program{vertex: shader{file: "spray.vert"}, fragment: particleProgram.fragment}, traits: translucent}

// movesSwarm reports whether the device will move a swarm, and uploads it the first time. In the deferred
// looks it will not: their shadows, key lights and rays need every entity on the CPU.
func (l *level) movesSwarm(named renderer.Swarm) bool {
	s, _ := named.(*swarm.Swarm)
	p := l.driven()
	if s == nil || p == nil || l.look.Deferred || !swarmFits(s, l.device.Adapter.Limits.StorageRange) {
		return false
	}
	if p.swarms[s] == nil {
		p.swarms[s] = p.uploadSwarm(s)
	}
	return true
}

func swarmFits(s *swarm.Swarm, limit int) bool {
	return !slices.ContainsFunc(s.Sprays, func(spray swarm.Spray) bool { return len(gpu.Bytes(spray.Drops)) > limit }) &&
		!slices.ContainsFunc(s.Crowds, func(c swarm.Crowd) bool {
			return c.Model != nil && 4*len(c.Members)*len(c.Model.Meshes)*(wordsPerDraw+ticketWords+instanceWords) > limit
		})
}

func (p *drivenPath) uploadSwarm(s *swarm.Swarm) *drivenSwarm {
	l, driven := p.level, &drivenSwarm{source: s, sprays: make([]*gpu.Set, len(s.Sprays))}
	for i := range s.Crowds {
		if c := &s.Crowds[i]; c.Model != nil && len(c.Model.Frames) > 0 && len(c.Members) > 0 {
			driven.crowds = append(driven.crowds, p.uploadCrowd(c))
		}
	}
	for i, spray := range s.Sprays {
		if len(spray.Drops) > 0 {
			drops := l.storage(gpu.Bytes(spray.Drops))
			driven.sprays[i] = l.scope.NewSet(l.layouts.object, drops, l.layouts.white, drops, l.layouts.white)
		}
	}
	return driven
}

func (p *drivenPath) uploadCrowd(source *swarm.Crowd) *drivenCrowd {
	c := &drivenCrowd{source: source}
	c.poses, c.whole = crowdBounds(source)
	var members []crowdMember
	var sizes []int
	for _, m := range source.Members {
		for i := range source.Model.Meshes {
			kind := crowdDraw{i, place.Skin(&renderer.Entity{SkinIndex: m.SkinIndex}, &source.Model.Meshes[i])}
			number := slices.Index(c.kinds, kind)
			if number < 0 {
				number, c.kinds, sizes = len(c.kinds), append(c.kinds, kind), append(sizes, 0)
			}
			sizes[number]++
			members = append(members, crowdMember{m.Origin, m.Pitch, m.Yaw, m.Start, uint32(number)})
		}
	}
	descriptions, end := make([]drawDescription, len(sizes)), headWords(len(members), len(sizes))
	for i, size := range sizes {
		descriptions[i].output = uint32(end)
		end += size * instanceWords
	}
	c.sortedList = p.newSortedList("cull_models.comp", "crowd", p.level.scope.NewStaticBuffer(gpu.Bytes(members), storageUsage), end)
	c.items, c.descriptions, c.draws = len(members), descriptions, make([]draw, len(sizes))
	return c
}

func crowdBounds(c *swarm.Crowd) (poses, whole cull.Box) {
	local := world.Box{Mins: c.Model.Frames[0].Mins, Maxs: c.Model.Frames[0].Maxs}
	for _, frame := range c.Model.Frames {
		local = local.Union(world.Box{Mins: frame.Mins, Maxs: frame.Maxs})
	}
	origins := world.Box{Mins: c.Members[0].Origin, Maxs: c.Members[0].Origin}
	for _, m := range c.Members {
		origins = origins.Union(world.Box{Mins: m.Origin, Maxs: m.Origin})
	}
	poses = cull.BoxOf(local)
	return poses, cull.BoxOf(origins.Grow(poses.Center.Len() + poses.Extent.Len()))
}

func (s *drivenSwarm) listCrowds(f *frame) {
	for _, c := range s.crowds {
		c.list(f, s.source.Phase(f.scene.Time))
	}
}

// list looks the model up in every frame, since assets may be loaded again while the level stays.
func (c *drivenCrowd) list(f *frame, phase float32) {
	m, light := f.assets.model(c.source.Model), c.source.Light
	lights, lighting := f.lights.onBox(&c.whole)
	for i, kind := range c.kinds {
		part, skin := &m.parts[kind.part], f.assets.skin(kind.skin)
		c.descriptions[i], c.draws[i] = describeInstances(part, int(c.descriptions[i].output)), part.draw(skin, 0)
		if skin.hasAlpha {
			c.draws[i].variant.traits = masked
		}
		c.draws[i].variant.lighting = lighting
		c.indirect(&c.draws[i], i)
	}
	c.submit(f, writeRecords(&f.stream, crowdInput{
		c.poses, m.corner, m.extent, mgl32.Vec3{f.look.Curve(light[0]), f.look.Curve(light[1]), f.look.Curve(light[2])}, place.Sun,
		360 * float32(math.Mod(float64(c.source.Turns*phase), 1)), c.source.Loops * phase, uint32(len(c.source.Model.Frames)), lights,
	}))
}

func (s *drivenSwarm) drawCrowds(f *frame) {
	for _, c := range s.crowds {
		f.draws = append(f.draws, c.draws...)
	}
}

// listSprays draws every drop, in order, so that they blend as on any other path.
func (f *frame) listSprays() {
	p := f.driven()
	if p == nil || p.swarm == nil {
		return
	}
	source := p.swarm.source
	for i, set := range p.swarm.sprays {
		if set == nil {
			continue
		}
		spray := &source.Sprays[i]
		d := particleDraw(sprayVariant, uint32(len(spray.Drops)))
		d.sets[objectSlot] = set
		d.pushed = writeRecords(&f.stream, sprayInput{
			spray.Origin, spray.Size, spray.Flights * source.Phase(f.scene.Time), f.eye.UnitsPerPixel(), uint32(len(spray.Drops)),
		})
		f.add(d)
	}
}
