package emitters

import "testing"

func TestTracerAgreesWithEveryTriangle(t *testing.T) {
	r := random(7)
	// Whole numbers give rays along the axes and triangles on the planes of boxes.
	within := func(size float32) vec {
		return vec{floor(size * (r.next() - 0.5)), floor(size * (r.next() - 0.5)), floor(size * (r.next() - 0.5))}
	}
	hits := 0
	for _, count := range []int{0, 1, 2, 500} {
		triangles := make([]triangle, count)
		for i := range triangles {
			triangles[i] = triangle{corner: within(200), edge1: within(80), edge2: within(80)}
		}
		tree := newTracer(triangles)
		for range 1000 {
			origin, direction, want := within(200).add(grey(0.3)), within(5), float32(100)
			for i := range triangles {
				if distance, _, _, met := triangles[i].meet(origin, direction, want); met {
					want = distance
				}
			}
			got, first := tree.trace(origin, direction, 100, false), tree.trace(origin, direction, 100, true)
			if got.distance != want || (first.triangle != nil) != (want < 100) {
				t.Fatalf("from %v along %v: %v and %v, want %v", origin, direction, got.distance, first.distance, want)
			}
			if want < 100 {
				hits++
			}
		}
	}
	if hits < 300 {
		t.Errorf("only %d rays hit", hits)
	}
}
