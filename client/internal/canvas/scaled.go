package canvas

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
)

// Scaled is [Canvas.Centered] with a tint, and at a size that need not be whole dots.
func (c *Canvas) Scaled(middle image.Point, picture *asset.Texture, factor float32, tint color.NRGBA) {
	if picture == nil {
		return
	}
	pixels := factor * c.scale
	corner := mgl32.Vec2{float32(middle.X), float32(middle.Y)}.Mul(c.scale).
		Sub(mgl32.Vec2{float32((picture.Width + 1) / 2), float32((picture.Height + 1) / 2)}.Mul(pixels))
	c.scene.Overlay = append(c.scene.Overlay, renderer.Quad{
		Texture: picture, Min: corner, Max: corner.Add(mgl32.Vec2{float32(picture.Width), float32(picture.Height)}.Mul(pixels)),
		UVMax: mgl32.Vec2{1, 1}, Color: tint, Smooth: isReplacement(picture) || factor != 1 && pixels != float32(int(pixels)),
	})
}
