package nav

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/internal/test/testenv/vectors"
	"github.com/q2vk/q2vk/world"
)

// A hall runs along X from 0 to 640, and is 128 wide and 512 high.
func hall(t *testing.T, brushes ...servertest.Brush) *Terrain {
	t.Helper()
	m := servertest.Map{World: append(servertest.Room(mgl32.Vec3{0, 0, 0}, mgl32.Vec3{640, 128, 512}), brushes...)}
	level, err := world.Parse("hall.bsp", m.BSP())
	if err != nil {
		t.Fatal(err)
	}
	return &Terrain{Level: level, Gravity: 800}
}

// across is a brush from wall to wall of a hall.
func across(x0, x1, z0, z1 float32, contents world.Contents) servertest.Brush {
	return servertest.Brush{Box: world.Box{Mins: mgl32.Vec3{x0, 0, z0}, Maxs: mgl32.Vec3{x1, 128, z1}}, Contents: contents}
}

func ledge(x0, x1, height float32) servertest.Brush { return across(x0, x1, 0, height, world.Solid) }

func westEnd(floor float32) mgl32.Vec3 { return mgl32.Vec3{48, 48, floor + 24.125} }
func eastEnd(floor float32) mgl32.Vec3 { return mgl32.Vec3{592, 48, floor + 24.125} }

// journey has a pilot take a body to a goal, choosing a route again when it is lost. It
// returns the kinds of move on the way and the number of routes, which is 0 if it fails.
func journey(g *Graph, from, goal Node) (kinds []moveKind, routes int) {
	body, pilot, status := g.standAt(from), NewPilot(g), Lost
	for now := Step; now < 2*time.Minute; now += Step {
		if here := locateIfLost(g, &body, status); here != Nowhere {
			routes++
			if !pilot.Follow(g.SearchFrom(here, now), goal) {
				return nil, 0
			}
			for i := range pilot.route {
				kinds = append(kinds, pilot.link(i).kind)
			}
		}
		var intent Intent
		intent, status = pilot.Steer(&body, now)
		if status == Arrived {
			return kinds, routes
		}
		g.collider.set(condition{})
		g.collider.act(&body, intent, uint8(Step.Milliseconds()))
		if zone := g.collider.zoneAt(body.Motion.Position()); zone != nil && zone.Kind == Push {
			body.Motion.SetSpeed(zone.Vector)
		}
	}
	return nil, 0
}

func TestWaysAcrossAHall(t *testing.T) {
	type brushes = []servertest.Brush
	pad := Zone{Push, world.Box{Mins: mgl32.Vec3{192, 0, 0}, Maxs: mgl32.Vec3{256, 128, 8}}, mgl32.Vec3{200, 0, 650}}
	for name, test := range map[string]struct {
		brushes    brushes
		zones      []Zone
		west, east float32 // the heights of the floor
		by         moveKind
	}{
		"stairs":      {brushes{ledge(200, 640, 18), ledge(216, 640, 36), ledge(232, 640, 54), ledge(248, 640, 72)}, nil, 0, 72, walk},
		"narrow door": {brushes{servertest.Block(mgl32.Vec3{300, 0, 0}, mgl32.Vec3{316, 50, 512}), servertest.Block(mgl32.Vec3{300, 90, 0}, mgl32.Vec3{316, 128, 512})}, nil, 0, 0, walk},
		"duct":        {brushes{across(200, 400, 36, 512, world.Solid)}, nil, 0, 0, crawl},
		"crate":       {brushes{ledge(300, 640, 48)}, nil, 0, 48, jump},
		"cliff":       {brushes{ledge(0, 200, 200)}, nil, 200, 0, drop},
		"lava pit":    {brushes{ledge(0, 200, 100), across(200, 360, 0, 80, world.Lava), ledge(360, 640, 100)}, nil, 100, 100, jump},
		"ladder up":   {brushes{across(300, 304, 0, 400, world.Solid|world.Ladder), ledge(304, 640, 400)}, nil, 0, 400, climb},
		"ladder down": {brushes{ledge(0, 300, 440), across(300, 304, 0, 440, world.Solid|world.Ladder)}, nil, 440, 0, descend},
		"sump": {brushes{
			ledge(0, 150, 208), across(150, 500, 0, 200, world.Water), across(300, 340, 80, 512, world.Solid), ledge(500, 640, 208),
		}, nil, 208, 208, climb},
		"jump pad": {brushes{ledge(400, 640, 200)}, []Zone{pad}, 0, 200, drop},
	} {
		t.Run(name, func(t *testing.T) {
			terrain := hall(t, test.brushes...)
			terrain.Starts, terrain.Zones = []mgl32.Vec3{westEnd(test.west), eastEnd(test.east)}, test.zones
			g := Survey(terrain)
			kinds, routes := journey(g, g.Nearest(westEnd(test.west), 32), g.Nearest(eastEnd(test.east), 32))
			if routes != 1 || !slices.Contains(kinds, test.by) {
				t.Errorf("it took %d routes, by %v; want one, by %d", routes, kinds, test.by)
			}
		})
	}
}

