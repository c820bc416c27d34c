package skeleton

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestEulerTurnsAboutXFirst(t *testing.T) {
	// About X, Y goes to Z; about Y, that goes to X; about Z, that goes to Y.
	turn := Euler(mgl32.Vec3{math.Pi / 2, math.Pi / 2, math.Pi / 2})
	if got := turn.Rotate(mgl32.Vec3{0, 1, 0}); got.Sub(mgl32.Vec3{0, 1, 0}).Len() > 1e-5 {
		t.Errorf("Y goes to %v", got)
	}
}

func TestABoneFollowsItsParent(t *testing.T) {
	pose, err := Pose([]Joint{
		{Parent: -1, Position: mgl32.Vec3{0, 0, 10}, Rotation: Euler(mgl32.Vec3{2: math.Pi / 2}).Scale(3)},
		{Parent: 0, Position: mgl32.Vec3{5, 0, 0}, Rotation: mgl32.QuatIdent()},
	})
	if err != nil {
		t.Fatal(err)
	}
	if tip := mgl32.TransformCoordinate(mgl32.Vec3{1, 0, 0}, pose[1]); tip.Sub(mgl32.Vec3{0, 6, 10}).Len() > 1e-5 {
		t.Errorf("the tip is at %v", tip)
	}
	if _, err := Pose([]Joint{{Parent: 0}}); err == nil {
		t.Error("a bone may be its own parent")
	}
}

func TestSampleRepeatsARunsLastValue(t *testing.T) {
	channel := []byte{99, 2, 4, 1, 0, 0xfe, 0xff, 1, 1, 0, 1}
	for frame, want := range []float32{1, -2, -2, -2, 256} {
		if got, err := Sample(channel, 1, frame); got != want || err != nil {
			t.Errorf("frame %d is %v, %v", frame, got, err)
		}
	}
	if _, err := Sample(channel, 1, 5); err == nil {
		t.Error("there is a frame past the end")
	}
}

func TestACutChannelIsAnErrorOrTheSameValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		file := make([]byte, random.IntN(40)+1)
		for i := range file {
			file[i] = byte(random.IntN(5))
		}
		offset, frame := random.IntN(12)-2, random.IntN(10)
		whole, wholeErr := Sample(file, offset, frame)
		if cut, err := Sample(file[:random.IntN(len(file))], offset, frame); err == nil && (wholeErr != nil || cut != whole) {
			t.Fatalf("frame %d at %d of %v is %v, but %v when cut", frame, offset, file, whole, cut)
		}
	}
}
