package entity_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

func TestAHandleNeverNamesAnotherEntity(t *testing.T) {
	s := New(t, Setup{})
	rapid.Check(t, func(t *rapid.T) {
		var living, gone []entity.Handle
		freed := map[sim.EntityID]time.Duration{}
		for range 50 {
			switch choice := rapid.IntRange(0, 9).Draw(t, "choice"); {
			case choice < 4:
				e := s.Create("thing")
				if at, ok := freed[e.ID()]; ok && s.Now-at < 500*time.Millisecond {
					t.Fatalf("slot %d was filled again after %v", e.ID(), s.Now-at)
				}
				living = append(living, e.Handle())
			case choice < 8 && len(living) > 0:
				freed[living[0].Slot] = s.Now
				s.Remove(s.Get(living[0]))
				living, gone = living[1:], append(gone, living[0])
			default:
				s.Run(200 * time.Millisecond)
			}
		}
		if slices.ContainsFunc(gone, func(h entity.Handle) bool { return s.Get(h) != nil }) {
			t.Fatal("a stale handle names an entity")
		}
		for _, handle := range living {
			s.Remove(s.Get(handle))
		}
	})
	Equal(t, "slots are used again", s.Create("thing").ID() < 100, true)
}

func TestAFullLevelWarnsOnceAndRunsOn(t *testing.T) {
	s := New(t, Setup{})
	p := s.JoinAt(0, 0)
	var last *entity.Entity
	for e := s.Create("thing"); e.Present(); e = s.Create("thing") {
		last = e
	}
	Equal(t, "the last slot", last.ID(), sim.MaxEntities-1)
	p.Command.Buttons = sim.ButtonAttack
	s.Run(time.Second)
	Equal(t, "warnings", len(s.Warnings) == 1 && s.Warned("limit of 32768"), true)
	s.Remove(last)
	s.Until("a bolt has the slot", func() bool { return s.Count("bolt") == 1 })
}

func TestSpawnFlagsChooseBySkillAndMode(t *testing.T) {
	const entities = `info_notnull targetname=e spawnflags=256
		info_notnull targetname=m spawnflags=512
		info_notnull targetname=h spawnflags=1024
		info_notnull targetname=d spawnflags=2048
		info_notnull targetname=c spawnflags=4096`
	for settings, want := range map[string]string{"skill 0": "mhdc", "skill 1": "ehdc", "skill 2": "emdc", "skill 3": "emdc", "coop 1": "ehdc", "deathmatch 1": "emhc"} {
		got := ""
		for e := range New(t, Setup{Entities: entities, Settings: settings}).OfClass("info_notnull") {
			got += e.Name
		}
		Equal(t, settings, got, want)
	}
}

func TestAMalformedEntityIsAWarningThatNamesIt(t *testing.T) {
	block := Box(100, 100, 0, 200, 200, 100)
	for entities, want := range map[string][]string{
		"func_door model=*1 speed=fast":            {"func_door (model *1)", `speed "fast"`},
		"func_door model=*1 wait=2s":               {`wait "2s" is read as 2`},
		"func_door model=*1 speed=-5":              {"negative"},
		"func_plat model=*1 height=1e99":           {"func_plat", "height"},
		"item_quad origin=1,nan,3":                 {"item_quad", "origin"},
		"item_quad origin=1,2":                     {"not three numbers"},
		"item_quad origin=150,150,9":               {"item_quad at (150 150 9)", "inside a wall"},
		"func_wall origin=5,6,7":                   {"func_wall at (5 6 7)", "no brush model"},
		"func_button model=*9 targetname=b":        {`func_button "b"`, `"*9"`},
		"func_train model=models/x.md2":            {"no brush model"},
		"trigger_once model=*1 target=nobody":      {"trigger_once", `target "nobody" names no entity`},
		"func_train model=*1 target=nobody":        {"names no entity"},
		"misc_teleporter":                          {"no target"},
		"target_speaker":                           {"no noise"},
		"target_changelevel":                       {"no map"},
		"target_spawner target=dragon":             {`"dragon" is no classname`},
		"target_lightramp message=a9 target=go":    {"two letters"},
		"trigger_key item=key_house":               {"key_house"},
		"trigger_elevator targetname=go target=go": {"trigger_elevator"},
		"monster_dragon \n monster_dragon":         {`unknown classname "monster_dragon"`},
		"trigger_relay targetname=go target=go":    {`trigger_relay "go"`, "loop"},
		"trigger_relay targetname=go target=b \n trigger_relay targetname=b target=go": {`trigger_relay "go"`, "loop"},
	} {
		s := New(t, Setup{Entities: entities + "\n trigger_always target=go \n info_notnull targetname=go", Models: Brushes(block), Brushes: Brushes(block)})
		p := s.JoinAt(0, -200)
		p.Command.Forward = 200
		s.Run(time.Second)
		if len(s.Warnings) != 1 || !s.Warned(want...) || p.State.Origin[0] < 100 {
			t.Errorf("%s: got %q, want one with %q", entities, s.Warnings, want)
		}
	}
}

func TestSignalsThatMultiplyAreCutShort(t *testing.T) {
	var layers strings.Builder
	for layer := range 40 {
		layers.WriteString(strings.Repeat(fmt.Sprintf("trigger_relay targetname=n%d target=n%d\n", layer, layer+1), 2))
	}
	s := New(t, Setup{Entities: layers.String() + "info_notnull targetname=n40"})
	s.Fire("n0")
	Equal(t, "at once", s.Warned("the rest are skipped"), true)

	s = New(t, Setup{Entities: strings.Repeat("trigger_relay targetname=a target=a delay=0.1\n", 2), Settings: "sv_tick 10"})
	s.Fire("a")
	s.Run(2 * time.Second)
	Equal(t, "after delays", s.Warned("delayed targets") && s.Count("delayed_use") <= 4096, true)
}

func TestATeamClosesRanks(t *testing.T) {
	s := New(t, Setup{Entities: "info_notnull team=t targetname=a \n info_notnull team=t targetname=b \n info_notnull team=t targetname=c \n info_notnull team=t targetname=d"})
	for _, step := range [][2]string{{"b", "acd"}, {"a", "cd"}} {
		s.Remove(s.Find(step[0]))
		got := ""
		for member := range s.Team(s.Find("d")) {
			got += member.Name
		}
		Equal(t, "without "+step[0], got, step[1])
	}
}

func TestWorldspawnDescribesTheLevel(t *testing.T) {
	s := New(t, Setup{Entities: `worldspawn message=Two\nlines sky=space1 skyrotate=3 skyaxis=0,1,0 sounds=9 gravity=200`})
	for index, want := range map[protocol.ConfigIndex]string{
		protocol.ConfigLevelName: "Two\nlines", protocol.ConfigSky: "space1", protocol.ConfigSkyRotate: "3",
		protocol.ConfigSkyAxis: "0 1 0", protocol.ConfigMusic: "9", protocol.LightConfig(4): "mamamamamama",
	} {
		Equal(t, fmt.Sprint("config string ", index), s.Config(index), want)
	}
	p := s.JoinAt(0, 0)
	s.Step()
	Equal(t, "gravity", p.Sees().Motion.Gravity, 200)
	s.Rig.Exec("sv_gravity 300")
	s.Step()
	Equal(t, "the operator's gravity", p.Sees().Motion.Gravity, 300)
}
