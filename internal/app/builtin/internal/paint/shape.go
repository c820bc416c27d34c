package paint

import "math"

// Shape gives the distance from a point to its edge, negative inside.
type Shape func(x, y float64) float64

// Point is a place on a canvas, in logical pixels from the top left.
type Point struct{ X, Y float64 }

// Length is math.Hypot without its care for overflow, which costs.
func Length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

// Disc is a filled circle.
func Disc(cx, cy, radius float64) Shape {
	return func(x, y float64) float64 { return Length(x-cx, y-cy) - radius }
}

// Plate is a rectangle whose corners are cut off by chamfer.
func Plate(left, top, right, bottom, chamfer float64) Shape {
	return func(x, y float64) float64 {
		dx, dy := max(left-x, x-right), max(top-y, y-bottom)
		return max(dx, dy, (dx+dy+chamfer)/math.Sqrt2)
	}
}

// Stroke is the trail of a round pen along some lines. A line of one point is a dot.
func Stroke(radius float64, lines ...[]Point) Shape {
	return func(x, y float64) float64 {
		nearest := math.Inf(1)
		for _, line := range lines {
			for i := range max(len(line)-1, 1) {
				a, b := line[i], line[min(i+1, len(line)-1)]
				dx, dy, px, py := b.X-a.X, b.Y-a.Y, x-a.X, y-a.Y
				t := Clamp((px*dx + py*dy) / (dx*dx + dy*dy + 1e-9))
				if squared := (px-t*dx)*(px-t*dx) + (py-t*dy)*(py-t*dy); squared < nearest {
					nearest = squared
				}
			}
		}
		return math.Sqrt(nearest) - radius
	}
}

// Convex is a filled polygon whose corners run clockwise.
func Convex(corners ...Point) Shape {
	return func(x, y float64) float64 {
		distance := math.Inf(-1)
		for i, a := range corners {
			b := corners[(i+1)%len(corners)]
			distance = max(distance, ((x-a.X)*(b.Y-a.Y)-(y-a.Y)*(b.X-a.X))/Length(b.X-a.X, b.Y-a.Y))
		}
		return distance
	}
}

// Grow moves the shape's edge outward.
func (s Shape) Grow(by float64) Shape {
	return func(x, y float64) float64 { return s(x, y) - by }
}

// Outline is a band of the given width just inside the shape's edge.
func (s Shape) Outline(width float64) Shape {
	return func(x, y float64) float64 { return math.Abs(s(x, y)+width/2) - width/2 }
}

// Moved shifts the shape.
func (s Shape) Moved(dx, dy float64) Shape {
	return func(x, y float64) float64 { return s(x-dx, y-dy) }
}

// Emblem is the citadel's mark, a four-pointed star in a ring of the given radius,
// as a distance from a point measured from its centre.
func Emblem(x, y, radius float64) float64 {
	long, short := max(math.Abs(x), math.Abs(y)), min(math.Abs(x), math.Abs(y))
	star := (long + 4*short - 1.35*radius) / 4.12
	ring := math.Abs(Length(x, y)-0.9*radius) - 0.07*radius
	return min(star, max(ring, 0.08*radius-star))
}