func TestWhatBarsTheWay(t *testing.T) {
	fire := Zone{Kind: Hurt, Bounds: world.Box{Mins: mgl32.Vec3{300, 0, 0}, Maxs: mgl32.Vec3{310, 128, 512}}}
	for name, terrain := range map[string]*Terrain{
		"a high wall":  hall(t, ledge(300, 320, 70)),
		"a slit":       hall(t, across(300, 320, 24, 512, world.Solid)),
		"a clip brush": hall(t, across(300, 320, 0, 512, world.PlayerClip)),
		"wide slime":   hall(t, across(100, 500, 0, 8, world.Slime)),
		"a hurt zone":  {Level: hall(t).Level, Gravity: 800, Zones: []Zone{fire}},
		"a fixture":    {Level: hall(t).Level, Gravity: 800, Fixtures: []Solid{{Bounds: fire.Bounds}}},
	} {
		terrain.Starts = []mgl32.Vec3{westEnd(0)}
		if g := Survey(terrain); g.Len() == 0 || g.Nearest(eastEnd(0), 64) != Nowhere {
			t.Errorf("%s: the survey made %d nodes, and got to %d", name, g.Len(), g.Nearest(eastEnd(0), 64))
		}
	}
}

func TestPitWithNoWayOutIsATrap(t *testing.T) {
	terrain := hall(t, ledge(0, 200, 100))
	terrain.Starts = []mgl32.Vec3{westEnd(100)}
	g := Survey(terrain)
	if top, pit := g.Nearest(westEnd(100), 32), g.Nearest(eastEnd(0), 32); g.IsTrap(top) || !g.IsTrap(pit) {
		t.Errorf("the top is a trap: %v; the pit is: %v", g.IsTrap(top), g.IsTrap(pit))
	}
	if edge := (mgl32.Vec3{170, 48, 124}); g.Footing(edge, mgl32.Vec3{1}, 64) || !g.Footing(edge, mgl32.Vec3{-1}, 64) {
		t.Error("footing at the edge is misjudged")
	}
}

func TestStartsThatAreNoUseMakeNoNodes(t *testing.T) {
	terrain := hall(t, ledge(0, 200, 512), across(400, 640, 0, 60, world.Lava))
	terrain.Starts = []mgl32.Vec3{westEnd(0), eastEnd(100), {1e9, -1e9, 0}}
	if g := Survey(terrain); g.Len() != 0 || g.Nearest(westEnd(0), 256) != Nowhere {
		t.Errorf("%d nodes", g.Len())
	}
}

// cheapest is Bellman and Ford's slow and simple way to the same answer as a search.
func cheapest(g *Graph, from Node) []Cost {
	costs := slices.Repeat([]Cost{Unlimited + 1}, g.Len())
	costs[from] = 0
	for changed := true; changed; {
		changed = false
		for n := range g.nodes {
			for _, l := range g.nodes[n].links {
				if costs[n]+l.cost < costs[l.to] {
					costs[l.to], changed = costs[n]+l.cost, true
				}
			}
		}
	}
	return costs
}

func TestSearchFindsTheCheapestRoutesInClutter(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		var crates []servertest.Brush
		for range 10 {
			corner := mgl32.Vec3{100 + random.Float32()*500, random.Float32() * 100}
			crates = append(crates, servertest.Block(corner, corner.Add(mgl32.Vec3{50, 40, 5 + random.Float32()*90})))
		}
		terrain := hall(t, crates...)
		terrain.Starts = []mgl32.Vec3{westEnd(0)}
		g := Survey(terrain)
		if again := Survey(terrain); !reflect.DeepEqual(g.nodes, again.nodes) {
			t.Fatalf("seed %d: two surveys differ", seed)
		}
		from := Node(random.IntN(g.Len()))
		want, search := cheapest(g, from), g.SearchFrom(from, 0)
		for range 100 {
			to, limit := random.IntN(g.Len()), Cost(random.IntN(4000))
			if got, ok := search.CostTo(Node(to), limit); ok != (want[to] <= limit) || ok && got != want[to] {
				t.Fatalf("seed %d: to %d within %d costs %d, %v; want %d", seed, to, limit, got, ok, want[to])
			}
		}
	}
}

func bareTerrain(level *world.Level) *Terrain {
	terrain := &Terrain{Level: level, Gravity: 800}
	for _, e := range level.Entities {
		if e.Get("classname") == "info_player_deathmatch" {
			terrain.Starts = append(terrain.Starts, e.Vec3("origin"))
		}
	}
	return terrain
}

func TestPilotGetsBetweenAllSpawnPointsOfDemo1(t *testing.T) {
	terrain := bareTerrain(vectors.Named(t, "demo1").Level(t))
	g := Survey(terrain)
	for i, start := range terrain.Starts {
		goal := terrain.Starts[(i+1)%len(terrain.Starts)]
		if _, routes := journey(g, g.Nearest(start, 96), g.Nearest(goal, 96)); routes == 0 {
			t.Errorf("it did not get from %v to %v", start, goal)
		}
	}
}

func locateIfLost(g *Graph, body *Body, status Status) Node {
	if status != Lost {
		return Nowhere
	}
	return g.Locate(body)
}
