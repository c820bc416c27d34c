package game_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/console"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/protocol/savefile"
)

// small is a level with a little of everything, so that its saves are short enough to fuzz.
var small = Setup{
	Entities: `
		info_player_start origin=0,0,24
		func_timer target=beat wait=0.3 spawnflags=1
		func_door model=*1 targetname=beat angle=-1 wait=0.4
		monster_soldier origin=200,0,24 angle=180
		item_quad origin=-40,-40,16`,
	Models: Brushes(Box(300, -64, 0, 316, 64, 128)), Settings: "sv_tick 10",
}

// FuzzSavedState starts inside the zip, whose checksum a fuzzer would seldom get past.
func FuzzSavedState(f *testing.F) {
	setup := small
	setup.Home = f.TempDir()
	s := New(f, setup)
	s.Join("Ranger")
	s.Run(time.Second)
	s.Rig.Exec("save fuzz")
	path, _ := savefile.Path(setup.Home, "fuzz")
	good, err := savefile.Read(path)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(good.State)
	f.Fuzz(func(t *testing.T, state []byte) {
		if err := os.WriteFile(path, rewrite(t, good, func(file *savefile.File) { file.State = state }), 0o666); err != nil {
			t.Fatal(err)
		}
		s := New(t, setup)
		if err := s.Rig.Console.Execute("load fuzz"); err == nil {
			s.Join("Ranger").Command.Forward = 300
			s.Run(time.Second)
		} else if !strings.Contains(err.Error(), filepath.Base(path)) {
			t.Fatalf("the error does not name the file: %v", err)
		}
	})
}

func FuzzPlayerCommand(f *testing.F) {
	for _, line := range []string{"give all", "give health 5", "use Rocket Launcher", "drop shells", "wave 9", `say "a;b" $name`, "invnext"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if len(console.Tokenize(line)) == 0 {
			return
		}
		s := New(t, small)
		p := s.Join("Ranger")
		p.Do("give all")
		p.Do(line)
		s.Run(300 * time.Millisecond)
	})
}
