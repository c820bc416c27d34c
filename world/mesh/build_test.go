package mesh_test

import (
	"image"
	"math"
	"reflect"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsptest"
	"github.com/q2vk/q2vk/world/mesh"
)

const wallFace, doorFace = 4, bsptest.WorldFaces

func isCurved(m *mesh.Mesh, face int) bool { return m.Level.Faces[face].Plane == world.Plane{} }

func TestASealedRoomHasNoCracks(t *testing.T) {
	inEveryFormat(t, bsptest.Room(128), func(t *testing.T, m *mesh.Mesh) {
		if loose := looseEdges(m); loose > 0 {
			t.Errorf("%d edges have no twin", loose)
		}
	})
}

func TestCornersThatNearlyMeetAreJoined(t *testing.T) {
	file := bsptest.Room(128).Quake2(false)
	copy(file.Lumps[bsptest.Vertices][4*12:], bsptest.Pack(mgl32.Vec3{0.01, -128.02, 0.01}))
	if loose := looseEdges(built(t, file.Bytes(), nil)); loose > 0 {
		t.Errorf("%d edges have no twin", loose)
	}
}

func TestFacesKeepTheirAreaAndSide(t *testing.T) {
	inEveryFormat(t, bsptest.Room(128), func(t *testing.T, m *mesh.Mesh) {
		areas := [2]float64{}
		for face := range m.Faces {
			facing := wide(m.Level.Faces[face].Plane.Normal)
			if isCurved(m, face) {
				facing[2] = 1
			}
			for tri := range trianglesOf(m, face) {
				areas[m.Faces[face].Model] += tri.area().Dot(facing)
				if tri.area().Dot(wide(tri[0].Normal)) <= 0 {
					t.Fatalf("face %d is wound against its normal", face)
				}
			}
		}
		if math.Abs(areas[0]-(2*256*256+4*256*128)) > 0.1 || areas[1] != 2*64*64+4*32*64 {
			t.Errorf("the room and the door have areas %v", areas)
		}
		if want := (world.Box{Mins: bsptest.DoorReach.Mul(-1), Maxs: mgl32.Vec3{16, 32, -32}}); m.Faces[doorFace].Bounds != want {
			t.Errorf("the door's underside is at %v", m.Faces[doorFace].Bounds)
		}
	})
}

func TestPatchesAndDisplacementsBulge(t *testing.T) {
	scene := bsptest.Room(128)
	for _, file := range []*bsptest.File{scene.Quake3(), scene.Source(bsptest.SourceOptions{Version: 20, Displaced: true})} {
		m := built(t, file.Bytes(), nil)
		if top := m.Faces[bsptest.PatchFace].Bounds.Maxs[2]; !isCurved(m, bsptest.PatchFace) || top != bsptest.Bulge {
			t.Errorf("%s: it rises to %v", m.Level.Format, top)
		}
		leaf, listed := m.Level.Leaves[m.Level.LeafAt(mgl32.Vec3{64, 64, 32})], false
		for _, face := range m.Level.LeafFaces[leaf.Faces.First:][:leaf.Faces.Count] {
			listed = listed || face == bsptest.PatchFace
		}
		if !listed {
			t.Errorf("%s: the leaf above does not name it", m.Level.Format)
		}
		for _, v := range verticesOf(m, bsptest.PatchFace) {
			if m.Level.Family == world.Source && (v.Color[3] == 255) != (v.Position == mgl32.Vec3{64, 64, bsptest.Bulge}) {
				t.Errorf("the blend weight at %v is %d", v.Position, v.Color[3])
			}
		}
	}
}

func checkLight(t *testing.T, scene *bsptest.Scene, m *mesh.Mesh) {
	t.Helper()
	for face := range m.Faces {
		for _, v := range verticesOf(m, face) {
			if isCurved(m, face) {
				v.Position[2] = 0
			}
			want := scene.Light(v.Position)
			if m.Level.Family == world.Quake1 {
				want = mgl32.Vec3{want[0], want[0], want[0]}
			}
			if got := lightOf(m, face, &v, 0); face != bsptest.SkyFace && got.Sub(want).Len() > 2 {
				t.Fatalf("face %d at %v has light %v, want %v", face, v.Position, got, want)
			}
		}
	}
}

func TestEveryVertexFindsItsOwnLight(t *testing.T) {
	scene := bsptest.Room(128)
	inEveryFormat(t, scene, func(t *testing.T, m *mesh.Mesh) {
		checkLight(t, scene, m)
		if m.Faces[bsptest.SkyFace].Page != mesh.NoPage || len(m.Pages) != 1 || m.Pages[0].Layers[2] != nil {
			t.Errorf("the sky is on page %d of %d", m.Faces[bsptest.SkyFace].Page, len(m.Pages))
		}
		if m.Level.Family == world.Quake3 {
			return // it has no light styles
		}
		styles, glow := m.Faces[0].Styles, lightOf(m, 0, &verticesOf(m, 0)[0], 1)
		if styles != [4]uint8{0, bsptest.Switched, mesh.NoStyle, mesh.NoStyle} || mgl32.Abs(glow[0]-bsptest.Glow) > 1 {
			t.Errorf("face 0 has styles %v and second light %v", styles, glow)
		}
	})
}

