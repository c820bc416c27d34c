package export

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/internal/base/text"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/source"
)

// namesShown is how many names a phrase has before it counts the rest.
const namesShown = 4

// tally counts what was left out, in the order that each kind was first met.
type tally struct {
	kinds  []omission
	counts map[omission]int
	names  map[omission][]string
	files  []string // that are missing or damaged
}

type omission struct{ noun, detail string }

func (t *tally) add(noun, detail string) { t.addMany(1, noun, detail) }

func (t *tally) addMany(count int, noun, detail string) {
	kind := omission{noun, detail}
	if t.counts == nil {
		t.counts, t.names = map[omission]int{}, map[omission][]string{}
	}
	if t.counts[kind] == 0 && count > 0 {
		t.kinds = append(t.kinds, kind)
	}
	t.counts[kind] += count
}

func (t *tally) addNamed(noun, detail, name string) {
	t.add(noun, detail)
	if kind := (omission{noun, detail}); name != "" {
		t.names[kind] = append(t.names[kind], text.FromLine(name))
	}
}

// addFile counts something that is lost, and notes the file, if any, that it lacks.
func (t *tally) addFile(noun, detail, file string) {
	t.addNamed(noun, detail, file)
	if file != "" {
		t.files = append(t.files, text.FromLine(file))
	}
}

func (t *tally) phrases() (phrases []string) {
	for _, kind := range t.kinds {
		phrase := fmt.Sprintf("%d %s", t.counts[kind], kind.noun)
		if t.counts[kind] > 1 {
			phrase += "s"
		}
		if kind.detail != "" {
			phrase += " " + kind.detail
		}
		if names := sortedSet(t.names[kind]); len(names) > namesShown {
			phrase += fmt.Sprintf(" (%s and %d more)", strings.Join(names[:namesShown], ", "), len(names)-namesShown)
		} else if len(names) > 0 {
			phrase += " (" + strings.Join(names, ", ") + ")"
		}
		phrases = append(phrases, phrase)
	}
	return phrases
}

func sortedSet(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// effectClasses are the entities that a game draws with no model.
var effectClasses = strings.Fields(`env_sprite env_glow env_beam env_laser env_fire env_steam env_smokestack env_sun env_lightglow
	env_projectedtexture env_fog_controller info_particle_system point_spotlight move_rope keyframe_rope light_dynamic target_laser`)

// countLosses counts what the mesh lacks, and the entities that show nothing.
func (e *levelExport) countLosses() {
	for _, lost := range e.mesh.LeftOut {
		e.leftOut.addFile(lost.Kind, lost.Reason, lost.Name)
	}
	e.leftOut.addMany(source.Embedded(e.level.Embedded).DetailProps(), "detail prop", "")
	isProp := map[int]bool{}
	for i := range e.mesh.Props {
		isProp[e.mesh.Props[i].Entity] = true
	}
	for i, entity := range e.level.Entities {
		file, _ := e.modelFile(entity)
		hiddenProp := e.level.Family == world.Source && !isProp[i] && strings.EqualFold(path.Ext(entity.Get("model")), ".mdl")
		switch class := classOf(entity); {
		case class == "infodecal" && (e.level.Family != world.Source || entity.Get("targetname") != ""):
			e.leftOut.addNamed("decal", "that the game paints later", entity.Get("texture"))
		case slices.Contains(effectClasses, class):
			e.leftOut.addNamed("effect", "", class)
		case strings.HasPrefix(class, "light") && e.Lighting != Relight && !e.Lights:
			e.leftOut.add("light", "(--lighting relight adds them)")
		case file != "" && !e.Models:
			e.leftOut.add("model", "(--models adds them)")
		case hiddenProp || file != "" && e.startsAbsent(entity):
			e.leftOut.addNamed("model", "absent at the start", class)
		}
	}
	if e.physical != nil {
		e.leftOut.addMany(int(e.physical.Off), "light", "switched off at the start")
		e.leftOut.addMany(int(e.physical.Idle), "light", "too faint to matter")
	}
}
