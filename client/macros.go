package client

import (
	"fmt"
	"math/rand/v2"
	"path"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/hud"
	"github.com/q2vk/q2vk/client/internal/script"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

func (s *scripting) declareMacros(meter *hud.Meter, commandRate *console.Var) {
	text := s.console.Macro
	number := func(name, help string, value func() int) {
		text(name, help, func() string { return strconv.Itoa(value()) })
	}
	stat := func(name, help string, index int) {
		number(name, help, func() int { return int(s.playerState().Stats[index]) })
	}
	stat("cl_health", "Your health.", protocol.StatHealth)
	stat("cl_ammo", "The ammunition for your weapon.", protocol.StatAmmo)
	stat("cl_armor", "Your armour.", protocol.StatArmor)
	text("cl_weaponmodel", "The path of your weapon's model.", s.weaponModel)
	text("cl_mapname", "The map's name.", s.mapName)
	text("cl_server", "The server's address.", func() string {
		if !s.link.onNetwork() {
			return "local"
		}
		return s.link.Server().String()
	})
	number("cl_ups", "Your speed, in units a second.", func() int {
		v := s.playerState().Motion.Velocity
		return int(mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}.Len() / 8)
	})
	number("cl_fps", "Frames a second.", meter.Rate)
	number("r_fps", "Frames a second.", meter.Rate)
	number("cl_mps", "Commands a second.", func() int { return 1000 / (1000 / commandRate.Int()) })
	number("cl_ping", "The latest round trip, in milliseconds.", func() int { return int(s.link.Traffic().RoundTrip.Milliseconds()) })
	text("cl_lag", "The share of the server's packets that were lost.", func() string {
		traffic := s.link.Traffic()
		return fmt.Sprintf("%.2f%%", 100*float64(traffic.Lost)/float64(max(traffic.Packets+traffic.Lost, 1)))
	})
	dice := rand.NewPCG(0, 0)
	number("random", "A digit.", func() int {
		dice.Seed(dice.Uint64(), uint64(*s.now))
		return int(dice.Uint64() % 10)
	})
	text("cl_timer", "The time since you entered the level.", func() string { return script.FormatDuration(*s.now - s.enteredAt) })
	text("com_uptime", "The time since the start.", func() string { return script.FormatDuration(*s.now) })
	for name, initial := range map[string]string{"time": "%H.%M", "date": "%Y-%m-%d"} {
		format := s.console.Var("com_"+name+"_format", initial, 0, "How $com_"+name+" is written, as for strftime.")
		text("com_"+name, "The "+name+".", func() string { return script.FormatTime(format.String(), s.wallClock()) })
	}
}

func (s *scripting) playerState() *sim.PlayerState {
	if !s.replica.Ready() {
		return new(sim.PlayerState)
	}
	return &s.replica.Latest().PlayerState
}

// oneWord keeps a name that a server chose from adding arguments to a command.
func oneWord(name string) string {
	isBlank := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }
	return strings.Join(strings.FieldsFunc(name, isBlank), "_")
}

func (s *scripting) weaponModel() string {
	if gun := s.playerState().GunModel; gun != 0 {
		return oneWord(s.replica.Config(protocol.ModelConfig(gun)))
	}
	return ""
}

func (s *scripting) mapName() string {
	if *s.session == nil || s.level.current == nil {
		return ""
	}
	_, file := path.Split(strings.ReplaceAll(s.level.current.Path, `\`, "/"))
	return oneWord(strings.TrimSuffix(file, path.Ext(file)))
}

// wallClock reads the date once, as a look at the user's folders, so that a replay reads no clock.
func (s *scripting) wallClock() time.Time {
	if s.started.IsZero() {
		look := func() []string { return []string{time.Now().Format(time.RFC3339Nano)} }
		var answer []string
		if s.recall != nil {
			answer = s.recall(look)
		} else {
			answer = look()
		}
		now, _ := time.Parse(time.RFC3339Nano, strings.Join(answer, "")) // a damaged journal shows as a run that differs
		s.started = now.Add(-*s.now)
	}
	return s.started.Add(*s.now)
}
