package surfcache

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

func TestRoomsNeverOverlapAndLastTheirFrame(t *testing.T) {
	random, a, refused := rand.New(rand.NewPCG(1, 2)), newAtlas(256, 200), 0
	for range 300 {
		a.frame++
		given := map[int32]image.Rectangle{}
		for _, face := range random.Perm(len(a.rooms))[:random.IntN(40)] {
			size := image.Pt(1+random.IntN(30), 1+random.IntN(20)).Mul(cell)
			if !a.take(int32(face), size) {
				refused++
				continue
			}
			room := a.rooms[face]
			given[int32(face)] = room
			if room.Dx() < size.X || room.Dy() < size.Y || !room.In(image.Rect(0, 0, Width, 256)) {
				t.Fatalf("%v for %v", room, size)
			}
		}
		for face, room := range given {
			for other, elsewhere := range a.rooms {
				if int32(other) == face && elsewhere != room || int32(other) != face && elsewhere.Overlaps(room) {
					t.Fatalf("face %d was given %v, and face %d has %v", face, room, other, elsewhere)
				}
			}
		}
	}
	a.frame++
	if refused == 0 || !a.take(0, image.Pt(Width, 256)) {
		t.Errorf("%d were refused, and the whole atlas gave %v", refused, a.rooms[0])
	}
}

// rig is a cache of the arena, and the first level of its atlas as a device would have it.
type rig struct {
	*Cache
	tree    *cull.Tree
	texels  []uint32
	staging []uint32
	styles  [256]float32
}

