package expand

import (
	"reflect"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/swarm"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/renderer"
)

func TestASwarmFollowsTheScenesOwnThings(t *testing.T) {
	model := &asset.Model{Frames: make([]asset.Frame, 4)}
	scene := &renderer.Scene{
		Time: 9 * time.Second, Entities: make([]renderer.Entity, 1, 8), Particles: make([]renderer.Particle, 1, 8),
		Swarm: &swarm.Swarm{
			Cycle:  8 * time.Second,
			Crowds: []swarm.Crowd{{Members: make([]swarm.Member, 3)}, {Model: model, Turns: 2, Loops: 1, Members: []swarm.Member{{Pitch: 5, Yaw: 10, Start: 0.6875}}}},
			Sprays: []swarm.Spray{{Origin: mgl32.Vec3{1, 2, 3}, Size: 2, Flights: 6, Drops: []swarm.Drop{{Landing: mgl32.Vec2{20, 40}, Rise: 100, Start: 0.75}}}},
		},
	}
	var e Expander
	got := e.Expand(scene)
	entities := []renderer.Entity{{}, {Model: model, Angles: mgl32.Vec3{5, 100, 0}, OldFrame: 3, Frame: 0, Back: 0.75, Alpha: 1}}
	particles := []renderer.Particle{{}, {Origin: mgl32.Vec3{11, 22, 103}, Size: 2}}
	if got.Swarm != nil || !reflect.DeepEqual(got.Entities, entities) || !reflect.DeepEqual(got.Particles, particles) {
		t.Errorf("got %+v and %+v", got.Entities, got.Particles)
	}
	if scene.Entities[:2][1].Model != nil || scene.Swarm == nil {
		t.Error("the caller's scene was changed")
	}
	if count := allocs.Count(3, func() { e.Expand(scene) }); count > 0 {
		t.Errorf("%d allocations", count)
	}
}
