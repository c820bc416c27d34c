package world_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsptest"
)

var westSpot, eastSpot = mgl32.Vec3{-64, 0, 24}, mgl32.Vec3{64, 0, 24}

func TestClustersSeeWhatTheFileSays(t *testing.T) {
	inEveryFormat(t, bsptest.Room(128), func(t *testing.T, level *world.Level) {
		west, east := level.Leaves[level.LeafAt(westSpot)].Cluster, level.Leaves[level.LeafAt(eastSpot)].Cluster
		if level.Clusters != 2 || west != 0 || east != 1 {
			t.Fatalf("%d clusters; the halves are %d and %d", level.Clusters, west, east)
		}
		if !level.PVS(west).Has(east) || level.PVS(east).Has(west) || !level.PHS(east).Has(west) || !level.PVS(-1).Has(west) {
			t.Errorf("PVS %08b and %08b, PHS %08b", level.PVS(west), level.PVS(east), level.PHS(east))
		}
		if allocations := allocs.Count(1, func() { level.PHS(west) }); allocations > 0 {
			t.Errorf("%v allocations", allocations)
		}
	})
}

func TestWithoutVisibilityAllIsVisible(t *testing.T) {
	scene := bsptest.Room(128)
	scene.NoVis = true
	inEveryFormat(t, scene, func(t *testing.T, level *world.Level) {
		west, east := level.Leaves[level.LeafAt(westSpot)].Cluster, level.Leaves[level.LeafAt(eastSpot)].Cluster
		if level.Clusters != 0 || !level.PVS(east).Has(west) || !level.PVS(west).Has(east) {
			t.Errorf("%d clusters; the halves are %d and %d", level.Clusters, west, east)
		}
	})
}

func TestALevelBuiltByHandCanBeSearched(t *testing.T) {
	level := &world.Level{
		Planes: []world.Plane{{Normal: mgl32.Vec3{1, 0, 0}}},
		Nodes:  []world.Node{{Children: [2]world.Child{^1, ^0}}},
		Leaves: []world.Leaf{{Cluster: 0}, {Cluster: 99999}},
		Models: []world.Model{{}}, Clusters: 100000,
	}
	if level.LeafAt(eastSpot) != 1 || !level.PVS(0).Has(99999) || level.LightAt(eastSpot, nil).Color != (mgl32.Vec3{1, 1, 1}) {
		t.Error("the level is not all visible and fully lit")
	}
}

func TestABoxTouchesTheLeavesOfThePointsInIt(t *testing.T) {
	level := parsed(t, bsptest.Room(128).Quake2(false).Bytes())
	rapid.Check(t, func(t *rapid.T) {
		var box world.Box
		var inside mgl32.Vec3
		for axis := range inside {
			inside[axis] = float32(rapid.IntRange(-150, 150).Draw(t, "point"))
			box.Mins[axis] = inside[axis] - float32(rapid.IntRange(0, 40).Draw(t, "below"))
			box.Maxs[axis] = inside[axis] + float32(rapid.IntRange(0, 40).Draw(t, "above"))
		}
		if leaves := level.BoxLeaves(nil, box); !slices.Contains(leaves, level.LeafAt(inside)) {
			t.Fatalf("%v touches %v, and %v is in %d", box, leaves, inside, level.LeafAt(inside))
		}
	})
	if leaves := level.BoxLeaves(nil, world.Box{Mins: westSpot, Maxs: westSpot.Add(mgl32.Vec3{8, 8, 8})}); len(leaves) != 1 {
		t.Errorf("a small box touches %v", leaves)
	}
}

func TestAreasAreJoinedByOpenPortals(t *testing.T) {
	const areaCount = 12
	rapid.Check(t, func(t *rapid.T) {
		links := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(1, areaCount-1), 2, 2), 1, 16).Draw(t, "links")
		level, err := world.Parse("areas.bsp", mapWithPortals(areaCount, links))
		if err != nil {
			t.Fatal(err)
		}
		areas, open := world.NewAreas(level), make([]bool, len(links))
		for _, portal := range rapid.SliceOf(rapid.IntRange(0, len(links)-1)).Draw(t, "toggles") {
			open[portal] = !open[portal]
			areas.SetPortal(portal, open[portal])
		}
		areas.SetPortal(len(links), true)

		reached := map[int]bool{1: true}
		for range links {
			for portal, link := range links {
				if open[portal] && (reached[link[0]] || reached[link[1]]) {
					reached[link[0]], reached[link[1]] = true, true
				}
			}
		}
		for area := range int32(areaCount) {
			if want := reached[int(area)]; areas.Connected(1, area) != want || areas.Visible(nil, 1).Has(area) != want || !areas.Visible(nil, 0).Has(area) {
				t.Fatalf("area %d: connected %v, want %v", area, areas.Connected(1, area), want)
			}
		}
	})
}

func mapWithPortals(areaCount int, links [][]int) []byte {
	var areas, portals bsptest.Lump
	for area := range areaCount {
		first := len(portals) / 8
		for number, link := range links {
			if at := slices.Index(link, area); at >= 0 {
				portals.Put(number, link[1-at])
			}
		}
		areas.Put(len(portals)/8-first, first)
	}
	file := bsptest.Room(32).Quake2(false)
	file.Lumps[bsptest.Areas], file.Lumps[bsptest.AreaPortals] = areas, portals
	return file.Bytes()
}
