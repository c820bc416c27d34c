package client_test

import (
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
)

// twoPlayers returns how the viewer, who wears the first skin, sees players who wear the others.
func twoPlayers(t *testing.T, settings string, skins ...string) (first, second renderer.Entity) {
	t.Helper()
	f := newFilm(protocol.ClassicTick)
	for number, skin := range skins {
		f.config(protocol.PlayerConfig(number), `P\`+skin)
	}
	a, b := thing(2, sim.PlayerModel, 100), thing(3, sim.PlayerModel, 150)
	a.Skin, b.Skin = 1, 2
	f.shoot(a, b)
	s := f.play(t)
	s.exec(settings)
	shown := s.Scene().Entities
	return shown[0], shown[1]
}

func meanColour(skin *asset.Texture) (mean mgl32.Vec3) {
	pix := skin.Unpacked().Image.Pix
	for i := 0; i < len(pix); i += 4 {
		mean = mean.Add(mgl32.Vec3{float32(pix[i]), float32(pix[i+1]), float32(pix[i+2])})
	}
	return mean.Mul(4.0 / 255 / float32(len(pix)))
}

func TestForcedSkins(t *testing.T) {
	teams, loners := []string{"male/ctf_r", "male/ctf_r", "male/ctf_b"}, []string{"male/major", "male/major", "male/razor"}
	for _, c := range []struct {
		settings      string
		skins         []string
		first, second string
	}{
		{"cl_enemyskin male/flak", loners, "flak", "flak"},
		{"cl_enemyskin male/flak; cl_teamskin male/scout", teams, "scout", "flak"},
		{"cl_enemyskin male/flak", teams, "red", "flak"},
		{"cl_enemyskin robot/absent", loners, "grunt", "grunt"},
		{"cl_noskins 1", loners, "grunt", "grunt"},
		{"cl_noskins 1", teams, "red", "blue"},
	} {
		first, second := twoPlayers(t, c.settings, c.skins...)
		spell := strings.NewReplacer("ctf_r", "red", "ctf_b", "blue").Replace
		if !strings.Contains(spell(first.Skin.Name), c.first) || !strings.Contains(spell(second.Skin.Name), c.second) {
			t.Errorf("with %s, %q are shown as %s and %s", c.settings, c.skins[1:], first.Skin.Name, second.Skin.Name)
		}
	}
}

func TestBrightSkins(t *testing.T) {
	skins := []string{"male/ctf_r", "male/ctf_r", "male/ctf_b"}
	friend, enemy := twoPlayers(t, "cl_brightskins 1", skins...)
	if mean := meanColour(enemy.Skin); mean[0] != 0 || mean[1] < 0.5 || enemy.Flags&renderer.Fullbright == 0 || friend.Flags&renderer.Fullbright != 0 {
		t.Errorf("the enemy is %v with flags %b, and the friend has flags %b", mean, enemy.Flags, friend.Flags)
	}
	friend, enemy = twoPlayers(t, "cl_brightskins 2; cl_enemycolor #f0f; cl_teamcolor blue; gl_modulate 3", skins...)
	if ours, theirs := meanColour(friend.Skin), meanColour(enemy.Skin); ours[0] != 0 || ours[2] < 0.5 || theirs[1] != 0 || theirs[0] < 0.5 {
		t.Errorf("the friend is %v and the enemy %v", ours, theirs)
	}
}

func TestModelsGetBrighterThanFullLight(t *testing.T) {
	skins, last := []string{"male/grunt", "male/grunt", "male/grunt"}, float32(0)
	for _, settings := range []string{"gl_modulate_entities 0.5", "gl_modulate_entities 100; intensity 1", "gl_modulate_entities 100", "gl_modulate_entities 100; intensity 3"} {
		player, _ := twoPlayers(t, settings, skins...)
		const sunlitSide = 1.5
		shown := meanColour(player.Skin)[0] * min(player.Light[0]*sunlitSide, 1)
		if shown <= last*1.1 {
			t.Errorf("with %s a skin shows as %v, after %v", settings, shown, last)
		}
		last = shown
	}
}

func TestRailColourAndTime(t *testing.T) {
	f := newFilm(protocol.ClassicTick)
	f.shoot()
	f.shoot()
	f.say(&protocol.TempEntity{Kind: protocol.TempRailTrail, Origin: mgl32.Vec3{0, 0, 50}, End: mgl32.Vec3{300, 0, 50}})
	for range 40 {
		f.shoot()
	}
	s := f.play(t)
	s.exec("r_look classic; cl_railtrail_type 2; cl_railtrail_time 3; cl_railcore_color #0f8; cl_railcore_width 3; cl_railspiral_color yellow")
	after := func(tenths int) *renderer.Scene {
		for range tenths {
			s.frame(100 * ms)
		}
		return s.Scene()
	}
	after(0) // the effects take their settings as they are drawn
	scene := after(17)
	if len(scene.Beams) != 1 || len(scene.Particles) == 0 {
		t.Fatalf("halfway there are %d beams and %d particles", len(scene.Beams), len(scene.Particles))
	}
	core, spiral := scene.Beams[0], scene.Particles[0].Color
	if core.Color != (color.NRGBA{0, 255, 136, core.Color.A}) || core.Color.A < 100 || core.Color.A > 150 || core.Width != 6 || spiral.R != 255 || spiral.B != 0 {
		t.Errorf("halfway the core is %+v and the spiral %v", core, spiral)
	}
	if scene := after(17); len(scene.Beams)+len(scene.Particles) > 0 {
		t.Errorf("after its time there are %d beams and %d particles", len(scene.Beams), len(scene.Particles))
	}
}

func TestTheCorpseOfAPlayerWhoHasLeftKeepsItsSkin(t *testing.T) {
	f := newFilm(protocol.ClassicTick)
	corpse := thing(20, sim.PlayerModel, 100)
	corpse.Skin = 1
	f.config(protocol.PlayerConfig(1), `P\male/ctf_b`)
	for frame := range 20 {
		if frame == 5 {
			f.config(protocol.PlayerConfig(1), "")
		}
		f.shoot(corpse)
	}
	s := f.play(t)
	before := s.Scene().Entities[0].Skin
	s.exec("seek 1")
	if after := s.Scene().Entities[0].Skin; after != before || !strings.Contains(after.Name, "blue") {
		t.Errorf("%s has become %s", before.Name, after.Name)
	}
}
