package replica

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/effects"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// precached is what the config strings name, loaded.
type precached struct {
	models      []modelRef // by model index
	weapons     []string
	clientInfos [protocol.MaxPlayers]*clientInfo // loaded when first needed
	worn        [protocol.MaxPlayers]string      // MODEL/SKIN, kept for the corpses of a player who has left
	forced      map[string]*clientInfo           // by MODEL/SKIN
	sky         renderer.Sky
}

// A modelRef is a model, or one of the level's brush models, or neither.
type modelRef struct {
	model    *asset.Model
	brush    int32
	fallback bool // the model stands in for a monster's, and has other frames
}

// Games name some art only when a player first uses it, as with a weapon brought from another level.
var lateModels = []string{"models/weapons/v_*/tris.md2", "models/objects/grenade*/tris.md2", "models/objects/rocket/tris.md2", "models/objects/gibs/*/tris.md2"}

const itemIcons = "pics/[aikpw]_*"

// Precache takes a loaded level, and loads all else that the server has named.
func (s *Replica) Precache(loaded *LoadedLevel, progress Progress) {
	s.loaded, s.store, s.precached = loaded, loaded.Store, precached{weapons: []string{"weapon.md2"}, forced: map[string]*clientInfo{}}
	models, sounds := effects.Files()
	models = append(models, s.store.Glob(lateModels...)...)
	progress("models and sounds", 0.5)
	s.store.Preload(append(s.listed(protocol.ListModels), models...), append(s.listed(protocol.ListSounds), sounds...))

	progress("players", 0.9)
	for _, message := range s.state.Messages(0) {
		if config, ok := message.(*protocol.ConfigString); ok {
			s.configChanged(config.Index)
		}
	}
	s.loadSky()
	s.store.PreloadPictures(s.listed(protocol.ListImages))
	for _, file := range s.store.Glob(itemIcons) {
		s.store.PreloadPictures([]string{strings.TrimSuffix(path.Base(file), path.Ext(file))})
	}
	for _, name := range s.listed(protocol.ListSounds) {
		if strings.HasPrefix(name, "*") && s.store.Has("sound/player/"+plainBody+"/"+name[1:]) {
			s.store.Voice(s.bodyOf(s.Server().Player), name)
		}
	}
	if loaded.Assets.Models == nil {
		loaded.Assets = s.listAssets(models)
	}
	s.listSolids()
}

// listed returns the files in one of the lists of config strings.
func (s *Replica) listed(wanted protocol.ConfigList) (names []string) {
	for _, message := range s.state.Messages(0) {
		if config, ok := message.(*protocol.ConfigString); ok && config.Index != protocol.ConfigMap {
			if list, _ := config.Index.Split(); list == wanted {
				names = append(names, config.Value)
			}
		}
	}
	return names
}

func (s *Replica) listAssets(effectModels []string) (list renderer.Assets) {
	list.Models = s.effects.Models()
	for _, p := range s.precached.models {
		list.Models = append(list.Models, p.model)
	}
	for _, name := range effectModels {
		if s.store.Has(name) {
			list.Models = append(list.Models, s.store.Model(name))
		}
	}
	list.Pictures = s.store.Pictures()
	for number := range protocol.MaxPlayers {
		if s.Config(protocol.PlayerConfig(number)) != "" {
			o := s.clientInfo(number)
			list.Models = append(append(list.Models, o.model), o.weapons...)
			list.Skins, list.Pictures = append(list.Skins, o.skin), append(list.Pictures, o.icon)
		}
	}
	return renderer.Assets{Models: distinct(list.Models), Skins: distinct(list.Skins), Pictures: distinct(list.Pictures)}
}

func distinct[T any](list []*T) []*T {
	seen := map[*T]bool{nil: true}
	return slices.DeleteFunc(list, func(item *T) bool {
		again := seen[item]
		seen[item] = true
		return again
	})
}

