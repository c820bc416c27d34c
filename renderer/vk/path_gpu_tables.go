//go:build cgo

package vk

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// everything, as a set's size, makes it hold every member; as a member, it is in every set.
const everything = ^uint32(0)

// A face of this many triangles has a draw to itself, if the device can count draws. It is an estimate
// of how many a GPU draws in the time that it takes to start a draw. Smaller faces have their indices copied.
const trianglesForOwnDraw = 128

// faceTables is the buffer that shaders/faces.glsl reads: the faces, and then the words that they refer to.
type faceTables struct {
	faces  []culledFace
	sorted int // how many of the first are for shaders/cull_faces.comp
	words  []uint32

	batches     *surfaceBatches
	draws       []faceDraw
	drawNumbers map[drawKey]uint32
	cycles      map[cycleKey]drawCycle
}

// culledFace has the layout of Face in shaders/faces.glsl.
type culledFace struct {
	plane                  world.Plane
	center                 mgl32.Vec3
	firstIndex             uint32
	extent                 mgl32.Vec3
	indexCount             uint32
	draws                  uint32
	firstPlace, placeCount uint32
	number                 uint32
}

const faceWords = int(unsafe.Sizeof(culledFace{}) / 4)

// section numbers the faces that have their own draws, in runs as long as the device can count.
type section int32

// copied is in place of a section, for the faces whose indices are copied.
const copied section = -1

type drawKey struct {
	batch   int32
	section section
}

// faceDraw is one indirect draw, with room for every face that could be in it.
type faceDraw struct {
	drawKey
	sky     bool
	room    uint32 // in indices or, if they are not copied, in faces
	indices int
}

type cycleKey struct {
	surfaceKey
	section section
}

// drawCycle is the draws that a face goes through as its texture animates.
type drawCycle struct {
	at       uint32 // in the tables
	distinct []uint32
}

// leafPlace is where a leaf is, as far as visibility goes.
type leafPlace struct{ cluster, area uint32 }

// tableSizes bounds the words of a mesh's tables and work buffer, without its indices or commands, and then those.
type tableSizes struct{ tables, work, indices, commands int }

func measureTables(m *mesh.Mesh) (s tableSizes) {
	frames := make([]int, len(m.Materials))
	for i := range frames {
		frames[i] = len(look.Animation(m.Materials, i, look.MostFrames))
		// It may be lit or not, and copied or in any section. Vulkan promises sections of 65,535.
		cycles := 2 * (2 + len(m.Faces)/0xffff)
		s.tables, s.work = s.tables+cycles*(1+frames[i]), s.work+cycles*frames[i]*wordsPerDraw
	}
	for i := range m.Faces {
		if face := &m.Faces[i]; face.Indices.Count > 0 {
			s.tables, s.work = s.tables+faceWords, s.work+ticketWords
			s.indices, s.commands = s.indices+frames[face.Material]*int(face.Indices.Count), s.commands+frames[face.Material]*commandWords
		}
	}
	for i := range m.Level.Leaves {
		s.tables += 2 * int(m.Level.Leaves[i].Faces.Count)
	}
	return s
}

func (s tableSizes) fitIndices(limits *gpu.Limits) bool {
	return 4*(max(s.tables, s.work)+s.indices) <= limits.StorageRange
}

func (s tableSizes) fit(limits *gpu.Limits) bool {
	return s.fitIndices(limits) || limits.CountedDraws > 0 && 4*max(s.tables, s.work+s.commands) <= limits.StorageRange
}

// opaqueFaces lists the world's.
func (l *level) opaqueFaces() (faces []int32) {
	for i := range l.mesh.Faces {
		if face := &l.mesh.Faces[i]; face.Model == 0 && face.Indices.Count > 0 && !l.isTranslucent(int32(i)) {
			faces = append(faces, int32(i))
		}
	}
	return faces
}

