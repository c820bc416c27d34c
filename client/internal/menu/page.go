package menu

import (
	"image"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/event"
)

// A page is one screen of the menu.
type page struct {
	title string
	about string // up to two lines above the items
	// items is called again whenever something may have changed.
	items func() []item
	aside aside // unless the focused item has its own
	// banner, if not nil, draws a wide page above its items, of which there are two.
	banner       func(box image.Rectangle)
	bannerHeight int    // if there is room
	panel        panel  // if not nil, takes the place of the items
	onBack       func() // in place of leaving the page
	backLabel    string // what that does, if it is not to go back
	arrival      bool   // it is shown as the player appears, whose flash must not hang in the air

	large      bool // a few big items
	searchable bool // typing a letter goes to the next item that starts with it
	clear      bool // the view is not dimmed, so that changes to it can be judged
	// player, if not nil, names the look of a model that stands in the aside.
	player func() string
}

// A panel is a page that is no list of items. It lays itself out, as wide as the screen allows.
type panel interface {
	// update follows time passing.
	update()
	// press and act report whether they have used up a key, or what it stands for.
	press(e event.Event) bool
	act(act action) bool
	typed(e event.Event)
	click(at image.Point)
	wheel(rows int)
	draw()
}

// A pageBuilder is called when its page opens, and looks up what that lists.
type pageBuilder func(m *Menu) page

// An aside draws beside the items.
type aside func(p *paint.Painter, box image.Rectangle)

// An item is one row of a page.
type item struct {
	label, help string
	widget      widget // nil for a heading, which never has the focus
	aside       aside
	variable    string // that it sets, if any
	refusal     string // why it cannot be used now
	remove      func() // what Delete does, if anything
	primary     bool   // what the page is for
	preferred   bool   // has the focus when the page opens
}

func fixed(items ...item) func() []item { return func() []item { return items } }

func heading(label string) item { return item{label: label} }

func (i item) withHelp(help string) item {
	i.help = help
	return i
}

func (i item) foremost() item {
	i.primary, i.preferred = true, true
	return i
}

func (i item) beside(draw aside) item {
	i.aside = draw
	return i
}

func (i item) unless(condition bool, refusal string) item {
	if condition {
		i.refusal = refusal
	}
	return i
}

// only returns the items if a condition holds.
func only(condition bool, items ...item) []item {
	if condition {
		return items
	}
	return nil
}

// A view is an open page.
type view struct {
	page
	rows         []item
	focus, first int // first is the top row in sight
}

// focused returns a blank item if the page has none.
func (v *view) focused() item {
	if v.focus < len(v.rows) {
		return v.rows[v.focus]
	}
	return item{}
}

// list makes the rows. The focus stays with its label, or failing that near its place.
func (v *view) list(l layout) {
	label := v.focused().label
	v.rows = v.items()
	if v.focused().label != label {
		if i := slices.IndexFunc(v.rows, func(row item) bool { return row.label == label }); i >= 0 {
			v.focus = i
		}
	}
	v.focusNear(v.focus, 1)
	v.scroll(0, l)
}

func (v *view) focusFirst() {
	i := slices.IndexFunc(v.rows, func(row item) bool { return row.preferred })
	if i < 0 {
		i = slices.IndexFunc(v.rows, func(row item) bool { return row.widget != nil && row.refusal == "" })
	}
	v.focusNear(i, 1)
}

// focusNear takes the nearest row that is no heading, looking first in one direction.
func (v *view) focusNear(row, direction int) {
	v.focus = max(min(row, len(v.rows)-1), 0)
	for _, step := range [...]int{direction, -direction} {
		for i := v.focus; i >= 0 && i < len(v.rows); i += step {
			if v.rows[i].widget != nil {
				v.focus = i
				return
			}
		}
	}
}

// focusNext goes round the rows in one direction, to the first that suits.
func (v *view) focusNext(direction int, suits func(item) bool) {
	for distance := 1; distance <= len(v.rows); distance++ {
		if i := wrap(v.focus+direction*distance, len(v.rows)); v.rows[i].widget != nil && suits(v.rows[i]) {
			v.focus = i
			return
		}
	}
}

func anyItem(item) bool { return true }

func startingWith(letter rune) func(item) bool {
	return func(i item) bool { return strings.HasPrefix(strings.ToLower(i.label), strings.ToLower(string(letter))) }
}

func wrap(index, length int) int { return (index%length + length) % length }

func (v *view) scroll(rows int, l layout) { v.first = max(min(v.first+rows, len(v.rows)-l.rows), 0) }

// reveal scrolls to the focused row, and one more on either side.
func (v *view) reveal(l layout) {
	v.first = min(max(v.first, v.focus+2-l.rows), v.focus-1)
	v.scroll(0, l)
}
