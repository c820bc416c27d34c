package bsp

import (
	"bytes"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"
)

func TestRowsExpandToWhatWasPacked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var row, packed []byte
		for _, run := range rapid.SliceOfN(rapid.IntRange(-255, 255), 1, 20).Draw(t, "runs") {
			if run < 0 {
				row, packed = append(row, make([]byte, -run)...), append(packed, 0, byte(-run))
			} else {
				row, packed = append(row, byte(run)|1), append(packed, byte(run)|1)
			}
		}
		// What the data does not cover is visible.
		got := make([]byte, len(row)+1)
		(&Visibility{Data: packed}).Expand(got, 0)
		if !bytes.Equal(got, append(row, 0xff)) {
			t.Fatalf("got %v, want %v", got, row)
		}
	})
}

// The far corner's texture coordinate is just over 256 with the precision of id's
// compiler, and exactly 256 in float32. That is one more column of luxels.
func TestLightmapSizesFollowTheGapsBetweenThem(t *testing.T) {
	projection := Projection{{1, 1, 0, -4096}, {0, 0, 1, 0}}
	far := mgl32.Vec3{4352, 0.0001, 32}
	if rounded(&projection, 0, &far) <= 256 || single(&projection, 0, &far) != 256 {
		t.Fatal("the two kinds of arithmetic agree about this corner")
	}
	for _, width := range []int32{17, 18} {
		g := Geometry{
			Faces:       []Face{{Corners: Span{0, 3}, Light: Lightmap{Styles: [4]uint8{0, NoStyle}}}},
			Points:      []mgl32.Vec3{{4096, 0, 0}, {4096, 0, 32}, far},
			Corners:     []int32{0, 1, 2},
			Projections: []Projection{projection},
			Light:       make([]byte, 3*width*3),
		}
		g.SizeLightmaps()
		if g.Faces[0].Light.Width != width || g.Faces[0].Light.Height != 3 {
			t.Errorf("got %+v, want %dx3", g.Faces[0].Light, width)
		}
	}
}
