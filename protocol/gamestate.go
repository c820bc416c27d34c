package protocol

import (
	"iter"
	"slices"

	"github.com/q2vk/q2vk/sim"
)

// Gamestate is what both ends know about a level besides its snapshots. The zero
// value is empty.
type Gamestate struct {
	ServerData ServerData
	configs    []string
	baselines  []sim.EntityState // by number; Number is zero where there is none
}

// Apply takes in a [ServerData], [TickRate], [ConfigString] or [Baseline], and ignores the rest.
func (g *Gamestate) Apply(message Message) {
	switch m := message.(type) {
	case *ServerData:
		*g = Gamestate{ServerData: *m, configs: g.configs[:0], baselines: g.baselines[:0]}
	case *TickRate:
		g.ServerData.Tick = m.Tick
	case *ConfigString:
		g.configs = extend(g.configs, int(m.Index)+1)
		g.configs[m.Index] = m.Value
	case *Baseline:
		g.baselines = extend(g.baselines, int(m.State.Number)+1)
		g.baselines[m.State.Number] = m.State
	}
}

// extend pads a list with zero values, up to a length.
func extend[T any](list []T, length int) []T {
	if length <= len(list) {
		return list
	}
	// Appending a made slice would allocate under the race detector.
	longer := slices.Grow(list, length-len(list))[:length]
	clear(longer[len(list):])
	return longer
}

// Config returns a config string, or "" for any index that has none.
func (g *Gamestate) Config(index ConfigIndex) string {
	if int(index) >= len(g.configs) {
		return ""
	}
	return g.configs[index]
}

// Messages yields the config strings and then the baselines, each with a position
// from which a later call can go on. The first position is 0.
func (g *Gamestate) Messages(from int) iter.Seq2[int, Message] {
	return func(yield func(int, Message) bool) {
		var config ConfigString
		for i := max(from, 0); i < len(g.configs); i++ {
			config = ConfigString{Index: ConfigIndex(i), Value: g.configs[i]}
			if config.Value != "" && !yield(i, &config) {
				return
			}
		}
		var baseline Baseline
		for i := max(from, MaxConfigs) - MaxConfigs; i < len(g.baselines); i++ {
			baseline.State = g.baselines[i]
			if baseline.State.Number != 0 && !yield(MaxConfigs+i, &baseline) {
				return
			}
		}
	}
}

var noBaseline sim.EntityState

func (g *Gamestate) baseline(number sim.EntityID) *sim.EntityState {
	if int(number) >= len(g.baselines) {
		return &noBaseline
	}
	return &g.baselines[number]
}