func newRig(t *testing.T, height int) *rig {
	t.Helper()
	level, err := world.Load(builtin.FS(), "maps/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	m, err := mesh.Build(level, asset.NewLibrary(builtin.FS(), asset.Options{Originals: true}))
	if err != nil {
		t.Fatal(err)
	}
	var scene renderer.Scene
	scene.Reset()
	return &rig{
		New(m, look.Of(&renderer.Settings{Look: renderer.Classic}), image.Pt(Width, height), 4096),
		cull.NewTree(m, cull.Faces(m), func(int32) bool { return true }), make([]uint32, Width*height), make([]uint32, 1<<16), scene.Styles,
	}
}

// frame asks for every face that one camera sees, as another sees it.
func (r *rig) frame(t *testing.T, finder, eye *camera.Camera, request Request) map[int32]Place {
	t.Helper()
	r.Begin(eye, &r.styles, r.staging)
	found := map[int32]Place{}
	for _, face := range r.tree.Visible(&cull.View{Eye: finder.Origin, Frustum: finder.Frustum, Clusters: [2]int32{-1, -1}}) {
		request.Face, request.Frame = face, r.mesh.Faces[face].Material
		if place, ok := r.Find(&request); ok {
			found[face] = place
		}
	}
	for _, u := range r.Uploads() {
		if !u.Area.In(image.Rectangle{Max: r.size.Div(1 << u.Level)}) || u.Area.Empty() {
			t.Fatalf("an upload to %v of level %d", u.Area, u.Level)
		}
		for y := 0; y < u.Area.Dy() && u.Level == 0; y++ {
			copy(r.texels[(u.Area.Min.Y+y)*Width+u.Area.Min.X:], r.staging[u.First+y*u.Area.Dx():][:u.Area.Dx()])
		}
	}
	return found
}

func (r *rig) randomCamera(random *rand.Rand) *camera.Camera {
	origin, _ := r.mesh.Level.Start()
	origin = origin.Add(mgl32.Vec3{random.Float32(), random.Float32(), 0}.Mul(20))
	c := camera.New(origin, mgl32.Vec3{random.Float32()*60 - 30, random.Float32() * 360, 0}, 90, 0.75, image.Pt(640, 480))
	return &c
}

// check compares the green of the texel in the middle of a face's first triangle with its texture times its light.
func (r *rig) check(t *testing.T, index int32, place Place, eye *camera.Camera) (seen bool) {
	t.Helper()
	face := &r.mesh.Faces[index]
	var middle mesh.Vertex
	for _, vertex := range r.mesh.Indices[face.Indices.First:][:3] {
		v := &r.mesh.Vertices[vertex]
		middle.Position, middle.UV = middle.Position.Add(v.Position.Mul(1.0/3)), middle.UV.Add(v.UV.Mul(1.0/3))
	}
	if !eye.Frustum.HoldsSphere(middle.Position, 0) {
		return false
	}
	whole := func(x float32) int { return int(math.Floor(float64(x))) }
	mipmap := &r.pictures[face.Material][r.surfaces[index].level]
	texel := image.Pt(whole(middle.UV[0]*mipmap.extent()[0]), whole(middle.UV[1]*mipmap.extent()[1]))
	uv := mgl32.Vec2{(float32(texel.X) + 0.5) / mipmap.extent()[0], (float32(texel.Y) + 0.5) / mipmap.extent()[1]}
	at := times(uv, place.Scale).Add(place.Offset)
	got := int(r.texels[whole(at[1]*float32(r.size.Y))*Width+whole(at[0]*Width)] >> 8 & 255)

	luxels := make([]byte, 4*face.Light.Dx()*face.Light.Dy())
	r.mixer.Mix(face, luxels, 4*face.Light.Dx())
	luxel, darkest, brightest := r.charts[index].luxel.at(uv.Elem()), 255, 0
	for corner := range 16 {
		x, y := min(max(whole(luxel[0])-1+corner%4, 0), face.Light.Dx()-1), min(max(whole(luxel[1])-1+corner/4, 0), face.Light.Dy()-1)
		light := int(luxels[4*(y*face.Light.Dx()+x)+1])
		darkest, brightest = min(darkest, light), max(brightest, light)
	}
	var color [1]uint32
	mipmap.repeat(color[:], texel)
	if green := int(color[0] >> 8 & 255); got < green*darkest/255-1 || got > green*brightest/255+1 {
		t.Fatalf("face %d has %d where its texture has %d and its light is from %d to %d", index, got, green, darkest, brightest)
	}
	return true
}

func TestALevelFarLargerThanTheAtlas(t *testing.T) {
	r, random := newRig(t, 128), rand.New(rand.NewPCG(3, 4))
	checked, painted := 0, 0
	for frame := range 150 {
		eye := r.randomCamera(random)
		r.styles[0] = 1 - 0.6*float32(frame/10%2)
		for face, place := range r.frame(t, eye, eye, Request{}) {
			if r.check(t, face, place, eye) {
				checked++
			}
		}
		painted += r.staged
	}
	if checked < 300 || painted < 20*len(r.texels) {
		t.Errorf("%d surfaces were checked, and the atlas was filled %d times", checked, painted/len(r.texels))
	}
}

func TestAStillViewPaintsNothingUntilItsLightChanges(t *testing.T) {
	r := newRig(t, 2048)
	eye := r.randomCamera(rand.New(rand.NewPCG(5, 6)))
	settle := func() {
		for range 40 {
			r.frame(t, eye, eye, Request{})
		}
		if found := r.frame(t, eye, eye, Request{}); len(found) == 0 || r.staged > 0 {
			t.Fatalf("%d surfaces, and %d texels painted", len(found), r.staged)
		}
	}
	settle()
	r.styles[0] = 0.5
	r.frame(t, eye, eye, Request{})
	if r.staged == 0 {
		t.Error("a style changed nothing")
	}
	settle()
	r.frame(t, eye, eye, Request{Lights: []Light{{eye.Origin, 2000, mgl32.Vec3{1, 1, 1}}}})
	for face, place := range r.frame(t, eye, eye, Request{}) {
		r.check(t, face, place, eye)
	}
}

func TestAbsurdNumbersStayInBounds(t *testing.T) {
	r, random := newRig(t, 512), rand.New(rand.NewPCG(7, 8))
	odd := []float32{0, -1, 1e-30, 1e9, -1e30, float32(math.Inf(1)), float32(math.NaN())}
	uploads := 0
	for range 300 {
		finder := r.randomCamera(random)
		eye, placement, lights := *finder, camera.Place(mgl32.Vec3{}, mgl32.Vec3{}), []Light{{finder.Origin, 300, mgl32.Vec3{0.01, 0, 0}}}
		numbers := []*float32{&eye.Origin[0], &eye.Forward[1], &eye.TanX, &placement[0][0], &placement[1][3], &lights[0].Reach, &lights[0].Color[1], &r.styles[0]}
		*numbers[random.IntN(len(numbers))] = odd[random.IntN(len(odd))]
		r.frame(t, finder, &eye, Request{Placement: &placement, Lights: slices.Repeat(lights, random.IntN(2))})
		uploads += len(r.Uploads())
	}
	if uploads == 0 {
		t.Error("nothing was painted")
	}
}
