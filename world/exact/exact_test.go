package exact_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

func Example() {
	forward, _, _ := exact.AngleVectors(mgl32.Vec3{-30, 90, 0})
	muzzle := exact.MulAdd(mgl32.Vec3{100, 0, 0}, 10, forward)
	fmt.Printf("%.2f\n", muzzle)
	fmt.Printf("%.0f\n", exact.VectorAngles(forward))
	// Output:
	// [100.00 8.66 5.00]
	// [-30 90 0]
}

// With a fused multiply-add, each of these would leave the 2^-24 that rounding the
// product drops. Run with GOAMD64=v3, or on arm64, to put that to the test.
func TestProductsAreRoundedBeforeTheyAreAdded(t *testing.T) {
	inputs := []float32{1 + 0x1p-12, 1 + 0x1p-11} // a slice, so that nothing is folded
	x, square := inputs[0], inputs[1]
	for name, got := range map[string]float32{
		"Mul":    exact.Mul(x, x) - square,
		"Dot":    exact.Dot(mgl32.Vec3{-1, x}, mgl32.Vec3{square, x}),
		"Cross":  exact.Cross(mgl32.Vec3{x, x}, mgl32.Vec3{x, x})[2],
		"Scale":  exact.Scale(mgl32.Vec3{x}, x).Sub(mgl32.Vec3{square})[0],
		"MulAdd": exact.MulAdd(mgl32.Vec3{-square}, x, mgl32.Vec3{x})[0],
	} {
		if got != 0 {
			t.Errorf("%s left %g", name, got)
		}
	}
}

// Movement takes sines of these angles alone: every one that a command can carry, the
// unwrapped sum of two, and a third of each.
func TestSincosIsExactForEveryCommandAngle(t *testing.T) {
	for short := -1 << 16; short <= 1<<16; short++ {
		degrees := float32(short) * 360 / 65536
		for _, x := range [...]float32{exact.Radians(degrees), exact.Radians(degrees / 3)} {
			sin, cos := exact.Sincos(x)
			if want, wantCos := float32(math.Sin(float64(x))), float32(math.Cos(float64(x))); sin != want || cos != wantCos {
				t.Fatalf("Sincos(%v) = %v, %v; want %v, %v", x, sin, cos, want, wantCos)
			}
		}
	}
}

func TestTrigonometryAgreesWithPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	number := func() float32 { return float32(random.NormFloat64() * math.Pow(10, float64(random.IntN(12)-5))) }
	for range 20000 {
		x, y := number(), number()
		for name, pair := range map[string][2]float64{
			"Sin":   {float64(exact.Sin(x)), math.Sin(float64(x))},
			"Cos":   {float64(exact.Cos(x)), math.Cos(float64(x))},
			"Atan2": {float64(exact.Atan2(y, x)), math.Atan2(float64(y), float64(x))},
		} {
			if math.Abs(pair[0]-pair[1]) > 0x1p-23*math.Abs(pair[1])+1e-9 {
				t.Fatalf("%s of %v, %v is %v, want %v", name, x, y, pair[0], pair[1])
			}
		}
	}
}

func TestAxesAreOrthonormalAndGiveTheirAnglesBack(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		angles := mgl32.Vec3{random.Float32()*178 - 89, random.Float32()*1440 - 720, random.Float32() * 360}
		forward, right, up := exact.AngleVectors(angles)
		if exact.Distance(exact.Cross(right, forward), up) > 1e-6 || mgl32.Abs(exact.Dot(forward, right)) > 1e-6 || mgl32.Abs(exact.Len(up)-1) > 1e-6 {
			t.Fatalf("the axes of %v are %v, %v, %v", angles, forward, right, up)
		}
		back := exact.VectorAngles(exact.Scale(forward, 50))
		if mgl32.Abs(back[0]-angles[0]) > 1e-3 || mgl32.Abs(exact.WrapAngle(back[1]-angles[1])) > 1e-3 || back[1] < 0 {
			t.Fatalf("%v came back as %v", angles, back)
		}
	}
}

func TestZeroVector(t *testing.T) {
	var zero mgl32.Vec3
	if unit, length := exact.Normalize(zero); unit != zero || length != 0 {
		t.Errorf("Normalize gives %v, %v", unit, length)
	}
	if angles := exact.VectorAngles(zero); angles != zero {
		t.Errorf("VectorAngles gives %v", angles)
	}
}
