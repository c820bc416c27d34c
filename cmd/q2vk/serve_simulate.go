package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

type simulation struct {
	Map       string            `json:"map"` // the last one
	Ticks     int64             `json:"ticks"`
	Seconds   float64           `json:"simulated_s"`
	Speed     float64           `json:"times_real_time"`
	TickMS    bench.Summary     `json:"tick_ms"`
	GameCode  gamecode.Kind     `json:"game_code"`
	StateHash string            `json:"state_hash"` // empty with a mod
	Players   []simulatedPlayer `json:"players"`
	Teams     []teams.Standing  `json:"teams"`
}

type simulatedPlayer struct {
	Name         string  `json:"name"`
	Frags        int     `json:"frags"`
	Deaths       int     `json:"deaths"`
	Suicides     int     `json:"suicides"`
	Pickups      int     `json:"pickups"`
	LongestStuck float64 `json:"longest_stuck_s"`
}

func (c *serveCmd) simulate(a *app, h *host.Host, code gamecode.Code) error {
	var tickMS []float64
	began, tick := clock.Now(), time.Second/time.Duration(max(h.Console.Lookup(cvar.Tick).Int(), 1))
	for progressDue := began; h.Server.Running() && !h.Quitting() && h.Now()+tick <= c.Simulate; {
		if a.ctx.Err() != nil {
			return fmt.Errorf("interrupted after %v of the match", h.Now())
		}
		before := clock.Now()
		h.Step(tick)
		tickMS = append(tickMS, clock.Since(before).Seconds()*1000)
		if before.After(progressDue) && a.interactive() {
			progressDue = before.Add(time.Second / 4)
			_, _ = fmt.Fprintf(a.stderr, "%3d%%\r", int(100*h.Now().Seconds()/c.Simulate.Seconds()))
		}
	}
	if !h.Server.Running() {
		return errors.New("the game ended before the simulation did")
	}

	report := simulation{
		Map: h.Console.Lookup(cvar.MapName).String(), Ticks: h.Server.Ticks(), Seconds: h.Now().Seconds(),
		Speed: float64(h.Now()) / float64(max(clock.Since(began), 1)), TickMS: bench.Summarize(tickMS),
		GameCode: code.Kind, StateHash: h.StateHash(), Players: []simulatedPlayer{}, Teams: h.Teams(),
	}
	for _, p := range h.Server.Standings() {
		report.Players = append(report.Players, simulatedPlayer{p.Name, p.Frags, p.Deaths, p.Suicides, p.Pickups, p.LongestStuck.Seconds()})
	}
	if c.JSON {
		return a.printJSON(report)
	}
	return report.print(a.stdout)
}

func (s *simulation) print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	text := fmt.Sprintf("%s: %d ticks, %.0f s, at %.0f times real time\nms a tick: mean %.3f, p99 %.3f, max %.3f\nstate: %s\n\n",
		printable(s.Map), s.Ticks, s.Seconds, s.Speed, s.TickMS.Mean, s.TickMS.P99, s.TickMS.Max, cmp.Or(s.StateHash, "no hash, since a mod's state is its own"))
	text += "name\tfrags\tdeaths\tsuicides\tpickups\tlongest stuck\n"
	for _, p := range s.Players {
		text += fmt.Sprintf("%s\t%d\t%d\t%d\t%d\t%.1f s\n", printable(p.Name), p.Frags, p.Deaths, p.Suicides, p.Pickups, p.LongestStuck)
	}
	if len(s.Teams) > 0 {
		text += "\nteam\tscore\tcaptures\tplayers\n"
	}
	for _, team := range s.Teams {
		text += fmt.Sprintf("%s\t%d\t%d\t%s\n", team.Name, team.Score, team.Captures, printable(strings.Join(team.Players, ", ")))
	}
	_, err := io.WriteString(table, text)
	return errors.Join(err, table.Flush())
}
