package scene

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestWeldingSharesCornersAndDropsFlatTriangles(t *testing.T) {
	up := mgl32.Vec3{0, 0, 1}
	corner := func(x, y float32) Vertex { return Vertex{Position: mgl32.Vec3{x, y, 0}, Normal: up} }
	upsideDown := corner(0, 1)
	upsideDown.Normal = up.Mul(-1)

	w := NewWelder(Attributes{})
	w.Add([3]Vertex{corner(0, 0), corner(1, 0), corner(1, 1)})
	w.Add([3]Vertex{corner(0, 0), corner(1, 0), corner(2, 0)})
	w.Add([3]Vertex{corner(0, 0), corner(1, 1), upsideDown})
	if !slices.Equal(w.Indices, []uint32{0, 1, 2, 0, 2, 3}) || !slices.Equal(w.Normals, []mgl32.Vec3{up, up, up, up}) {
		t.Errorf("the square is %+v", w.Geometry)
	}
}
