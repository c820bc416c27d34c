package host

import (
	"reflect"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/renderer"
)

// photoMode shows one scene again and again, without the HUD, so that its picture converges.
// The game goes on behind it.
type photoMode struct {
	on      bool
	leaving bool            // once the commands of the key that ended it have run, one of which may be a screenshot
	scene   *renderer.Scene // nil until the first frame
}

func (p *photoMode) start([]string) error {
	*p = photoMode{on: true}
	return nil
}

func (p *photoMode) handle(e event.Event) {
	if e.Kind == event.Button && e.Down && !e.Repeat {
		p.leaving = true
	}
}

// frame returns the scene to draw in place of the client's.
func (p *photoMode) frame(live *renderer.Scene) *renderer.Scene {
	if p.leaving || p.scene != nil && p.scene.World != live.World || live.View.FOV == 0 {
		*p = photoMode{}
	}
	return p.shown(live)
}

// shown is frame for a screenshot, which the key that ends the mode may still take.
func (p *photoMode) shown(live *renderer.Scene) *renderer.Scene {
	switch {
	case !p.on:
		return live
	case p.scene == nil:
		p.scene = cloneScene(live)
		p.scene.Overlay = nil
	default:
		p.scene.Still = true
	}
	return p.scene
}

// cloneScene copies a scene with its lists, whose memory the client reuses.
func cloneScene(live *renderer.Scene) *renderer.Scene {
	scene := *live
	fields := reflect.ValueOf(&scene).Elem()
	for i := range fields.NumField() {
		if list := fields.Field(i); list.Kind() == reflect.Slice {
			list.Set(reflect.AppendSlice(reflect.Zero(list.Type()), list))
		}
	}
	return &scene
}