func TestBrightTexturesAreNotBleached(t *testing.T) {
	scene := bsptest.Room(128)
	scene.Faces[doorFace].Styles, scene.Faces[wallFace].Styles = nil, nil
	m := built(t, scene.Quake3().Bytes(), fstest.MapFS{"textures/floor.png": grey(4, 60), "textures/wall.png": grey(4, 200), "textures/door.png": grey(4, 60)})
	for face, want := range map[int]mesh.Flags{0: mesh.Brightened, wallFace + 1: 0, wallFace: mesh.VertexLit, doorFace: mesh.VertexLit | mesh.Brightened} {
		if got := materialOf(m, face).Flags; got != want {
			t.Errorf("face %d has flags %b, want %b", face, got, want)
		}
	}
	checkLight(t, scene, m)
}

func TestLightmapsHaveABorderOfTheirOwnEdge(t *testing.T) {
	m := built(t, bsptest.Room(128).Quake2(false).Bytes(), nil)
	picture, r := m.Pages[0].Layers[0], m.Faces[1].Light
	if r.Size() != image.Pt(11, 11) {
		t.Fatalf("nine luxels a side take %v", r.Size())
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			inX, inY := min(max(x, r.Min.X+1), r.Max.X-2), min(max(y, r.Min.Y+1), r.Max.Y-2)
			if picture.At(x, y) != picture.At(inX, inY) {
				t.Fatalf("luxel %d,%d is not the same as %d,%d", x, y, inX, inY)
			}
		}
	}
}

func TestAnUnlitLevelHasNoPages(t *testing.T) {
	scene := bsptest.Room(128)
	scene.Unlit = true
	inEveryFormat(t, scene, func(t *testing.T, m *mesh.Mesh) {
		doubled := materialOf(m, 0).Flags == mesh.Brightened
		if len(m.Pages) > 0 || m.Faces[0].Page != mesh.NoPage || doubled != (m.Level.Family == world.Quake2) {
			t.Errorf("%d pages, and flags %b", len(m.Pages), materialOf(m, 0).Flags)
		}
	})
}

func TestAFaceWithoutLightIsAsInItsGame(t *testing.T) {
	scene := bsptest.Room(128)
	scene.Faces[1].Styles, scene.Faces[2].Styles = nil, []uint8{}
	isBlack := func(m *mesh.Mesh, face int) bool {
		return m.Faces[face].Page != mesh.NoPage && lightOf(m, face, &verticesOf(m, face)[0], 0) == mgl32.Vec3{}
	}
	if m := built(t, scene.Quake2(false).Bytes(), nil); m.Faces[1].Page != mesh.NoPage || !isBlack(m, 2) {
		t.Error("in Quake 2, a face without an offset is fully bright and one without styles is black")
	}
	if m := built(t, scene.Quake1(false).Bytes(), nil); !isBlack(m, 1) {
		t.Error("in Quake, a face without an offset is black")
	}
}

func TestHugeFacesAndOffsets(t *testing.T) {
	scene := bsptest.Room(2560)
	scene.Faces[0].Flags, scene.Faces[0].Shift = uint32(world.SurfaceWarp), 1e6
	scene.Faces[1].Shift = 1<<23 + 16
	m := built(t, scene.Quake2(false).Bytes(), fstest.MapFS{"textures/floor.png": grey(96, 50)})
	for _, v := range verticesOf(m, 0) {
		if v.UV != v.Position.Vec2().Mul(1.0/64) || m.Faces[0].Page != mesh.NoPage {
			t.Errorf("the water at %v has UV %v", v.Position, v.UV)
		}
	}
	for _, v := range verticesOf(m, 1) {
		want := (float64(v.Position[0]) + 1<<23 + 16) / 96
		if drift := math.Remainder(float64(v.UV[0])-want, 1); math.Abs(drift) > 1e-4 {
			t.Errorf("the floor at %v has UV %v", v.Position, v.UV)
		}
		if got := lightOf(m, 1, &v, 0); got.Sub(scene.Light(v.Position)).Len() > 2 {
			t.Errorf("the floor at %v has light %v", v.Position, got)
		}
	}
}

func TestMoreTexinfosThanIdAllowed(t *testing.T) {
	const recordSize, faceSize, last = 76, 20, 40000
	file := bsptest.Room(128).Quake2(false)
	texinfo := &file.Lumps[bsptest.Texinfo]
	texinfo.Put(make([]byte, last*recordSize-len(*texinfo)), (*texinfo)[:recordSize])
	copy(file.Lumps[bsptest.Faces][faceSize+10:], bsptest.Pack(uint16(last)))
	if m := built(t, file.Bytes(), nil); m.Level.Faces[1].Surface != last || materialOf(m, 1) != materialOf(m, 0) {
		t.Errorf("face 1 has surface %d and material %+v", m.Level.Faces[1].Surface, materialOf(m, 1))
	}
}

func TestTheSameMapGivesTheSameMesh(t *testing.T) {
	for _, sample := range bsptest.Room(128).Samples() {
		one, other := built(t, sample.Data, nil), built(t, sample.Data, nil)
		other.Level = one.Level
		if !reflect.DeepEqual(one, other) {
			t.Errorf("%s: two meshes differ", sample.Name)
		}
	}
}
