package menu

import (
	"cmp"
	"image"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/menu/catalog"
	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/match"
	"github.com/q2vk/q2vk/protocol/savefile"
)

var skills = counted("Easy", "Medium", "Hard", "Nightmare")

func newGamePage(m *Menu) page {
	opening := catalog.Campaign(m.Files)
	helps := [...]string{
		"Fewer enemies, and they do half the damage.", "The game as it was meant to be met.",
		"More enemies, who aim better.", "As hard, and enemies attack sooner and do not flinch.",
	}
	items := make([]item, len(skills))
	for i, skill := range skills {
		items[i] = do(skill.label, helps[i], func() {
			m.start(match.Options{Map: opening, Skill: i, DMFlags: defaultRules})
		}).unless(opening == "", noCampaign)
		items[i].preferred = skill.value == m.variable(cvar.Skill).get()
	}
	return page{title: "New game", large: true, aside: m.drawEmblem, items: fixed(items...)}
}

// saves lists the saved games, newest first. A replay has their names and no more.
func (m *Menu) saves() (slots []savefile.Slot) {
	var found []savefile.Slot
	names := m.Recall(func() (names []string) {
		if m.Home != "" {
			found = savefile.List(m.Home)
		}
		for _, slot := range found {
			names = append(names, slot.Name)
		}
		return names
	})
	for i, name := range names {
		slots = append(slots, savefile.Slot{Name: name})
		if i < len(found) {
			slots[i] = found[i]
		}
	}
	return slots
}

// continueItem loads the newest save, if there is one.
func (m *Menu) continueItem(slots []savefile.Slot) []item {
	if len(slots) == 0 {
		return nil
	}
	return []item{do("Continue", "Go on from the latest save.", func() { m.launch("load", slots[0].Name) }).beside(saveAside(slots[0]))}
}

func loadPage(m *Menu) page {
	p := page{title: "Load game", searchable: true}
	var items []item
	for _, slot := range m.saves() {
		items = append(items, m.saveItem(slot, loadPage, func() { m.launch("load", slot.Name) }))
	}
	p.items = fixed(items...)
	if len(items) == 0 {
		p.about = "There are no saved games yet. The campaign saves itself at the start of each level."
	}
	return p
}

func savePage(m *Menu) page {
	const refusal = "Only a campaign or a co-operative game on this computer can be saved."
	slots := m.saves()
	taken := func(name string) bool {
		return slices.ContainsFunc(slots, func(slot savefile.Slot) bool { return strings.EqualFold(slot.Name, name) })
	}
	save := func(name string) {
		if run := func() { m.launch("save", name) }; taken(name) {
			m.push(confirmation("Overwrite", "The game saved as "+name+" will be replaced.", "Overwrite it", run))
		} else {
			run()
		}
	}
	name := "save1"
	for number := 2; taken(name); number++ {
		name = "save" + strconv.Itoa(number)
	}
	saveNew := func() { save(strings.ReplaceAll(name, " ", "-")) }
	items := []item{
		do("Make a new save", "Save under the name below.", saveNew).foremost().unless(m.Situation() != Campaign, refusal),
		text("Its name", local(&name), 32, "").withHelp("Letters, digits, dots, hyphens and underscores."),
	}
	items = append(items, only(len(slots) > 0, heading("Or overwrite"))...)
	for _, slot := range slots {
		items = append(items, m.saveItem(slot, savePage, func() { save(slot.Name) }).unless(m.Situation() != Campaign, refusal))
	}
	return page{title: "Save game", items: fixed(items...)}
}

// saveItem is a saved game in the list of a page.
func (m *Menu) saveItem(slot savefile.Slot, within pageBuilder, run func()) item {
	row := entry(slot.Name, slot.Map+slot.Saved.Format("   2006-01-02 15:04"), "", run).beside(saveAside(slot))
	row.remove = func() {
		m.push(confirmation("Delete", "The game saved as "+slot.Name+" will be deleted.", "Delete it", func() {
			path, err := savefile.Path(m.Home, slot.Name)
			if err == nil {
				err = os.Remove(path)
			}
			m.replace(within)
			m.Report(err)
		}))
	}
	return row
}

func saveAside(slot savefile.Slot) aside {
	if slot.Err != nil {
		return card("This cannot be loaded", slot.Err.Error())
	}
	thumbnail := sync.OnceValue(func() *asset.Texture {
		picture, _ := asset.DecodeTexture(slot.Name+".png", slot.Thumbnail) // a save is good without one
		return picture
	})
	lines := slot.Map + ", single player"
	if slot.Coop {
		lines = slot.Map + ", co-operative"
	}
	lines += slot.Saved.Format("\nMonday 2 January 2006\n15:04")
	return func(p *paint.Painter, box image.Rectangle) {
		box = drawPlate(p, box)
		if picture := thumbnail(); picture != nil {
			room, _ := cutTop(box, box.Dy()*2/3)
			room = paint.Fit(room, picture)
			p.Stretch(room, picture, paint.White)
			box.Min.Y = room.Max.Y + padding
		}
		drawCaption(p, box, cmp.Or(slot.Title, slot.Map), lines)
	}
}
