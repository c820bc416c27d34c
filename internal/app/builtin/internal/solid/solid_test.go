package solid

import (
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/q2vk/q2vk/asset"
)

// volume is right only for a closed mesh whose faces all point outward.
func volume(s Solid) float64 {
	var sum float64
	for _, f := range s.faces {
		sum += s.points[f.corners[0]].Dot(s.area(f)) / 6
	}
	return sum
}

func TestShapesAreClosedAndFaceOutward(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for sides := 3; sides <= 14; sides++ {
		length, radius := 1+9*random.Float64(), 1+4*random.Float64()
		section := float64(sides) / 2 * radius * radius * math.Sin(2*math.Pi/float64(sides))
		for name, c := range map[string]struct {
			shape Solid
			want  float64
		}{
			"rod":   {Rod(Steel, sides, 0, length, radius), section * length},
			"gem":   {Lathe(Steel, sides, Profile{{0, 0}, {length / 3, radius}, {length, 0}}), section * length / 3},
			"hoop":  {Hoop(Steel, sides, 0, length, radius/2, radius), section * length * 0.75},
			"block": {Block(Steel, 0, length, radius, 1, 3), length * radius * 4},
		} {
			moved := c.shape.Turn(360*random.Float64(), 360*random.Float64(), 0).Move(5, 20, -7)
			if got := volume(moved.Pair()) / 2; math.Abs(got-c.want) > 1e-6 {
				t.Errorf("a %s of %d sides holds %g, want %g", name, sides, got, c.want)
			}
		}
	}
}

func TestMD2SurvivesTheEnginesDecoder(t *testing.T) {
	radii := []float64{10, 40}
	var frames []Frame
	for _, radius := range radii {
		frames = append(frames, Frame{"ball", Ball(Brass, 12, radius)})
	}
	model, err := asset.NewLibrary(fstest.MapFS{}, asset.Options{}).DecodeModel("ball.md2", MD2(frames, 0))
	if err != nil {
		t.Fatal(err)
	}
	mesh := model.Meshes[0]
	for i, p := range mesh.Positions {
		if radius := radii[i/len(mesh.UVs)]; math.Abs(float64(p.Len())-radius) > radius/100 {
			t.Fatalf("vertex %d at %v is not on a sphere of radius %g", i, p, radius)
		}
		if n := mesh.Normals[i]; n.Dot(p.Normalize()) < 0.95 {
			t.Fatalf("vertex %d at %v has the normal %v", i, p, n)
		}
	}
	for i := 0; i < len(mesh.Indices); i += 3 {
		a, b, c := mesh.Positions[mesh.Indices[i]], mesh.Positions[mesh.Indices[i+1]], mesh.Positions[mesh.Indices[i+2]]
		if b.Sub(a).Cross(c.Sub(a)).Dot(a) <= 0 {
			t.Fatalf("triangle %d faces inward", i/3)
		}
		if column := Finish(mesh.UVs[mesh.Indices[i]][0] * float32(finishes)); column != Brass {
			t.Fatalf("triangle %d wears finish %d", i/3, column)
		}
	}
}
