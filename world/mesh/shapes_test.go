package mesh

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"
)

// drawOutline makes a convex polygon on a slanted plane, with more corners along its edges.
func drawOutline(t *rapid.T) (vertices []Vertex) {
	steps := rapid.SliceOfN(rapid.IntRange(1, 4), 4, 12).Draw(t, "steps")
	turn, total := 0, 0
	for _, step := range steps {
		total += step + 3
	}
	radius := rapid.Float64Range(8, 4096).Draw(t, "radius")
	at := func(turn int) mgl32.Vec3 {
		y, x := math.Sincos(2 * math.Pi * float64(turn) / float64(total))
		return mgl32.Vec3{float32(radius * x), float32(radius * y), float32(radius * (x + y) / 3)}
	}
	for _, step := range steps {
		from, to, pieces := at(turn), at(turn+step+3), rapid.IntRange(1, 6).Draw(t, "pieces")
		for piece := range pieces {
			vertices = append(vertices, Vertex{Position: from.Add(to.Sub(from).Mul(float32(piece) / float32(pieces)))})
		}
		turn += step + 3
	}
	return vertices
}

func TestTrianglesCoverAnOutlineAndUseEveryEdge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vertices := drawOutline(t)
		var outline []uint32
		balance := make(map[[2]uint32]int)
		for i := range uint32(len(vertices)) {
			outline, balance[[2]uint32{i, (i + 1) % uint32(len(vertices))}] = append(outline, i), -1
		}
		indices := triangulate(nil, vertices, outline)
		if len(indices) != 3*(len(vertices)-2) {
			t.Fatalf("%d corners gave %d triangles", len(vertices), len(indices)/3)
		}
		for ; len(indices) > 0; indices = indices[3:] {
			a, b, c := precise(vertices[indices[0]].Position), precise(vertices[indices[1]].Position), precise(vertices[indices[2]].Position)
			if height := b.sub(a).cross(c.sub(a)).z / max(b.sub(a).length(), c.sub(b).length(), a.sub(c).length()); height < 0.005 {
				t.Fatalf("triangle %v is %v high", indices[:3], height)
			}
			for i := range 3 {
				balance[[2]uint32{indices[i], indices[(i+1)%3]}]++
			}
		}
		for e, count := range balance {
			if count != balance[[2]uint32{e[1], e[0]}] {
				t.Fatalf("edge %v has no twin", e)
			}
		}
	})
}

func TestSpikesAreLeftOut(t *testing.T) {
	var vertices []Vertex
	for _, p := range []mgl32.Vec2{{0, 0}, {63, 0}, {64, 0}, {63, 0}, {32, 64}, {0, 64}} {
		vertices = append(vertices, Vertex{Position: p.Vec3(0)})
	}
	for first := range uint32(len(vertices)) {
		var outline []uint32
		for i := range uint32(len(vertices)) {
			outline = append(outline, (first+i)%uint32(len(vertices)))
		}
		if indices := triangulate(nil, vertices, outline); len(indices) != 6 || slices.Contains(indices, 2) {
			t.Errorf("from corner %d: got %v", first, indices)
		}
	}
}

func TestTilesNeitherOverlapNorWasteSpace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		largest := rapid.SampledFrom([]int{20, 300, maxPageSide}).Draw(t, "largest")
		tiles, area := make([]tile, rapid.IntRange(1, 200).Draw(t, "count")), 0
		for i := range tiles {
			size := image.Pt(rapid.IntRange(3, largest).Draw(t, "width"), rapid.IntRange(3, largest).Draw(t, "height"))
			tiles[i], area = tile{face: int32(i), size: size}, area+size.X*size.Y
		}
		pages, size := pack(tiles)
		if max(size.X, size.Y) > maxPageSide || largest == 20 && size.X*size.Y > 3*area/2+2048 {
			t.Fatalf("%d luxels take %d pages of %v", area, pages, size)
		}
		for i, a := range tiles {
			r := image.Rectangle{a.at, a.at.Add(a.size)}
			if !r.In(image.Rectangle{Max: size}) || int(a.page) >= pages {
				t.Fatalf("%+v is outside %d pages of %v", a, pages, size)
			}
			for _, b := range tiles[:i] {
				if a.page == b.page && r.Overlaps(image.Rectangle{b.at, b.at.Add(b.size)}) {
					t.Fatalf("%+v overlaps %+v", a, b)
				}
			}
		}
	})
}

func TestASecondPageSharesTheLoad(t *testing.T) {
	tiles := make([]tile, 12000)
	for i := range tiles {
		tiles[i] = tile{face: int32(i), size: image.Pt(20, 20)}
	}
	if pages, size := pack(tiles); pages != 2 || size.Y > 1216 {
		t.Errorf("got %d pages of %v", pages, size)
	}
}
