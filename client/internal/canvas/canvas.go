// Package canvas draws text, pictures and boxes as the quads of a scene's overlay.
// It measures in dots, each a whole number of pixels, so that what was laid out for
// 320x240 stays readable and sharp at any resolution.
package canvas

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
)

// White leaves a picture's colours as they are.
var White = color.NRGBA{255, 255, 255, 255}

// Pictures finds 2D art by its name in layouts, such as "i_health".
type Pictures interface {
	// Picture returns nil when there is none.
	Picture(name string) *asset.Texture
}

// Canvas adds quads to one frame.
type Canvas struct {
	Size image.Point // in dots

	scene    *renderer.Scene
	pictures Pictures
	font     *asset.Texture
	pixels   image.Point
	scale    float32
}

// Begin directs drawing to a scene whose picture has the given size in pixels.
func (c *Canvas) Begin(scene *renderer.Scene, pixels image.Point, pictures Pictures) {
	*c = Canvas{scene: scene, pictures: pictures, font: pictures.Picture("conchars"), pixels: pixels}
	c.SetScale(0)
}

// SetScale sets the pixels in a dot. Zero picks a scale that suits the resolution,
// and no scale leaves fewer than 320x240 dots unless there are fewer pixels.
func (c *Canvas) SetScale(scale float32) {
	if !(scale > 0) {
		scale = float32(min(c.pixels.X/640, c.pixels.Y/240))
	}
	c.scale = max(min(scale, float32(c.pixels.X)/320, float32(c.pixels.Y)/240), 1)
	c.Size = c.Dot(float32(c.pixels.X), float32(c.pixels.Y))
}

// Scale is the number of pixels in a dot.
func (c *Canvas) Scale() float32 { return c.scale }

// Dot returns the dot that holds a pixel, such as the one under the pointer.
func (c *Canvas) Dot(x, y float32) image.Point {
	return image.Pt(int(x/c.scale), int(y/c.scale))
}

// Bounds covers the whole picture, with any part of a dot at its edges.
func (c *Canvas) Bounds() image.Rectangle {
	return image.Rectangle{Max: c.Size.Add(image.Pt(1, 1))}
}

// Fill paints a box.
func (c *Canvas) Fill(box image.Rectangle, paint color.NRGBA) {
	c.add(box, renderer.Quad{Color: paint})
}

// Find returns the named picture, or nil.
func (c *Canvas) Find(name string) *asset.Texture { return c.pictures.Picture(name) }

// Picture draws a picture at its own size, from its top left corner. Nil draws nothing.
func (c *Canvas) Picture(at image.Point, picture *asset.Texture) {
	if picture != nil {
		c.Stretch(image.Rect(0, 0, picture.Width, picture.Height).Add(at), picture, White)
	}
}

// Centered draws a picture with its middle on a dot. Nil draws nothing.
func (c *Canvas) Centered(middle image.Point, picture *asset.Texture) {
	if picture != nil {
		c.Picture(middle.Sub(image.Pt(picture.Width+1, picture.Height+1).Div(2)), picture)
	}
}

// Stretch fits a tinted picture to a box. Nil draws nothing.
func (c *Canvas) Stretch(box image.Rectangle, picture *asset.Texture, tint color.NRGBA) {
	if picture != nil {
		smooth := box.Dx() != picture.Width || isReplacement(picture)
		c.add(box, renderer.Quad{Texture: picture, UVMax: mgl32.Vec2{1, 1}, Color: tint, Smooth: smooth})
	}
}

func isReplacement(picture *asset.Texture) bool {
	return picture.Image != nil && picture.Image.Rect.Dx() > picture.Width
}

func (c *Canvas) add(box image.Rectangle, quad renderer.Quad) {
	if !box.Overlaps(c.Bounds()) {
		return
	}
	quad.Min = mgl32.Vec2{float32(box.Min.X) * c.scale, float32(box.Min.Y) * c.scale}
	quad.Max = mgl32.Vec2{float32(box.Max.X) * c.scale, float32(box.Max.Y) * c.scale}
	c.scene.Overlay = append(c.scene.Overlay, quad)
}
