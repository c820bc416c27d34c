package cull

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
	"github.com/q2vk/q2vk/world/mesh"
)

func arena(t *testing.T) *mesh.Mesh {
	t.Helper()
	level, err := world.Load(builtin.FS(), "maps/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	m, err := mesh.Build(level, asset.NewLibrary(builtin.FS(), asset.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func randomView(random *rand.Rand, level *world.Level) *View {
	bounds := level.Models[0].Bounds
	for {
		var eye mgl32.Vec3
		for i := range eye {
			eye[i] = bounds.Mins[i] + random.Float32()*(bounds.Maxs[i]-bounds.Mins[i])
		}
		if clusters := ClustersAt(level, eye); clusters[0] >= 0 {
			forward, right, up := exact.AngleVectors(mgl32.Vec3{random.Float32()*120 - 60, random.Float32() * 360, 0})
			return &View{Eye: eye, Clusters: clusters, Frustum: NewFrustum(eye, forward, right, up, 1, 0.75)}
		}
	}
}

// everyLeaf decides what shows the slow way, with no tree.
func everyLeaf(m *mesh.Mesh, faces []Face, view *View) (shown []int32) {
	level := m.Level
	for _, leaf := range level.Leaves {
		if !level.PVS(view.Clusters[0]).Has(leaf.Cluster) && !level.PVS(view.Clusters[1]).Has(leaf.Cluster) && leaf.Cluster >= 0 {
			continue
		}
		for _, face := range level.LeafFaces[leaf.Faces.First:][:leaf.Faces.Count] {
			if view.Frustum.HoldsBox(&faces[face].Box) && m.Faces[face].Model == 0 && m.Faces[face].Indices.Count > 0 && Height(&faces[face].Plane, &view.Eye) >= -BackSlack {
				shown = append(shown, face)
			}
		}
	}
	slices.Sort(shown)
	return slices.Compact(shown)
}

func TestTheWalkFindsWhatEveryLeafWould(t *testing.T) {
	m, random := arena(t), rand.New(rand.NewPCG(1, 2))
	faces := Faces(m)
	tree := NewTree(m, faces, func(int32) bool { return true })
	for range 200 {
		view := randomView(random, m.Level)
		if got, want := slices.Sorted(slices.Values(tree.Visible(view))), everyLeaf(m, faces, view); !slices.Equal(got, want) {
			t.Fatalf("from %v: %d faces, want %d", view.Eye, len(got), len(want))
		}
	}
}

// crosses reports whether the line from the eye to just short of a point passes through a face.
func crosses(m *mesh.Mesh, face int32, eye, point mgl32.Vec3, margin float32) bool {
	plane := &m.Level.Faces[face].Plane
	from, to := Height(plane, &eye), Height(plane, &point)
	if from < 0.01 || to > -1 {
		return false
	}
	hit, span := eye.Add(point.Sub(eye).Mul(from/(from-to))), m.Faces[face].Indices
	for triangle := range slices.Chunk(m.Indices[span.First:][:span.Count], 3) {
		inside := true
		for i, index := range triangle {
			a, b := m.Vertices[index].Position, m.Vertices[triangle[(i+1)%3]].Position
			inside = inside && b.Sub(a).Normalize().Cross(hit.Sub(a)).Dot(plane.Normal) > margin
		}
		if inside {
			return true
		}
	}
	return false
}

func TestNoFaceComesBeforeOneThatCoversIt(t *testing.T) {
	m, random, covered := arena(t), rand.New(rand.NewPCG(3, 4)), 0
	tree := NewTree(m, Faces(m), func(int32) bool { return true })
	for range 12 {
		view := randomView(random, m.Level)
		visible := tree.Visible(view)
		for i, face := range visible {
			corners := m.Indices[m.Faces[face].Indices.First:]
			middle := m.Vertices[corners[0]].Position.Add(m.Vertices[corners[1]].Position).Add(m.Vertices[corners[2]].Position).Mul(1.0 / 3)
			for j, other := range visible {
				if !crosses(m, other, view.Eye, middle, 0.5) {
					continue
				}
				covered++
				if j > i {
					t.Fatalf("from %v, face %d comes before %d, which covers it", view.Eye, face, other)
				}
			}
		}
	}
	if covered == 0 {
		t.Fatal("no face covered another")
	}
}

func TestClosedAreasAndUnkeptFacesAreLeftOut(t *testing.T) {
	m := arena(t)
	view, tree := randomView(rand.New(rand.NewPCG(5, 6)), m.Level), NewTree(m, Faces(m), func(face int32) bool { return face%2 == 0 })
	if visible := tree.Visible(view); len(visible) == 0 || slices.ContainsFunc(visible, func(face int32) bool { return face%2 == 1 }) {
		t.Errorf("kept the even faces, and got %v", visible)
	}
	view.Areas = (world.Bits{0})
	if len(tree.Visible(view)) > 0 {
		t.Error("faces show through closed areas")
	}
}

func TestCoverLeavesOutOnlyWhatNoRayReaches(t *testing.T) {
	m, random := arena(t), rand.New(rand.NewPCG(7, 8))
	tree, hidden := NewTree(m, Faces(m), func(int32) bool { return true }), 0
	tree.UseOcclusion(m)
	for range 10 {
		view := randomView(random, m.Level)
		all := slices.Clone(tree.Visible(view))
		forward, right, up := beginCover(view)
		kept := tree.Visible(view)
		hidden += len(all) - len(kept)
		for range 150 {
			x, y := (float32(random.IntN(coverSize.X))+0.5)/50-1, (float32(random.IntN(coverSize.Y))+0.5)/50-0.75
			far := view.Eye.Add(forward.Add(right.Mul(x)).Add(up.Mul(y)).Mul(8000))
			first := slices.IndexFunc(all, func(face int32) bool { return crosses(m, face, view.Eye, far, -0.01) })
			if first >= 0 && !slices.Contains(kept, all[first]) {
				t.Fatalf("from %v, face %d shows but was left out", view.Eye, all[first])
			}
		}
	}
	if hidden == 0 {
		t.Error("nothing was left out")
	}
}

func TestAProbeIsHiddenOnlyIfNoRayReachesIt(t *testing.T) {
	m, random, hidden := arena(t), rand.New(rand.NewPCG(9, 10)), 0
	tree := NewTree(m, Faces(m), func(int32) bool { return true })
	tree.UseOcclusion(m)
	for range 30 {
		view := randomView(random, m.Level)
		beginCover(view)
		for range 40 {
			if box := (Box{randomView(random, m.Level).Eye, mgl32.Vec3{16, 16, 28}}); view.Frustum.HoldsSphere(box.Center, -40) {
				view.Queries = append(view.Queries, Query{Box: box})
			}
		}
		faces := tree.Visible(view)
		for _, query := range view.Queries {
			if !query.Hidden {
				continue
			}
			hidden++
			top := query.Box.Center.Add(query.Box.Extent)
			if !slices.ContainsFunc(faces, func(face int32) bool { return crosses(m, face, view.Eye, top, -0.01) }) {
				t.Fatalf("from %v, nothing hides %v", view.Eye, top)
			}
		}
	}
	if hidden == 0 {
		t.Error("no query was hidden")
	}
}

var coverSize = image.Pt(100, 75)

// beginCover gives a view a cover, and returns its axes: the frustum's opposite sides
// differ by its right and up, and add up to its forward.
func beginCover(view *View) (forward, right, up mgl32.Vec3) {
	sides := &view.Frustum
	forward = sides[0].Normal.Add(sides[1].Normal).Normalize()
	right, up = sides[0].Normal.Sub(sides[1].Normal).Normalize(), sides[2].Normal.Sub(sides[3].Normal).Normalize()
	along := func(axis mgl32.Vec3) mgl32.Vec4 { return axis.Vec4(-axis.Dot(view.Eye)) }
	projection := mgl32.Mat4FromRows(along(right), along(up).Mul(1/0.75), mgl32.Vec4{}, along(forward))
	view.Occlusion = &Occlusion{}
	view.Occlusion.Begin(coverSize, &projection, 0.01)
	return forward, right, up
}
