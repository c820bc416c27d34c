// Package bake multiplies a level's textures by its light, into atlases that any
// viewer can show as they are.
package bake

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/mesh"
)

// Lightmaps holds a mesh's pages side by side, their layers added up.
type Lightmaps struct {
	Image   *image.NRGBA // nil when the mesh has no pages
	page    image.Point
	columns int
}

// NewLightmaps adds up each face's layers at the given brightness of each style.
func NewLightmaps(m *mesh.Mesh, styles *[256]float32) *Lightmaps {
	if len(m.Pages) == 0 {
		return &Lightmaps{}
	}
	l := &Lightmaps{page: m.Pages[0].Layers[0].Rect.Size(), columns: int(math.Ceil(math.Sqrt(float64(len(m.Pages)))))}
	rows := (len(m.Pages) + l.columns - 1) / l.columns
	l.Image = image.NewNRGBA(image.Rect(0, 0, l.columns*l.page.X, rows*l.page.Y))
	draw.Draw((*image.RGBA)(l.Image), l.Image.Rect, image.Black, image.Point{}, draw.Src)
	for i := range m.Faces {
		if face := &m.Faces[i]; face.Page != mesh.NoPage {
			l.addUp(face, &m.Pages[face.Page], styles)
		}
	}
	return l
}

func (l *Lightmaps) addUp(face *mesh.Face, page *mesh.Page, styles *[256]float32) {
	corner := l.corner(face.Page)
	for y := face.Light.Min.Y; y < face.Light.Max.Y; y++ {
		for x := face.Light.Min.X; x < face.Light.Max.X; x++ {
			var sum mgl32.Vec3
			for layer, style := range face.Styles {
				if style == mesh.NoStyle {
					break
				}
				luxel := page.Layers[layer].RGBAAt(x, y)
				sum = sum.Add(mgl32.Vec3{float32(luxel.R), float32(luxel.G), float32(luxel.B)}.Mul(styles[style]))
			}
			// Light that is too bright keeps its hue, as in the game.
			sum = sum.Mul(255 / max(sum[0], sum[1], sum[2], 255))
			out := l.Image.Pix[l.Image.PixOffset(corner.X+x, corner.Y+y):]
			out[0], out[1], out[2] = byte(sum[0]+0.5), byte(sum[1]+0.5), byte(sum[2]+0.5)
		}
	}
}

// brightness returns the mean of a face's luxels.
func (l *Lightmaps) brightness(face *mesh.Face) float32 {
	own, sum := l.Rectangle(face), 0
	for y := own.Min.Y; y < own.Max.Y; y++ {
		for _, channel := range l.Image.Pix[l.Image.PixOffset(own.Min.X, y):][:4*own.Dx()] {
			sum += int(channel)
		}
	}
	return float32(sum) / float32(own.Dx()*own.Dy())
}

// Rectangle returns where in Image a face's luxels are.
func (l *Lightmaps) Rectangle(face *mesh.Face) image.Rectangle {
	return face.Light.Add(l.corner(face.Page))
}

func (l *Lightmaps) corner(page int32) image.Point {
	return image.Pt(int(page)%l.columns*l.page.X, int(page)/l.columns*l.page.Y)
}

// luxel returns where in Image a vertex of a face lies, in pixels.
func (l *Lightmaps) luxel(face *mesh.Face, v *mesh.Vertex) point {
	corner := l.corner(face.Page)
	return point{
		float64(corner.X) + float64(v.LightUV[0])*float64(l.page.X),
		float64(corner.Y) + float64(v.LightUV[1])*float64(l.page.Y),
	}
}

// UV returns where in Image a vertex of a face lies, from 0 to 1.
func (l *Lightmaps) UV(face *mesh.Face, v *mesh.Vertex) mgl32.Vec2 {
	return l.luxel(face, v).within(l.Image.Rect.Size())
}
