package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/q2vk/q2vk/world"
)

const rebuild = "rebuild the map as docs/builtin.md says"

func TestCommittedFilesAreCurrent(t *testing.T) {
	for name, build := range levels {
		t.Run(name, func(t *testing.T) { checkCurrent(t, "maps/"+name, build()) })
	}
}

func checkCurrent(t *testing.T, stem string, l *level) {
	source, err := os.ReadFile("../../" + stem + ".map")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.ReplaceAll(source, []byte("\r"), nil), l.source()) {
		t.Error("the source is stale: " + rebuild)
	}
	compiled, err := world.Load(os.DirFS("../.."), stem+".bsp")
	if err != nil {
		t.Fatal(err)
	}
	if len(compiled.Entities) != len(l.entities) {
		t.Fatalf("the BSP has %d entities, want %d: %s", len(compiled.Entities), len(l.entities), rebuild)
	}
	for i, e := range l.entities {
		for key, want := range e.keys {
			if got := compiled.Entities[i].Get(key); got != want && key != "mapversion" { // which the compiler drops
				t.Fatalf("entity %d of the BSP has %s %q, want %q: %s", i, key, got, want, rebuild)
			}
		}
	}
}

func TestCarvingKeepsExactlyWhatIsOutsideTheHoles(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	corner := func() vec { return vec{float64(random.IntN(9)), float64(random.IntN(9)), float64(random.IntN(9))} }
	for range 200 {
		whole, holes := span(corner(), corner()), []box{span(corner(), corner()), span(corner(), corner())}
		pieces := carve(whole, holes)
		for range 50 {
			p := corner().Add(vec{0.5, 0.5, 0.5})
			holds := func(b box) bool { return len(span(p, p.Add(vec{0.1, 0.1, 0.1})).minus(b)) == 0 }
			want := 0
			if holds(whole) && !slices.ContainsFunc(holes, holds) {
				want = 1
			}
			if got := len(pieces) - len(slices.DeleteFunc(slices.Clone(pieces), holds)); got != want {
				t.Fatalf("%v less %v: %d pieces hold %v, want %d", whole, holes, got, p, want)
			}
		}
	}
}
