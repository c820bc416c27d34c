package menu

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/menu/floorplan"
	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/world"
)

// A mapPreview is what is shown beside a map's name.
type mapPreview struct {
	previewKey
	title, facts string
	plan         *asset.Texture
}

type previewKey struct {
	name string
	side int // of the plan, in pixels
}

// A previewLoader reads one map at a time in the background, so that a list scrolls freely.
type previewLoader struct {
	done    map[previewKey]mapPreview
	pending chan mapPreview // nil when it is idle
}

const mostSurveys = 64

// find returns a preview if it is done, and otherwise starts it as soon as it can.
func (s *previewLoader) find(files fs.FS, wanted previewKey) (mapPreview, bool) {
	found, ok := s.done[wanted]
	if !ok && s.pending == nil {
		s.pending = make(chan mapPreview, 1)
		go func(result chan<- mapPreview) { result <- makeSurvey(files, wanted) }(s.pending)
	}
	return found, ok
}

func (s *previewLoader) collect() {
	select {
	case made := <-s.pending:
		if s.done == nil || len(s.done) == mostSurveys {
			s.done = map[previewKey]mapPreview{}
		}
		s.done[made.previewKey], s.pending = made, nil
	default:
	}
}

func makeSurvey(files fs.FS, of previewKey) mapPreview {
	level, err := world.Load(files, "maps/"+of.name+".bsp")
	if err != nil {
		return mapPreview{of, "This cannot be loaded", err.Error(), nil}
	}
	title, starts, monsters := "", 0, 0
	for _, entity := range level.Entities {
		switch class := entity.Get("classname"); {
		case class == "worldspawn":
			title = strings.Join(strings.Fields(strings.ReplaceAll(entity.Get("message"), `\n`, " ")), " ")
		case class == "info_player_deathmatch":
			starts++
		case strings.HasPrefix(class, "monster_"):
			monsters++
		}
	}
	facts := fmt.Sprintf("Deathmatch starts: %d\nMonsters: %d", starts, monsters)
	if level.Family != world.Quake2 {
		facts = level.Format + "\nOnly for free flight"
	}
	return mapPreview{of, cmp.Or(title, of.name), facts, asset.NewTexture("plan of "+of.name, floorplan.Draw(level, of.side))}
}

// drawPlan draws a map's floor plan once that is ready, and returns its preview.
func (m *Menu) drawPlan(p *paint.Painter, box image.Rectangle, name string) (found mapPreview, ready bool) {
	const step, largest = 32, 1024 // in pixels
	pixels := int(float32(min(box.Dx(), box.Dy())) * p.Unit)
	found, ready = m.previewLoader.find(m.Files, previewKey{name, min(pixels/step*step+step, largest)})
	if found.plan != nil {
		p.Stretch(paint.Fit(box, found.plan), found.plan, paint.White)
	}
	return found, ready
}

// mapAside shows a map's floor plan and title.
func (m *Menu) mapAside(name string) aside {
	const captionHeight = 70
	return func(p *paint.Painter, box image.Rectangle) {
		box, _ = cutTop(box, min(box.Dx()+captionHeight, box.Dy()))
		box = drawPlate(p, box)
		plan, caption := cutTop(box, box.Dy()-captionHeight)
		caption.Min.Y += 8
		found, ready := m.drawPlan(p, plan, name)
		if ready && found.plan == nil {
			caption = box
		}
		drawCaption(p, caption, cmp.Or(found.title, name), found.facts)
	}
}

func (m *Menu) chosenMapAside(level func() setting) aside {
	return func(p *paint.Painter, box image.Rectangle) { m.mapAside(level().get())(p, box) }
}
