package host

import (
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/renderer"
)

func TestPhotoModeHoldsTheSceneUntilAKeyOrAScreenshot(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "map arena; +left")
	next := func() *renderer.Scene {
		pass(h, 100*time.Millisecond)
		return h.photo.frame(h.Client.Scene())
	}
	for name, end := range map[string]func(){
		"key":        func() { press(h, 'k', true); press(h, 'k', false) },
		"screenshot": func() { execute(t, h, "screenshot") },
	} {
		execute(t, h, "photo")
		first := *next()
		items := first.Entities[0]
		if held := next(); first.Still || !held.Still || held.View != first.View || held.Entities[0] != items || len(held.Overlay) > 0 {
			t.Fatalf("the view went from %v to %v, still: %v, with %d quads", first.View, held.View, held.Still, len(held.Overlay))
		}
		end()
		if live := next(); live.Still || live.View == first.View || len(live.Overlay) == 0 {
			t.Errorf("the mode outlasts a %s", name)
		}
	}
}

func TestTheKeyThatEndsPhotoModeCanStillSaveItsPicture(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "map arena; photo")
	h.photo.frame(h.Client.Scene())
	press(h, 'k', true)
	h.Step(frame)
	if !h.photo.shown(h.Client.Scene()).Still {
		t.Error("a screenshot would be of the live scene")
	}
}
