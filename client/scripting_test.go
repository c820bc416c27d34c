package client_test

import (
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/server"
)

// heard lists the commands that the game has had.
func (tb *testGame) heard() string {
	tb.rig.Run(time.Second)
	var commands []string
	for _, call := range tb.game.Calls {
		if command, ok := strings.CutPrefix(call, "command 1 "); ok {
			commands = append(commands, strings.ReplaceAll(command, "|", " "))
		}
	}
	tb.game.Calls = nil
	return strings.Join(commands, "; ")
}

func (tb *testGame) tell(messages ...protocol.Message) {
	for _, message := range messages {
		tb.game.Send(1, message, server.Reliable)
	}
}

func TestHooksTriggersAndLocations(t *testing.T) {
	locations := fstest.MapFS{"locs/test.loc": {Data: []byte("0 0 0 the hall;quit\r\n80000 0 0 far\nbad\n")}}
	tb := newTestGame(t, servertest.Hall(), new(servertest.Game), "", locations)
	tb.exec(`cl_beginmapcmd "say ${cl_mapname}_1 $loc_here"; cl_changemapcmd "echo changing"; cl_disconnectcmd "echo gone"; loc_dist 2000`)
	tb.exec(`trigger "say gg" "$name was * by ?"; ignorenick Troll; ignoretext *spam*`)
	if got := tb.join().heard(); got != "say test_1 the hall_quit" || !slices.Contains(tb.warnings, "locs/test.loc:3: a location is X Y Z NAME") {
		t.Errorf("on arrival: %q, with warnings %q", got, tb.warnings)
	}
	chat := func(text string) protocol.Message {
		return &protocol.Print{Level: protocol.PrintChat, Text: text + "\n"}
	}
	tb.tell(&protocol.Print{Text: "Player was railed by X\n"}, &protocol.Print{Text: "Player was railed by XY\n"},
		chat("Player was railed by X"), chat("[DEAD] (Troll): hidden"), chat("A: hidden spam"), chat("Troll2: shown"))
	if got, printed := tb.heard(), tb.printed.String(); got != "say gg" || strings.Contains(printed, "hidden") || !strings.Contains(printed, "shown") {
		t.Errorf("the game heard %q, and the console has:\n%s", got, printed)
	}
	tb.rig.Exec("gamemap other")
	tb.rig.Run(3 * time.Second)
	if got := tb.heard(); got != "say other_1 unknown" {
		t.Errorf("on the next level: %q", got)
	}
	tb.exec("disconnect")
	tb.rig.Run(time.Second)
	if printed := tb.printed.String(); strings.Count(printed, "changing\n") != 1 || strings.Count(printed, "gone\n") != 1 {
		t.Errorf("the console has:\n%s", printed)
	}
}

func TestAServerCannotScriptThePlayer(t *testing.T) {
	tb := newTestGame(t, servertest.Hall(), new(servertest.Game), "").join()
	tb.tell(&protocol.StuffText{Text: `if 1 == 1 "set a 1"; trigger "set a 1" *; set cl_disconnectcmd "set a 1"; cmd leak $com_date $loc_here` + "\n"})
	got := tb.heard()
	tb.tell(&protocol.Print{Text: "anything\n"})
	tb.rig.Run(time.Second)
	tb.exec("disconnect")
	tb.rig.Run(time.Second)
	if got != "leak" || tb.console.Lookup("a") != nil {
		t.Errorf("the game heard %q, and a is %v", got, tb.console.Lookup("a"))
	}
}

func TestOnlyAGamesCommandsAreSent(t *testing.T) {
	tb := newTestGame(t, servertest.Hall(), new(servertest.Game), "")
	tb.exec("cl_wide 0")
	tb.join()
	tb.console.Append("oops my password; team red; cmd custom; cl_gamecommands mine; mine 1; cycleweap weapon_railgun weapon_supershotgun")
	if got := tb.heard(); got != "team red; custom; mine 1; use Super Shotgun; use Railgun" || !strings.Contains(tb.printed.String(), `unknown command "oops"`) {
		t.Errorf("the game heard %q, and the console has:\n%s", got, &tb.printed)
	}
}

