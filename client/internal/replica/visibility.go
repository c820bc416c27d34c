package replica

import (
	"image/color"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/mesh"
)

// Grade changes the level's baked light. The zero value leaves it alone.
type Grade struct {
	Lift float32 // is added to it
	Grey float32 // is the share of its colour that is taken out
}

func (g Grade) of(light mgl32.Vec3) mgl32.Vec3 {
	grey := light.Dot(mgl32.Vec3{0.2126, 0.7152, 0.0722})
	for i, channel := range light {
		light[i] = max(channel+(grey-channel)*g.Grey+g.Lift, 0)
	}
	return light
}

// Apply grades the lightmaps of a mesh that no renderer has met.
func (g Grade) Apply(m *mesh.Mesh) {
	if g == (Grade{}) {
		return
	}
	for _, page := range m.Pages {
		grade := g
		for _, layer := range page.Layers {
			for i := 0; layer != nil && i < len(layer.Pix); i += 4 {
				luxel := layer.Pix[i : i+3]
				for channel, light := range grade.of(mgl32.Vec3{float32(luxel[0]), float32(luxel[1]), float32(luxel[2])}.Mul(1.0 / 255)) {
					luxel[channel] = uint8(min(light, 1)*255 + 0.5)
				}
			}
			grade.Lift = 0 // the layers are added up
		}
	}
}

// PlainSkins is which players wear the plainest skin, as cl_noskins numbers it.
type PlainSkins uint8

// The choices.
const (
	OwnSkins PlainSkins = iota
	AllGrunts
	GruntsAndAthenas
)

// An Outfit is how the players of one side are shown.
type Outfit struct {
	Skin   string      // MODEL/SKIN in place of their own, unless empty
	Bright color.NRGBA // dyes them and lights them fully, unless it is transparent
}

// Models is how the player wants models shown. The zero value changes nothing.
type Models struct {
	Grade            Grade
	Boost            float32 // 1 doubles their light
	BoostTwice       bool
	SkinBoost        float32 // 1 doubles their skins' colours
	NoGlow           bool
	PlainSkins       PlainSkins
	Enemies, Friends Outfit
	GunVeil          float32    // 1 less its opacity
	GunShift         [3]float32 // right, forward and up
}

// light follows Q2PRO: the first boost keeps the hue of a light that it takes past full,
// and the second goes toward white.
func (m *Models) light(light mgl32.Vec3) mgl32.Vec3 {
	light = m.Grade.of(light)
	peak := max(light[0], light[1], light[2], 1e-6)
	light = light.Mul(min(1+m.Boost, max(1/peak, 1)))
	if m.BoostTwice && m.Boost != 0 {
		for i, channel := range light {
			light[i] = min(channel*(1+m.Boost), 1)
		}
	}
	return light
}

// boostSkins gives the lit models brighter skins. A renderer stops at full light, where Q2PRO
// lets a sunlit side go past it, so a part of boosted light is moved into the skin too.
func (s *Replica) boostSkins(entities []renderer.Entity) {
	headroom := float32(1)
	if s.models.Boost > 0 {
		headroom = 1.5
	}
	gain := headroom * (1 + s.models.SkinBoost)
	if gain == 1 && headroom == 1 {
		return
	}
	for i := range entities {
		e := &entities[i]
		if e.Flags&renderer.Fullbright != 0 || len(e.Model.Meshes) != 1 { // several have a skin each
			continue
		}
		skin, own := e.Skin, e.Model.Meshes[0].Skins
		if skin == nil && e.SkinIndex >= 0 && int(e.SkinIndex) < len(own) {
			skin = own[e.SkinIndex]
		}
		if skin != nil {
			e.Skin, e.Light = s.store.GainedSkin(skin, gain), e.Light.Mul(1/headroom)
		}
	}
}

// skinOf is the MODEL/SKIN that a player has chosen.
func (s *Replica) skinOf(number int) string { return s.precached.worn[number&(protocol.MaxPlayers-1)] }

// isFriend goes by skins, which in capture the flag and in these mods show the team.
func (s *Replica) isFriend(number int) bool {
	own, other := s.skinOf(int(s.viewer)-1), s.skinOf(number)
	if team, ok := teams.Wearing(own); ok {
		otherTeam, playing := teams.Wearing(other)
		return playing && otherTeam == team
	}
	mod := s.Server().GameDir
	return number&(protocol.MaxPlayers-1) == int(s.viewer)-1 || (mod == "opentdm" || mod == "action") && strings.EqualFold(own, other)
}

// dress returns how a player is shown, and the colour of a bright one.
func (s *Replica) dress(number int) (*clientInfo, color.NRGBA) {
	outfit := s.models.Enemies
	if outfit != s.models.Friends && s.isFriend(number) {
		outfit = s.models.Friends
	}
	if outfit.Skin == "" && s.models.PlainSkins != OwnSkins {
		switch _, inTeam := teams.Wearing(s.skinOf(number)); {
		case inTeam:
		case s.models.PlainSkins == GruntsAndAthenas && s.clientInfo(number).body == "female":
			outfit.Skin = "female/athena"
		default:
			outfit.Skin = plainBody + "/" + plainSkin
		}
	}
	if outfit.Skin == "" {
		return s.clientInfo(number), outfit.Bright
	}
	if s.precached.forced[outfit.Skin] == nil {
		s.precached.forced[outfit.Skin] = s.loadClientInfo(`\` + outfit.Skin)
	}
	return s.precached.forced[outfit.Skin], outfit.Bright
}
