// Package paint draws the menus' boxes, pictures and text into a scene's overlay.
// Lengths are in units, of which a screen has at least 640x480. Edges and letters
// land on whole pixels, and letters are rasterised at the size they are shown in.
package paint

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
)

// Screen relates units to the pixels of a picture.
type Screen struct {
	Size image.Point // in units
	Unit float32     // in pixels
}

// NewScreen gives a small picture 640x480 units, and a larger one 800x600 or more.
func NewScreen(pixels image.Point) Screen {
	width, height := float32(pixels.X), float32(pixels.Y)
	unit := max(min(width/640, height/480, 1), min(width/800, height/600))
	// In steps, so that dragging a window's edge does not make a font for every size.
	steps := float32(16)
	if unit > 2 {
		steps = 4
	}
	s := Screen{Unit: max(float32(int(unit*steps))/steps, 1.0/16)}
	s.Size = s.At(width, height)
	s.Size = image.Pt(max(s.Size.X, 640), max(s.Size.Y, 480))
	return s
}

// At returns the unit that holds a pixel.
func (s Screen) At(x, y float32) image.Point { return image.Pt(int(x/s.Unit), int(y/s.Unit)) }

// Bounds covers the whole picture, with any part of a unit at its edges.
func (s Screen) Bounds() image.Rectangle { return image.Rectangle{Max: s.Size.Add(image.Pt(1, 1))} }

func (s Screen) pixels(units int) float32 {
	return float32(math.Round(float64(units) * float64(s.Unit)))
}

func (s Screen) corner(at image.Point) mgl32.Vec2 { return mgl32.Vec2{s.pixels(at.X), s.pixels(at.Y)} }

// White leaves a picture's colours as they are.
var White = color.NRGBA{255, 255, 255, 255}

// Painter adds quads to frames. It keeps the fonts that it has made.
type Painter struct {
	Screen
	scene      *renderer.Scene
	fonts      fonts
	ramp, spot *asset.Texture
}

// Begin directs drawing to a scene.
func (p *Painter) Begin(scene *renderer.Scene, screen Screen) { p.scene, p.Screen = scene, screen }

func (p *Painter) add(quad renderer.Quad) { p.scene.Overlay = append(p.scene.Overlay, quad) }

// Fill paints a box.
func (p *Painter) Fill(box image.Rectangle, paint color.NRGBA) {
	if !box.Empty() {
		p.add(renderer.Quad{Min: p.corner(box.Min), Max: p.corner(box.Max), Color: paint})
	}
}

// FillAround paints all of a box but a hole in it.
func (p *Painter) FillAround(box, hole image.Rectangle, paint color.NRGBA) {
	p.Fill(image.Rect(box.Min.X, box.Min.Y, box.Max.X, hole.Min.Y), paint)
	p.Fill(image.Rect(box.Min.X, hole.Max.Y, box.Max.X, box.Max.Y), paint)
	p.Fill(image.Rect(box.Min.X, hole.Min.Y, hole.Min.X, hole.Max.Y), paint)
	p.Fill(image.Rect(hole.Max.X, hole.Min.Y, box.Max.X, hole.Max.Y), paint)
}

// Outline draws a thin line just inside a box.
func (p *Painter) Outline(box image.Rectangle, paint color.NRGBA) {
	p.FillAround(box, box.Inset(1), paint)
}

// Fade paints a box with a colour that thins to nothing at its right edge.
func (p *Painter) Fade(box image.Rectangle, paint color.NRGBA) {
	if p.ramp == nil {
		ramp := image.NewNRGBA(image.Rect(0, 0, 256, 1))
		for x := range 256 {
			ramp.SetNRGBA(x, 0, softWhite(float64(x)/255))
		}
		p.ramp = asset.NewTexture("menu fade", ramp)
	}
	p.Stretch(box, p.ramp, paint)
}

// Glow paints a soft round light that fills a box.
func (p *Painter) Glow(box image.Rectangle, paint color.NRGBA) {
	const side = 128
	if p.spot == nil {
		spot := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			distance := math.Hypot(float64(2*(i%side)+1-side), float64(2*(i/side)+1-side)) / side
			spot.SetNRGBA(i%side, i/side, softWhite(distance))
		}
		p.spot = asset.NewTexture("menu glow", spot)
	}
	p.Stretch(box, p.spot, paint)
}

// softWhite eases from opaque at 0 to clear at 1.
func softWhite(distance float64) color.NRGBA {
	return color.NRGBA{255, 255, 255, uint8(127.75 + 127.5*math.Cos(min(distance, 1)*math.Pi))}
}

// Stretch fills a box with a tinted picture.
func (p *Painter) Stretch(box image.Rectangle, picture *asset.Texture, tint color.NRGBA) {
	p.add(renderer.Quad{Texture: picture, Min: p.corner(box.Min), Max: p.corner(box.Max), UVMax: mgl32.Vec2{1, 1}, Color: tint, Smooth: true})
}

// Fit returns the largest box with a picture's shape at the top of another.
func Fit(box image.Rectangle, picture *asset.Texture) image.Rectangle {
	width := min(box.Dx(), box.Dy()*picture.Width/picture.Height)
	return image.Rect(0, 0, width, width*picture.Height/picture.Width).Add(box.Min).Add(image.Pt((box.Dx()-width)/2, 0))
}

// PixelArt centres a picture in a box, with each of its dots a whole number of pixels.
// Nil draws nothing.
func (p *Painter) PixelArt(box image.Rectangle, picture *asset.Texture) {
	if picture == nil {
		return
	}
	corner, room := p.corner(box.Min), p.corner(box.Max).Sub(p.corner(box.Min))
	size := mgl32.Vec2{float32(picture.Width), float32(picture.Height)}
	scale := min(room[0]/size[0], room[1]/size[1])
	smooth := scale < 1 || picture.Image.Rect.Dx() != picture.Width
	if !smooth {
		scale = float32(int(scale))
	}
	size = size.Mul(scale)
	corner = corner.Add(mgl32.Vec2{float32(int(room[0]-size[0]) / 2), float32(int(room[1]-size[1]) / 2)})
	p.add(renderer.Quad{Texture: picture, Min: corner, Max: corner.Add(size), UVMax: mgl32.Vec2{1, 1}, Color: White, Smooth: smooth})
}
