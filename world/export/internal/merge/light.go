package merge

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/mesh"
)

// tile is the lightmap of one merged face. Until it is packed, that face's LightUV counts its pixels.
type tile struct {
	face    int
	picture *image.RGBA
}

// luxel returns where in the picture of all lightmaps a vertex lies, in pixels.
func (g *merger) luxel(face *mesh.Face, v *mesh.Vertex) point {
	uv, size := widen(g.lights.UV(face, v)), g.lights.Image.Rect.Size()
	return point{uv.x * float64(size.X), uv.y * float64(size.Y)}
}

// lastVertices returns those of the face that was added last.
func (g *merger) lastVertices() []mesh.Vertex {
	return g.out.Vertices[g.out.Faces[len(g.out.Faces)-1].Vertices.First:]
}

func (g *merger) copyLight(face *mesh.Face) {
	own, vertices := g.lights.Rectangle(face), g.lastVertices()
	for i := range vertices {
		vertices[i].LightUV = g.luxel(face, &vertices[i]).sub(cornerOf(own)).narrow()
	}
	picture := image.NewRGBA(image.Rectangle{Max: own.Size()})
	draw.Draw(picture, picture.Rect, (*image.RGBA)(g.lights.Image), own.Min, draw.Src)
	g.tiles = append(g.tiles, tile{len(g.faces) - 1, picture})
}

func cornerOf(r image.Rectangle) point { return point{float64(r.Min.X), float64(r.Min.Y)} }

// pixelsAround returns those that filtering reads for some corners.
func pixelsAround(corners []point, light *affine) image.Rectangle {
	mapped := make([]point, len(corners))
	for i, corner := range corners {
		mapped[i] = light.at(corner)
	}
	r := boundsOf(mapped...)
	return image.Rect(int(math.Floor(r.low.x-1)), int(math.Floor(r.low.y-1)), int(math.Ceil(r.high.x+1)), int(math.Ceil(r.high.y+1)))
}

// resampleLight carries one part's grid of luxels on over the rest. Each takes the light of the
// nearest part; where the grids are in line, as in the Quakes, that is a copy.
func (g *merger) resampleLight(p *polygon, corners []point) {
	const black = 1e-9 // such a face has one luxel
	grid := p.light
	if grid.density() < black {
		size := p.extent.high.sub(p.extent.low)
		grid = affine{from: p.extent.low, alongX: point{x: 1 / size.x}, alongY: point{y: 1 / size.y}}
	}
	area, toPlane := pixelsAround(corners, &grid), grid.inverse()
	picture := image.NewRGBA(image.Rectangle{Max: area.Size()})
	draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
	nearest := slices.Repeat([]float64{math.Inf(1)}, area.Dx()*area.Dy())
	for _, part := range p.parts {
		own, reach := g.lights.Rectangle(&g.source.Faces[part.face]), pixelsAround(part.corners, &grid).Intersect(area)
		for i := range reach.Dx() * reach.Dy() {
			x, y := reach.Min.X+i%reach.Dx(), reach.Min.Y+i/reach.Dx()
			at, pixel := toPlane.at(point{float64(x) + 0.5, float64(y) + 0.5}), image.Pt(x, y).Sub(area.Min)
			if distance, best := distanceTo(part.corners, at), &nearest[pixel.Y*area.Dx()+pixel.X]; distance < *best {
				*best = distance
				picture.SetRGBA(pixel.X, pixel.Y, g.filter(part.light.at(at), own))
			}
		}
	}
	for i, vertices := 0, g.lastVertices(); i < len(vertices); i++ {
		vertices[i].LightUV = grid.at(corners[i]).sub(cornerOf(area)).narrow()
	}
	g.tiles = append(g.tiles, tile{len(g.faces) - 1, picture})
}

// filter reads nothing outside a face's own luxels.
func (g *merger) filter(at point, own image.Rectangle) color.RGBA {
	x, across := math.Modf(min(max(at.x-0.5, float64(own.Min.X)), float64(own.Max.X-1)))
	y, down := math.Modf(min(max(at.y-0.5, float64(own.Min.Y)), float64(own.Max.Y-1)))
	sum := mgl32.Vec3{0.5, 0.5, 0.5}
	for corner, weight := range [4]float64{(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down} {
		luxel := g.lights.Image.NRGBAAt(int(x)+corner%2, int(y)+corner/2)
		sum = sum.Add(mgl32.Vec3{float32(luxel.R), float32(luxel.G), float32(luxel.B)}.Mul(float32(weight)))
	}
	return color.RGBA{uint8(sum[0]), uint8(sum[1]), uint8(sum[2]), 255}
}

// packLight lays the tiles on one page in rows, tallest first.
func (g *merger) packLight() {
	if len(g.tiles) == 0 {
		return
	}
	slices.SortStableFunc(g.tiles, func(a, b tile) int { return b.picture.Rect.Dy() - a.picture.Rect.Dy() })
	var size, at image.Point
	area := 0
	for _, t := range g.tiles {
		area, size.X = area+len(t.picture.Pix)/4, max(size.X, t.picture.Rect.Dx())
	}
	size.X = max(size.X, int(1.05*math.Sqrt(float64(area))))
	for _, t := range g.tiles {
		if at.X+t.picture.Rect.Dx() > size.X {
			at = image.Pt(0, size.Y)
		}
		face := &g.out.Faces[t.face]
		face.Page, face.Light, face.Styles = 0, t.picture.Rect.Add(at), [4]uint8{0, mesh.NoStyle, mesh.NoStyle, mesh.NoStyle}
		at.X, size.Y = face.Light.Max.X, max(size.Y, face.Light.Max.Y)
	}
	page := image.NewRGBA(image.Rectangle{Max: size})
	for _, t := range g.tiles {
		face := &g.out.Faces[t.face]
		draw.Draw(page, face.Light, t.picture, image.Point{}, draw.Src)
		for i := range face.Vertices.Count {
			uv := &g.out.Vertices[face.Vertices.First+i].LightUV
			*uv = mgl32.Vec2{(uv[0] + float32(face.Light.Min.X)) / float32(size.X), (uv[1] + float32(face.Light.Min.Y)) / float32(size.Y)}
		}
	}
	g.out.Pages = []mesh.Page{{Layers: [4]*image.RGBA{page}}}
}
