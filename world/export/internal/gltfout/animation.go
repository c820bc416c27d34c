package gltfout

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// playedClip is all that decides a clip's keys, which the copies of a model share.
type playedClip struct {
	scene.Clip
	poses int
}

// addChannel adds to the animation of some name, so that a model's parts move together.
func (d *document) addChannel(name string, node int, path gltf.TRSProperty, sampler gltf.AnimationSampler) {
	if d.animations[name] == nil {
		d.animations[name] = &gltf.Animation{Name: name}
		d.Animations = append(d.Animations, d.animations[name])
	}
	a := d.animations[name]
	add(&a.Channels, &gltf.AnimationChannel{Sampler: add(&a.Samplers, &sampler), Target: gltf.AnimationChannelTarget{Node: new(node), Path: path}})
}

func (d *document) times(times []float32) int {
	return accessor(d, times, gltf.TargetNone, gltf.Accessor{Min: widen(times[0]), Max: widen(slices.Max(times))})
}

// play gives each pose of a clip the full weight in turn.
func (d *document) play(name string, node int, clip playedClip) {
	if _, written := d.clips[clip]; !written {
		times, weights := make([]float32, clip.Count), make([]float32, clip.Count*clip.poses)
		for i := range times {
			times[i] = float32(i) / clip.Rate
			weights[i*clip.poses+clip.First+i] = 1
		}
		d.clips[clip] = gltf.AnimationSampler{Input: d.times(times), Output: accessor(d, weights, gltf.TargetNone, gltf.Accessor{})}
	}
	d.addChannel(name, node, gltf.TRSWeights, d.clips[clip])
}

func (d *document) move(node int, motion *scene.Motion) {
	rotations := make([]mgl32.Vec4, len(motion.Rotations))
	for i, q := range motion.Rotations {
		rotations[i] = q.V.Vec4(q.W)
	}
	times := d.times(motion.Times)
	d.addChannel(motion.Name, node, gltf.TRSTranslation, gltf.AnimationSampler{
		Input: times, Output: accessor(d, motion.Translations, gltf.TargetNone, gltf.Accessor{Type: gltf.AccessorVec3}),
	})
	d.addChannel(motion.Name, node, gltf.TRSRotation, gltf.AnimationSampler{
		Input: times, Output: accessor(d, rotations, gltf.TargetNone, gltf.Accessor{Type: gltf.AccessorVec4}),
	})
}