func TestUnusedListsWhatHasNoEffect(t *testing.T) {
	s := newTestClient(t, builtIn())
	config := "set gl_modulate 2\ngl_ztrick 1\nset mine 5\nset frag# 1\nset on[a] 1\nbind x \"echo $on[a] ${frag#}x $mine\"\nbind JOY29 +attack\nunused"
	if err := s.console.ExecuteFile("a.cfg", []byte(config)); err != nil {
		t.Fatal(err)
	}
	if got := s.printed.String(); got != "gl_ztrick \"1\"\nbind JOY29 \"+attack\"\nSettings with no effect: 2.\n" {
		t.Errorf("printed:\n%s", got)
	}
}

func TestCompetitiveSettingsShowInTheScene(t *testing.T) {
	tb := newTestGame(t, servertest.Hall(), new(servertest.Game), "").join()
	before := tb.Scene()
	light, lit := before.Styles[0], before.World
	tb.exec(`gl_modulate 2; intensity 3; gl_brightness 0.2; gl_picmip 2; ch_red 0; ch_blue 0; ch_scale 2; set n 12; draw n -1 -1 red`)
	tb.exec(`cl_railtrail_type 1; cl_railcore_color #f80; cl_railtrail_time 3; cl_disable_explosions 2; cl_disable_particles 4`)
	tb.rig.Run(100 * ms)
	tb.Scene()
	tb.tell(&protocol.TempEntity{Kind: protocol.TempRailTrail, End: mgl32.Vec3{99, 0, 0}}, &protocol.TempEntity{Kind: protocol.TempRocketExplosion})
	tb.rig.Run(400 * ms)
	scene := tb.Scene()
	if scene.Styles[0] != 3*light || scene.World == lit || tb.Settings().Picmip != 2 {
		t.Errorf("the light is %v and was %v; picmip is %d", scene.Styles[0], light, tb.Settings().Picmip)
	}
	if len(scene.Beams) != 1 || scene.Beams[0].Color.G != 0x88 || scene.Beams[0].Color.A < 200 {
		t.Errorf("the beams are %v", scene.Beams)
	}
	if len(scene.Entities)+len(scene.Particles) != 0 || len(scene.Lights) != 1 {
		t.Errorf("a hidden explosion has %d models, %d particles and %d lights", len(scene.Entities), len(scene.Particles), len(scene.Lights))
	}
	drawn := func(paint color.NRGBA, fits func(renderer.Quad) bool) bool {
		return slices.ContainsFunc(scene.Overlay, func(q renderer.Quad) bool { return q.Color == paint && fits(q) })
	}
	if !drawn(color.NRGBA{0, 255, 0, 255}, func(q renderer.Quad) bool { return int(q.Max[0]-q.Min[0]) == 2*q.Texture.Width }) ||
		!drawn(color.NRGBA{255, 0, 0, 255}, func(q renderer.Quad) bool { return q.Max == mgl32.Vec2{640, 480} }) {
		t.Errorf("the crosshair or the readout is not among %v", scene.Overlay)
	}
}

func TestAServersNameForAModelStaysOneWord(t *testing.T) {
	for _, space := range []string{" ", "\u200B", "\uFEFF"} {
		f := newFilm(protocol.ClassicTick)
		f.config(protocol.ModelConfig(9), strings.Join([]string{"x", "else", "set", "a", "1"}, space))
		f.PlayerState.GunModel = 9
		f.shoot()
		s := f.play(t)
		s.Scene()
		s.exec("alias show if 1 == 2 echo $cl_weaponmodel; show")
		if model, _ := s.console.Value("cl_weaponmodel"); model != "x_else_set_a_1" || s.console.Lookup("a") != nil {
			t.Errorf("the model is %q, and a is set: %v", model, s.console.Lookup("a") != nil)
		}
	}
}

func TestATeamIsChosenOnArrival(t *testing.T) {
	tb := newTestGame(t, servertest.Hall(), new(servertest.Game), "")
	tb.exec("connect " + servertest.Address.String() + "; team red")
	tb.rig.Run(2 * time.Second)
	if got := tb.heard(); got != "team red" {
		t.Errorf("the game heard %q", got)
	}
}
