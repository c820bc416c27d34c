package menu

import (
	"image"
	"math"
	"path"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
)

// A modelPreview turns the player's model, and comes to rest when the user does so that
// the computer can too.
type modelPreview struct {
	turned, left time.Duration
}

const turnTime = 8 * time.Second

func (t *modelPreview) wake()         { t.left = turnTime - t.turned%turnTime }
func (t *modelPreview) turning() bool { return t.left > 0 }

func (t *modelPreview) advance(elapsed time.Duration) {
	elapsed = min(elapsed, t.left)
	t.turned, t.left = t.turned+elapsed, t.left-elapsed
}

// drawPlayer replaces the view with the player's model, seen through a hole in the overlay.
func (m *Menu) drawPlayer(scene *renderer.Scene, box image.Rectangle, look string) {
	const (
		fov         = 24 // narrow, so that standing off the middle does not distort the model
		standFrames = 40
		frameTime   = 100 * time.Millisecond
	)
	assets := scene.Assets
	scene.Reset()
	scene.Assets, scene.View.FOV = assets, fov
	m.painter.FillAround(m.screen.Bounds(), box, ground)
	m.painter.Outline(box, groove)

	store := m.Store()
	folder := "players/" + path.Dir(look) + "/"
	if !store.Has(folder + "tris.md2") {
		folder = "players/male/"
	}
	// The eye looks along x, so y is to the left. The box shows 76 map units from top to
	// bottom, or 60 from side to side.
	size, middle := m.screen.Size, box.Min.Add(box.Max).Div(2)
	scale := max(76/float32(box.Dy()), 60/float32(box.Dx()))
	distance := scale * float32(size.X) / 2 / float32(math.Tan(fov*math.Pi/360))
	frame := int32(m.modelPreview.turned / frameTime)
	figure := renderer.Entity{
		Origin: mgl32.Vec3{distance, scale * float32(size.X/2-middle.X), scale*float32(size.Y/2-middle.Y) - 4},
		Angles: mgl32.Vec3{0, 195 + 360*float32(m.modelPreview.turned%turnTime)/float32(turnTime), 0},
		Frame:  (frame + 1) % standFrames, OldFrame: frame % standFrames, Back: 1 - float32(m.modelPreview.turned%frameTime)/float32(frameTime),
		Light: mgl32.Vec3{0.8, 0.8, 0.8}, Alpha: 1,
	}
	if store.Matches(folder+"weapon.md2", folder+"tris.md2") {
		figure.Model = store.Model(folder + "weapon.md2")
		if figure.Model != nil {
			scene.Entities = append(scene.Entities, figure)
		}
	}
	figure.Model, figure.Skin = store.Model(folder+"tris.md2"), store.Skin("players/"+look+".pcx")
	if figure.Model != nil {
		scene.Entities = append(scene.Entities, figure)
	}
	m.painter.PixelArt(image.Rect(0, 0, 40, 40).Add(box.Min).Add(image.Pt(6, 6)), store.Skin("players/"+look+"_i.pcx"))
}
