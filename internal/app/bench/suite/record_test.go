package suite

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/world"
)

var recordSeed = flag.Uint64("record", 0, "record fight.dm2 again, from the match with this seed")

func TestRecordFight(t *testing.T) {
	if *recordSeed == 0 {
		t.Skip("only with -record")
	}
	home := t.TempDir()
	if err := os.CopyFS(home, fstest.MapFS{"maps/arena.ent": {Data: courtEntities(t)}}); err != nil {
		t.Fatal(err)
	}
	files, err := asset.Open(asset.SearchPath{Dirs: []string{home}, Fallback: builtin.FS()})
	if err != nil {
		t.Fatal(err)
	}
	c := console.New(nil)
	engine := host.New(host.Config{Console: c, Files: files, Game: game.New(c), Client: true, Home: home, NoAutosave: true})
	engine.Resize(host.DefaultSize)
	engine.Handle(event.Event{Kind: event.Seed, Seed: *recordSeed})
	const frame, snapshot = 25 * time.Millisecond, 100 * time.Millisecond
	for _, step := range []struct {
		commands string
		length   time.Duration
	}{
		{"deathmatch 1; cheats 1; maxclients 16; dmflags 8196; map arena", time.Second}, // weapons stay, and ammunition lasts
		{"god; notarget; noclip; give weapons; give ammo; give armor; use hyperblaster; fov 70; cl_run 0; cl_yawspeed 30; +left", 2 * time.Second},
		{"bot_skill 0; bots 14", 12 * time.Second},
		{"+attack; record fight", (fightFrames + 2) * snapshot},
		{"stop", 0},
	} {
		if err := c.Execute(step.commands); err != nil {
			t.Fatal(err)
		}
		for range step.length / frame {
			engine.Step(frame)
			circle(engine)
		}
	}
	demo, err := os.ReadFile(filepath.Join(home, "demos", "fight.dm2"))
	if err == nil {
		err = os.WriteFile("fight.dm2", demo, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// circle holds the keys that keep a turning player above the pool, facing its middle.
func circle(engine *host.Host) {
	const radius, height, slack = 170, 66, 8
	status := engine.Client.Status()
	sin, cos := math.Sincos(float64(mgl32.DegToRad(status.View.Angles[1])))
	forward, right := mgl32.Vec3{float32(cos), float32(sin), 0}, mgl32.Vec3{float32(sin), float32(-cos), 0}
	way := forward.Mul(-radius).Add(mgl32.Vec3{0, 0, height}).Sub(status.Origin)
	for _, key := range []struct {
		name     string
		distance float32
	}{
		{"forward", way.Dot(forward)}, {"back", -way.Dot(forward)}, {"moveright", way.Dot(right)}, {"moveleft", -way.Dot(right)},
		{"moveup", way[2]}, {"movedown", -way[2]},
	} {
		if key.distance > slack {
			engine.Console.Append("+" + key.name + "\n")
		} else {
			engine.Console.Append("-" + key.name + "\n")
		}
	}
}

// courtEntities keeps the players in the court, by moving every spawn point and weapon there.
func courtEntities(t *testing.T) []byte {
	level, err := world.Load(builtin.FS(), "maps/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	var text []byte
	for _, entity := range level.Entities {
		class, _, _ := strings.Cut(entity.Get("classname"), "_")
		if origin := entity.Vec3("origin"); class == "info" || class == "weapon" ||
			(class == "item" || class == "ammo") && (origin.Vec2().Len() > 450 || origin[2] > 100) {
			continue
		}
		text = append(text, "{\n"...)
		for _, pair := range entity {
			text = fmt.Appendf(text, "%q %q\n", pair.Key, pair.Value)
		}
		text = append(text, "}\n"...)
	}
	const radius, entity = 240, "{ \"classname\" \"%s\" \"origin\" \"%.0f %.0f 32\" \"angle\" \"%.0f\" }\n"
	weapons := []string{"weapon_rocketlauncher", "weapon_hyperblaster", "weapon_railgun", "weapon_grenadelauncher"}
	for i, degrees := range []float64{45, 68, 112, 135, 225, 248, 292, 315} {
		y, x := math.Sincos(degrees * math.Pi / 180)
		for _, class := range []string{"info_player_deathmatch", weapons[i%len(weapons)]} {
			text = fmt.Appendf(text, entity, class, radius*x, radius*y, degrees+180)
		}
	}
	return text
}
