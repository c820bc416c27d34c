package mesh

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
)

const (
	// seamTolerance is how near, in units, a point must be to an edge or to another
	// point to be joined to it.
	seamTolerance = 0.06
	// These bound the effort for a level whose points are packed
	// as no real one's are. Past them, cracks are left.
	maxSplits       = 1 << 20
	maxSplitsOfEdge = 1 << 10
	maxSeamWork     = 1 << 27
)

// seams finds the T-junctions of a level: points of one face that lie on an edge of
// another. Rasterizers leave gaps there unless both faces have the point.
//
// Only an edge that no neighbour runs back along can have one, and only the end of
// such an edge can be one, so most of a level is never searched.
type seams struct {
	positions []mgl32.Vec3 // of the distinct points
	models    []int32      // of each point: models move, so they share none
	corners   []int32      // the point at each corner of each face in turn
	loose     []bool       // by point: it ends an edge without a twin
	splits    map[edge][]int32

	vertices, triangles int // what the mesh will need

	sorted [3][]int32 // the loose points along each axis
	work   int
}

// edge runs from one point to another.
type edge struct{ from, to int32 }

func findSeams(b *builder) *seams {
	s := &seams{splits: make(map[edge][]int32)}
	edges := s.collect(b, b.drawn)
	open := openEdges(edges, len(s.positions))
	s.loose = make([]bool, len(s.positions))
	for _, e := range open {
		s.loose[e.from], s.loose[e.to] = true, true
	}
	s.sortLoose()
	if s.weld() {
		s.sortLoose()
	}
	for _, e := range open {
		if points := s.pointsOn(e); len(points) > 0 && len(points) <= maxSplitsOfEdge {
			s.splits[e] = points
		}
	}
	added := 0
	for _, e := range edges {
		added += len(s.between(e.from, e.to))
	}
	if added > maxSplits {
		s.splits, added = nil, 0
	}
	s.vertices, s.triangles = len(s.corners)+added, s.triangles+added
	return s
}

// takePoints returns the points at the corners of the next face.
func (s *seams) takePoints(count int) []int32 {
	points := s.corners[:count]
	s.corners = s.corners[count:]
	return points
}

// between returns the points that lie along an edge, in order.
func (s *seams) between(from, to int32) []int32 {
	if !s.loose[from] || !s.loose[to] {
		return nil
	}
	return s.splits[edge{from, to}]
}

// collect numbers the points and returns every edge.
func (s *seams) collect(b *builder, drawn []int32) []edge {
	const usualCorners = 6
	edges := make([]edge, 0, usualCorners*len(drawn))
	s.corners = make([]int32, 0, usualCorners*len(drawn))
	s.positions, s.models = make([]mgl32.Vec3, 0, 2*len(drawn)), make([]int32, 0, 2*len(drawn))
	numbers := pointTable{seams: s, slots: make([]int32, 4<<bits.Len(uint(len(drawn))))}
	var shape world.Shape
	for _, face := range drawn {
		b.shapeOf(face, &shape)
		first := len(s.corners)
		for i := range shape.Corners {
			s.corners = append(s.corners, numbers.find(shape.Corners[i].Position, b.seamGroup(face)))
		}
		points := s.corners[first:]
		for outline := range outlines(&shape) {
			previous := outline[len(outline)-1]
			for _, corner := range outline {
				edges, previous = append(edges, edge{points[previous], points[corner]}), corner
			}
			s.triangles += len(outline) - 2
		}
	}
	return edges
}

// pointTable is an open-addressed hash table of points. A map with such keys is
// several times slower, and every corner of a level passes through here.
type pointTable struct {
	*seams
	slots []int32 // a point's number plus one
}

func (t *pointTable) find(position mgl32.Vec3, model int32) int32 {
	slot := t.slot(position, model)
	if *slot != 0 {
		return *slot - 1
	}
	t.positions, t.models = append(t.positions, position), append(t.models, model)
	*slot = int32(len(t.positions))
	if 2*len(t.positions) > len(t.slots) {
		t.slots = make([]int32, 4*len(t.slots))
		for point := range t.positions {
			*t.slot(t.positions[point], t.models[point]) = int32(point + 1)
		}
	}
	return int32(len(t.positions) - 1)
}

