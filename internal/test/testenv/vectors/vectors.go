// Package vectors reads the traces and player moves that were recorded from Quake 2's
// own code. The data folder's vectors/README.md describes the fields.
package vectors

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/world"
)

// Set is one map and what was recorded on it.
type Set struct {
	MapFile    string `json:"map"`
	TracesFile string `json:"traces"`
	MovesFile  string `json:"pmove"`
}

// Trace is one sweep and its outcome.
type Trace struct {
	Kind                   string
	Start, End, Mins, Maxs mgl32.Vec3
	Mask                   Bits

	Fraction, Dist       float32
	EndPos, Normal       mgl32.Vec3
	StartSolid, AllSolid bool
	Contents             Bits
	SurfaceFlags         Bits `json:"surface_flags"`
	StartContents        Bits `json:"start_contents"`
	EndContents          Bits `json:"end_contents"`
}

// Bits is 32 flags, which the files write as a signed number.
type Bits int64

// Sweep returns the trace's input.
func (t *Trace) Sweep() world.Sweep {
	return world.Sweep{Start: t.Start, End: t.End, Box: world.Box{Mins: t.Mins, Maxs: t.Maxs}, Mask: world.Contents(t.Mask)}
}

// State is a player before a run or after a command.
type State struct {
	Origin, Velocity [3]int32
	Type             uint8 `json:"pm_type"`
	Flags            uint8 `json:"pm_flags"`
	Timer            uint8 `json:"pm_time"`
}

// Run is a player's first state and the commands that follow.
type Run struct {
	State
	Number        int `json:"run"`
	Scenario      string
	Commands      int
	Gravity       int16
	AirAccelerate float32
	DeltaAngles   [3]int16 `json:"delta_angles"`
	SnapInitial   bool
	Moves         []Move `json:"-"`
}

// Move is one command and its outcome.
type Move struct {
	Msec, Buttons     uint8
	Angles            [3]int16
	Forward, Side, Up int16

	State
	ViewHeight       float32
	WaterLevel       uint8
	WaterType        Bits
	OnGround, Ladder bool
}

// Sets returns all that the index lists.
func Sets(tb testing.TB) []Set {
	tb.Helper()
	path := testenv.Data(tb, "vectors/index.json")
	index, err := os.ReadFile(path)
	check(tb, path, err)
	var sets []Set
	check(tb, path, json.Unmarshal(index, &sets))
	if len(sets) == 0 {
		tb.Fatalf("%s lists nothing", path)
	}
	return sets
}

// Named returns the set of one map, or skips the test.
func Named(tb testing.TB, name string) Set {
	tb.Helper()
	for _, set := range Sets(tb) {
		if set.Name() == name {
			return set
		}
	}
	tb.Skipf("needs outside data: there are no vectors for %s", name)
	return Set{}
}

// Name is the map's, without folder or extension.
func (s Set) Name() string { return strings.TrimSuffix(filepath.Base(s.MapFile), ".bsp") }

// Level loads the map.
func (s Set) Level(tb testing.TB) *world.Level {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(testenv.Data(tb), s.MapFile))
	check(tb, s.MapFile, err)
	level, err := world.Parse(s.MapFile, data)
	check(tb, s.MapFile, err)
	return level
}

// Traces reads the sweeps.
func (s Set) Traces(tb testing.TB) []Trace {
	tb.Helper()
	var traces []Trace
	for lines := open(tb, s.TracesFile); lines.More(); {
		var trace Trace
		check(tb, s.TracesFile, lines.Decode(&trace))
		traces = append(traces, trace)
	}
	return traces
}

// Runs reads the moves.
func (s Set) Runs(tb testing.TB) []Run {
	tb.Helper()
	var runs []Run
	for lines := open(tb, s.MovesFile); lines.More(); {
		var run Run
		check(tb, s.MovesFile, lines.Decode(&run))
		run.Moves = make([]Move, run.Commands)
		for i := range run.Moves {
			check(tb, s.MovesFile, lines.Decode(&run.Moves[i]))
		}
		runs = append(runs, run)
	}
	return runs
}

// open returns a decoder of a file that has at least one record. A file that the
// index lists must be there, so its absence fails the test.
func open(tb testing.TB, name string) *json.Decoder {
	tb.Helper()
	packed, err := os.ReadFile(filepath.Join(testenv.Data(tb), name))
	check(tb, name, err)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	check(tb, name, err)
	text, err := io.ReadAll(unpacker)
	check(tb, name, err)
	lines := json.NewDecoder(bytes.NewReader(text))
	if !lines.More() {
		tb.Fatalf("%s is empty", name)
	}
	return lines
}

func check(tb testing.TB, name string, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatalf("%s: %v", name, err)
	}
}
