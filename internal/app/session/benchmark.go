package session

import (
	"errors"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/app/folders"
)

// BenchRequest is a benchmark that the player has asked for from within the game.
type BenchRequest struct {
	Target   folders.Target
	AllPaths bool
}

// DeclareBenchmark adds the command that ends the game and asks for a benchmark. That
// is run apart from the engine's events, so a replay passes over it.
func DeclareBenchmark(c *console.Console, search *folders.Search, ask func(BenchRequest)) {
	const usage = "[MAP|DEMO] [all|current]"
	c.Command("benchmark", usage+": End the game, and time every render path or the one in use.", func(args []string) error {
		words := [...]string{Arena, "all"}
		copy(words[:], args)
		if len(args) > len(words) || words[1] != "all" && words[1] != "current" {
			return errors.New("usage: benchmark " + usage)
		}
		target, err := search.Find(words[0])
		if err != nil {
			return err
		}
		ask(BenchRequest{target, words[1] == "all"})
		return c.Call("disconnect")
	})
}

// TakeBenchmark returns the benchmark that has been asked for since the last call, or nil.
func (s *Session) TakeBenchmark() *BenchRequest {
	request := s.benchmark
	s.benchmark = nil
	return request
}
