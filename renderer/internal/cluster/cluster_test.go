package cluster

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/internal/camera"
)

// listAt finds a point's cell through the camera's projection, as a shader does.
func listAt(words []uint32, c *camera.Camera, p mgl32.Vec3) (lights []uint32, inView bool) {
	clip := c.Projection(camera.Near, 0).Mul4x1(p.Vec4(1))
	x, y := clip[0]/clip[3], clip[1]/clip[3]
	if clip[3] < camera.Near || mgl32.Abs(x) >= 1 || mgl32.Abs(y) >= 1 {
		return nil, false
	}
	slice, _ := slices.BinarySearch(sliceStarts[1:], clip[3])
	cell := (slice*Rows+int((y+1)/2*Rows))*Columns + int((x+1)/2*Columns)
	return words[words[cell]:words[cell+1]], true
}

func TestALightIsListedWhereverItReachesAndNotFarBeyond(t *testing.T) {
	random, grid := rand.New(rand.NewPCG(1, 2)), new(Grid)
	within := func(reach float32) mgl32.Vec3 {
		return mgl32.Vec3{2*random.Float32() - 1, 2*random.Float32() - 1, 2*random.Float32() - 1}.Mul(reach)
	}
	var reached, far, listedFar int
	for range 200 {
		c := camera.New(within(500), within(180), 60+60*random.Float32(), 9.0/16, image.Pt(160, 90))
		center, radius := c.Origin.Add(c.Forward.Mul(300)).Add(within(400)), 20+200*random.Float32()
		grid.Reset()
		grid.Add(&c, 7, center, radius, MaxLights)
		words := grid.Append(nil)
		for i := range 100 {
			p := center.Add(within(radius * float32(1+7*(i%2))))
			lights, inView := listAt(words, &c, p)
			switch distance := p.Sub(center).Len(); {
			case inView && distance < 0.99*radius:
				reached++
				if !slices.Equal(lights, []uint32{7}) {
					t.Fatalf("a light at %v reaches %v, which lists %v", center, p, lights)
				}
			case inView && distance > 4*radius:
				far, listedFar = far+1, listedFar+len(lights)
			}
		}
	}
	if reached < 500 || listedFar > far/10 {
		t.Errorf("%d points were reached; %d of %d far ones list the light", reached, listedFar, far)
	}
}

func TestAFullCellKeepsItsFirstLights(t *testing.T) {
	c, grid, center := camera.New(mgl32.Vec3{}, mgl32.Vec3{}, 90, 1, image.Pt(64, 64)), new(Grid), mgl32.Vec3{100, 0, 0}
	for light := range uint16(5) {
		grid.Add(&c, light, center, 50, 3)
	}
	if lights, _ := listAt(grid.Append(nil), &c, center); !slices.Equal(lights, []uint32{0, 1, 2}) {
		t.Errorf("the cell lists %v", lights)
	}
}
