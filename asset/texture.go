package asset

import "image"

// Texture is a picture ready to draw. It is not changed once loaded, so its
// address identifies it.
type Texture struct {
	Name  string
	Image *image.NRGBA
	// Width and Height are the size that texture coordinates and HUD layouts refer
	// to. A high-resolution replacement has a larger Image.
	Width, Height int
	HasAlpha      bool // some pixel is not opaque
	Missing       bool // no file was found, and this is the stand-in
}
