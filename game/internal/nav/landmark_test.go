package nav

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/servertest"
)

func TestALandmarkLeadsASearchRoundADeadEnd(t *testing.T) {
	terrain := hall(t, servertest.Block(mgl32.Vec3{96, 56, 0}, mgl32.Vec3{640, 72, 512}))
	terrain.Starts = []mgl32.Vec3{westEnd(0)}
	g := StartSurvey(terrain).Wait()
	from, goal := g.Nearest(mgl32.Vec3{336, 24, 24}, 48), g.Nearest(mgl32.Vec3{592, 104, 24}, 48)
	best, _ := g.SearchFrom(from, 0).CostTo(goal, Unlimited)
	visited := func() int {
		search := g.SearchFrom(from, 0)
		if cost, ok := search.CostToward(goal, Unlimited); !ok || cost > best*5/4 {
			t.Fatalf("the route costs %d, and the best %d", cost, best)
		}
		return len(search.settled)
	}
	before := visited()
	g.AddLandmark(goal)
	if after := visited(); after >= before*3/4 {
		t.Errorf("it visits %d nodes with the landmark, and %d without", after, before)
	}
}

func TestAnAbandonedSurveyStops(t *testing.T) {
	terrain := hall(t)
	terrain.Starts = []mgl32.Vec3{westEnd(0)}
	if nodes := survey(terrain, func() bool { return true }).Len(); nodes != 1 {
		t.Errorf("it found %d nodes", nodes)
	}
}