func (t *pointTable) slot(position mgl32.Vec3, model int32) *int32 {
	hash := uint64(model)
	for _, x := range position {
		// Adding zero makes -0 hash as 0 does.
		high, low := bits.Mul64(hash^uint64(math.Float32bits(x+0))^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	for ; ; hash++ {
		slot := &t.slots[hash&uint64(len(t.slots)-1)]
		if *slot == 0 || t.positions[*slot-1] == position && t.models[*slot-1] == model {
			return slot
		}
	}
}

// openEdges returns the edges that are not run along equally often in both directions.
func openEdges(edges []edge, points int) (open []edge) {
	// Bucket each edge under its lower point, as its higher point and a direction bit.
	starts := make([]int32, points+2)
	for _, e := range edges {
		starts[min(e.from, e.to)+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	ends := make([]int32, len(edges))
	for _, e := range edges {
		low, end := e.from, e.to<<1
		if e.to < e.from {
			low, end = e.to, e.from<<1|1
		}
		ends[starts[low+1]] = end
		starts[low+1]++
	}

	for low := range int32(points) {
		bucket := ends[starts[low]:starts[low+1]]
		slices.Sort(bucket)
		for len(bucket) > 0 {
			high := bucket[0] >> 1
			var count [2]int
			for ; len(bucket) > 0 && bucket[0]>>1 == high; bucket = bucket[1:] {
				count[bucket[0]&1]++
			}
			if count[0] == count[1] || high == low {
				continue
			}
			if count[0] > 0 {
				open = append(open, edge{low, high})
			}
			if count[1] > 0 {
				open = append(open, edge{high, low})
			}
		}
	}
	return open
}

func (s *seams) sortLoose() {
	for axis := range s.sorted {
		points := s.sorted[axis][:0]
		for point, loose := range s.loose {
			if loose {
				points = append(points, int32(point))
			}
		}
		slices.SortFunc(points, func(a, b int32) int {
			return cmp.Or(int(s.models[a]-s.models[b]), cmp.Compare(s.positions[a][axis], s.positions[b][axis]), int(a-b))
		})
		s.sorted[axis] = points
	}
}

// near returns the loose points in the thinnest slab that holds an edge.
func (s *seams) near(e edge) []int32 {
	if s.work > maxSeamWork {
		return nil
	}
	model, fewest := s.models[e.from], s.sorted[0]
	for axis, points := range s.sorted {
		search := func(limit float32) int {
			at, _ := slices.BinarySearchFunc(points, limit, func(point int32, limit float32) int {
				if s.models[point] < model || s.models[point] == model && s.positions[point][axis] < limit {
					return -1
				}
				return 1
			})
			return at
		}
		from, to := s.positions[e.from][axis], s.positions[e.to][axis]
		if slab := points[search(min(from, to)-seamTolerance):search(max(from, to)+seamTolerance)]; len(slab) < len(fewest) {
			fewest = slab
		}
	}
	s.work += len(fewest)
	return fewest
}

// weld moves loose points that nearly coincide onto the first of them, and reports
// whether there were any.
func (s *seams) weld() bool {
	moves := make(map[int32]int32)
	for point, loose := range s.loose {
		if _, moved := moves[int32(point)]; !loose || moved {
			continue
		}
		here := precise(s.positions[point])
		for _, other := range s.near(edge{int32(point), int32(point)}) {
			if offset := precise(s.positions[other]).sub(here); int(other) > point && offset.dot(offset) < seamTolerance*seamTolerance {
				moves[other] = int32(point)
			}
		}
	}
	for point, target := range moves {
		s.positions[point] = s.positions[target]
	}
	return len(moves) > 0
}

func (s *seams) pointsOn(e edge) (points []int32) {
	start := precise(s.positions[e.from])
	direction := precise(s.positions[e.to]).sub(start)
	length := direction.length()
	direction = direction.scale(1 / length)
	distance := func(point int32) float64 { return precise(s.positions[point]).sub(start).dot(direction) }
	for _, point := range s.near(e) {
		offset := precise(s.positions[point]).sub(start)
		along := offset.dot(direction)
		if along > seamTolerance/2 && along < length-seamTolerance/2 && offset.dot(offset)-along*along < seamTolerance*seamTolerance {
			points = append(points, point)
		}
	}
	s.work += 64 * len(points) // sorting them costs more than finding them
	slices.SortStableFunc(points, func(a, b int32) int { return cmp.Compare(distance(a), distance(b)) })
	return slices.CompactFunc(points, func(a, b int32) bool { return s.positions[a] == s.positions[b] })
}