// newFaceTables takes the faces that are to be sorted into draws, and others that are drawn as meshlets.
func newFaceTables(l *level, batches *surfaceBatches, sorted, others []int32) *faceTables {
	t := &faceTables{
		faces: make([]culledFace, len(sorted)+len(others)), sorted: len(sorted),
		batches: batches, drawNumbers: map[drawKey]uint32{}, cycles: map[cycleKey]drawCycle{},
	}
	places := placesOfFaces(l.mesh.Level)
	for i, face := range slices.Concat(sorted, others) {
		shape, indices := &l.faces[face], l.mesh.Faces[face].Indices
		t.faces[i] = culledFace{
			plane: shape.Plane, center: shape.Box.Center, extent: shape.Box.Extent, firstIndex: uint32(indices.First), indexCount: uint32(indices.Count),
			firstPlace: t.end(), placeCount: uint32(len(places[face])), number: uint32(face),
		}
		for _, p := range places[face] {
			t.words = append(t.words, p.cluster, p.area)
		}
	}
	limits := &l.device.Adapter.Limits
	copies, counted := measureTables(l.mesh).fitIndices(limits), 0
	for i, face := range sorted {
		in := copied
		if limits.CountedDraws > 0 && (!copies || t.faces[i].indexCount >= 3*trianglesForOwnDraw) {
			in = section(counted / limits.CountedDraws)
			counted++
		} else {
			t.faces[i].firstIndex = t.add(l.indicesOf(face)...)
		}
		t.addToDraws(&t.faces[i], cycleKey{surfaceOf(&l.mesh.Faces[face]), in})
	}
	return t
}

// end is the size of the tables in words.
func (t *faceTables) end() uint32 { return uint32(faceWords*len(t.faces) + len(t.words)) }

// add returns where the words start.
func (t *faceTables) add(words ...uint32) uint32 {
	at := t.end()
	t.words = append(t.words, words...)
	return at
}

func (t *faceTables) addToDraws(face *culledFace, key cycleKey) {
	cycle, known := t.cycles[key]
	if !known {
		var numbers []uint32
		for _, batch := range t.batches.cycle(key.surfaceKey) {
			numbers = append(numbers, t.drawNumber(drawKey{batch, key.section}))
		}
		cycle.at = t.add(uint32(len(numbers)))
		t.add(numbers...)
		cycle.distinct = slices.Compact(slices.Sorted(slices.Values(numbers)))
		t.cycles[key] = cycle
	}
	face.draws = cycle.at
	for _, number := range cycle.distinct {
		d := &t.draws[number]
		d.indices += int(face.indexCount)
		if key.section == copied {
			d.room += face.indexCount
		} else {
			d.room++
		}
	}
}

func (t *faceTables) drawNumber(key drawKey) uint32 {
	number, known := t.drawNumbers[key]
	if !known {
		number = uint32(len(t.draws))
		t.drawNumbers[key] = number
		t.draws = append(t.draws, faceDraw{drawKey: key, sky: t.batches.materials.batches[key.batch].variant.traits.has(atInfinity)})
	}
	return number
}

// describeDraws lays out their output for shaders/cull_faces.comp, and returns the size of the work buffer in words.
func (t *faceTables) describeDraws() (descriptions []drawDescription, end int) {
	end = headWords(t.sorted, len(t.draws))
	for _, d := range t.draws {
		descriptions = append(descriptions, drawDescription{uint32(end), [4]uint32{bit(d.section != copied), bit(d.sky)}})
		if d.section == copied {
			end += int(d.room)
		} else {
			end += int(d.room) * commandWords
		}
	}
	return descriptions, end
}

// drawOrder puts the largest draws first, as they hide the most, and the sky last.
func (t *faceTables) drawOrder() []int {
	order := make([]int, len(t.draws))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(bit(t.draws[a].sky), bit(t.draws[b].sky)), cmp.Compare(t.draws[b].indices, t.draws[a].indices))
	})
	return order
}

// placesOfFaces lists the places of the world's leaves that name each face.
func placesOfFaces(level *world.Level) [][]leafPlace {
	places := make([][]leafPlace, len(level.Faces))
	for pending := []world.Child{level.Models[0].Root}; len(pending) > 0; {
		child := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if child >= 0 {
			pending = append(pending, level.Nodes[child].Children[:]...)
			continue
		}
		leaf := &level.Leaves[^child]
		here := leafPlace{uint32(leaf.Cluster), uint32(leaf.Area)}
		if leaf.Cluster < 0 || level.Clusters == 0 {
			here.cluster = everything
		}
		for _, face := range level.LeafFaces[leaf.Faces.First:][:leaf.Faces.Count] {
			if known := places[face]; len(known) == 0 || known[len(known)-1] != here {
				places[face] = append(known, here)
			}
		}
	}
	return places
}
