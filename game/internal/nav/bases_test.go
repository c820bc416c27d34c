package nav

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/world"
)

func TestBasesAreAbout22SecondsApartWhereTheyCouldBeFurther(t *testing.T) {
	// Two walls fold a corridor of 12,000 units, which takes 40 seconds.
	m := servertest.Map{World: append(servertest.Room(mgl32.Vec3{0, 0, 0}, mgl32.Vec3{4000, 448, 128}),
		servertest.Block(mgl32.Vec3{0, 128, 0}, mgl32.Vec3{3872, 160, 128}), servertest.Block(mgl32.Vec3{128, 288, 0}, mgl32.Vec3{4000, 320, 128}))}
	level, err := world.Parse("corridor.bsp", m.BSP())
	if err != nil {
		t.Fatal(err)
	}
	g := Survey(&Terrain{Level: level, Gravity: 800, Starts: []mgl32.Vec3{westEnd(0), {3952, 400, 24.125}}})
	if whole := g.costsFrom(g.starts[0], g.starts)[1]; whole < 35000 || whole == Unlimited {
		t.Fatalf("the corridor takes %d ms", whole)
	}
	bases, ok := g.Bases()
	for i, base := range bases {
		if run := g.costsFrom(base, bases[:])[1-i]; !ok || run < 20000 || run > 24000 {
			t.Errorf("the run from base %d takes %d ms", i, run)
		}
	}
}
