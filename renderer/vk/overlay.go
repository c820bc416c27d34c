//go:build cgo

package vk

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/place"
	"github.com/q2vk/q2vk/renderer/internal/texel"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

const (
	atlasSide     = 1024
	mostAtlasSide = 256 // a larger picture gets an image of its own

	overlayTraits = onScreen | translucent
)

// overlayPass draws the movie and the 2D pictures.
func overlayPass(to graph.Target) pass {
	return pass{
		Pass: graph.Pass{Name: "overlay", Target: to}, stage: renderer.PassOverlay, list: (*frame).listOverlay,
		variants: fixed(variant{program: flatProgram, traits: overlayTraits}),
	}
}

// overlay holds the 2D pictures. Small ones share an atlas, so a HUD is one draw.
type overlay struct {
	pictures map[*asset.Texture]*overlayPicture
	atlas    *overlayImage
	shelves  texel.Shelves

	movies      map[image.Point]*overlayImage // by size
	movie       *image.NRGBA
	movieSerial uint64
}

// overlayImage is an image without mipmaps.
type overlayImage struct {
	image         *gpu.Image
	sharp, smooth *gpu.Set
}

type overlayPicture struct {
	from         *overlayImage
	corner, size mgl32.Vec2 // in texture coordinates
}

func (a *assets) newOverlayImage(size image.Point) *overlayImage {
	m := newTexture(a.scope, size, 1, 1)
	return &overlayImage{m, a.layouts.textureSet(a.scope, m, a.layouts.sharp), a.layouts.textureSet(a.scope, m, a.layouts.smooth)}
}

// overlayPicture gives plain white for nil.
func (a *assets) overlayPicture(texture *asset.Texture) *overlayPicture {
	o := &a.overlay
	if p := o.pictures[texture]; p != nil {
		return p
	}
	if o.pictures == nil {
		o.pictures = map[*asset.Texture]*overlayPicture{}
	}
	source := &image.NRGBA{Pix: []uint8{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	if texture != nil {
		source = texture.Image
	}
	if size := source.Rect.Size(); max(size.X, size.Y) <= mostAtlasSide {
		o.pictures[texture] = a.addToAtlas(source)
	} else {
		base := texel.Base(source, false, a.device.Adapter.Limits.ImageSize)
		o.pictures[texture] = &overlayPicture{from: a.newOverlayImage(base.Rect.Size()), size: mgl32.Vec2{1, 1}}
		a.device.WriteImage(o.pictures[texture].from.image, 0, 0, base.Rect, base.Pix)
	}
	return o.pictures[texture]
}

func (a *assets) addToAtlas(source *image.NRGBA) *overlayPicture {
	o, border := &a.overlay, image.Pt(1, 1)
	area, ok := o.shelves.Take(source.Rect.Size().Add(border.Mul(2)))
	if !ok {
		o.shelves = texel.Shelves{Size: image.Pt(atlasSide, atlasSide)}
		o.atlas = a.newOverlayImage(o.shelves.Size)
		return a.addToAtlas(source)
	}
	a.device.WriteImage(o.atlas.image, 0, 0, area, texel.Bordered(source))
	share := func(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X) / atlasSide, float32(p.Y) / atlasSide} }
	return &overlayPicture{o.atlas, share(area.Min.Add(border)), share(source.Rect.Size())}
}

func (p *overlayPicture) within(uv mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{p.corner[0] + uv[0]*p.size[0], p.corner[1] + uv[1]*p.size[1]}
}

func (f *frame) listOverlay() {
	f.listMovie()
	var picture *overlayPicture
	for i := range f.scene.Overlay {
		q, first := &f.scene.Overlay[i], len(f.vertices)
		if i == 0 || q.Texture != f.scene.Overlay[i-1].Texture {
			picture = f.assets.overlayPicture(q.Texture)
		}
		set := picture.from.sharp
		if q.Smooth {
			set = picture.from.smooth
		}
		f.addQuad(q.Min.Vec3(0), mgl32.Vec3{q.Max[0] - q.Min[0], 0, 0}, mgl32.Vec3{0, q.Max[1] - q.Min[1], 0},
			[2]mgl32.Vec2{picture.within(q.UVMin), picture.within(q.UVMax)}, q.Color)
		f.drawFlats(first, overlayTraits, set)
	}
}

func (f *frame) listMovie() {
	movie, a := &f.scene.Movie, f.assets
	if movie.Image == nil || movie.Image.Rect.Empty() {
		return
	}
	size, first := movie.Image.Rect.Size(), len(f.vertices)
	if max(size.X, size.Y) > a.device.Adapter.Limits.ImageSize {
		return
	}
	f.addFlat(place.Movie(size, f.size))
	f.drawFlats(first, overlayTraits, f.movieImage(a, movie).smooth)
}

// movieImage returns the movie's image, and sends it the current picture if it lacks it.
func (f *frame) movieImage(a *assets, movie *renderer.Movie) *overlayImage {
	o, size := &a.overlay, movie.Image.Rect.Size()
	if o.movies == nil {
		o.movies = map[image.Point]*overlayImage{}
	}
	if o.movies[size] == nil {
		o.movies[size], o.movie = a.newOverlayImage(size), nil
	}
	if movie.Image != o.movie || movie.Serial != o.movieSerial {
		o.movie, o.movieSerial = movie.Image, movie.Serial
		texels, at := f.reserveBytes(4 * size.X * size.Y)
		for y := range size.Y {
			copy(texels[4*size.X*y:][:4*size.X], movie.Image.Pix[y*movie.Image.Stride:])
		}
		f.regions = append(f.regions, gpu.NewRegion(4*int(at), 0, 0, image.Rectangle{Max: size}))
		f.copyTo(o.movies[size].image, len(f.regions)-1)
	}
	return o.movies[size]
}