func (s *Replica) configChanged(index protocol.ConfigIndex) {
	list, place := index.Split()
	switch {
	case list == protocol.ListLights:
		s.stylesFor = -1
	case index >= protocol.ConfigStatusBar && index < protocol.ConfigAirAccelerate:
		s.joinStatusBar()
	case s.loaded == nil:
	case list == protocol.ListModels:
		s.loadModel(sim.ModelIndex(place))
	case list == protocol.ListSounds:
		if name := s.Config(index); !strings.HasPrefix(name, "*") {
			s.store.Sound(name)
		}
	case list == protocol.ListPlayers:
		s.precached.clientInfos[place] = nil
		if config := s.Config(index); config != "" {
			_, s.precached.worn[place], _ = strings.Cut(config, `\`)
		}
	case index >= protocol.ConfigSky && index <= protocol.ConfigSkyRotate:
		s.loadSky()
	}
}

// joinStatusBar handles servers that send the program in pieces. In Quake 2 it runs
// on over the strings that follow it, 64 bytes each.
func (s *Replica) joinStatusBar() {
	const pieceLength = 64
	s.statusBar = ""
	for index := protocol.ConfigStatusBar; index < protocol.ConfigAirAccelerate; index++ {
		piece := s.Config(index)
		s.statusBar += piece
		if len(piece) != pieceLength {
			break
		}
	}
}

func (s *Replica) loadModel(index sim.ModelIndex) {
	name := s.Config(protocol.ModelConfig(index))
	var p modelRef
	switch {
	case name == "" || index <= 1:
	case name[0] == '*':
		if n, err := strconv.Atoi(name[1:]); err == nil && n > 0 && n < len(s.loaded.Level.Models) {
			p.brush = int32(n)
		}
	case name[0] == '#':
		if !slices.Contains(s.precached.weapons, name[1:]) {
			s.precached.weapons = append(s.precached.weapons, name[1:])
			clear(s.precached.clientInfos[:])
			clear(s.precached.forced)
		}
	default:
		p.model = s.store.Model(name)
		if p.model == nil && isMonster(name) && s.store.Has(fallbackModel) {
			p.model, p.fallback = s.store.Model(fallbackModel), true
		}
	}
	s.precached.models = reach(s.precached.models, int(index))
	s.precached.models[index] = p
}

// reach pads a list with zero values until it has an index.
func reach[T any](list []T, index int) []T {
	if index < len(list) {
		return list
	}
	return append(list, make([]T, index+1-len(list))...)
}

func (s *Replica) modelRef(index sim.ModelIndex) modelRef {
	if int(index) >= len(s.precached.models) {
		return modelRef{}
	}
	return s.precached.models[index]
}

func (s *Replica) loadSky() {
	s.precached.sky = turningSky(s.Config(protocol.ConfigSkyRotate), s.Config(protocol.ConfigSkyAxis))
	if s.loaded.Level.Family != world.Quake2 {
		s.precached.sky.Sides = mesh.LevelSky(s.loaded.Level, s.store.Library())
	} else if slices.ContainsFunc(s.loaded.Mesh.Materials, func(m mesh.Material) bool { return m.Blend == mesh.Sky }) {
		s.precached.sky.Sides = mesh.LoadSky(s.store.Library(), s.Config(protocol.ConfigSky))
	}
}

// turningSky returns a sky with no pictures yet, from the text that says how it turns.
func turningSky(rotation, axis string) renderer.Sky {
	sky := renderer.Sky{Rotation: number(rotation)}
	if words := strings.Fields(axis); len(words) >= 3 {
		sky.Axis = mgl32.Vec3{number(words[0]), number(words[1]), number(words[2])}
	}
	if sky.Axis == (mgl32.Vec3{}) {
		sky.Axis[2] = 1
	}
	return sky
}

// number is zero for text that is not a finite number.
func number(text string) float32 {
	text = strings.TrimSpace(text)
	if text == "" {
		return 0
	}
	if x, err := strconv.ParseFloat(text, 32); err == nil && x-x == 0 {
		return float32(x)
	}
	return 0
}

// Model returns one of the models that effects use.
func (s *Replica) Model(path string) *asset.Model { return s.store.Model(path) }
