//go:build cgo

package vk

import (
	"image"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world/mesh"
)

// The atlas holds each face's light styles already summed, so a pixel costs one fetch
// however many styles light it.

// uploadLightmap makes the atlas with every style at its normal level.
func (l *level) uploadLightmap() {
	size := pageSize(l.mesh)
	l.lightmap = l.scope.NewImage(gpu.ImageInfo{
		Size: size, Layers: len(l.mesh.Pages), Format: textureFormat,
		Usage: vulkan.ImageUsageSampledBit | vulkan.ImageUsageTransferDstBit | l.kind.lightmapUsage,
	})
	byPage := make([][]*mesh.Face, l.lightmap.Layers)
	for i := range l.mesh.Faces {
		if face := &l.mesh.Faces[i]; face.Page != mesh.NoPage {
			byPage[face.Page] = append(byPage[face.Page], face)
		}
	}
	mixer, page := look.NewMixer(l.mesh, l.look), image.NewRGBA(image.Rectangle{Max: size})
	for layer, faces := range byPage {
		for _, face := range faces {
			mixer.Mix(face, page.Pix[page.PixOffset(face.Light.Min.X, face.Light.Min.Y):], page.Stride)
		}
		l.device.WriteImage(l.lightmap, 0, layer, page.Rect, page.Pix)
	}
}

func pageSize(m *mesh.Mesh) image.Point {
	for _, page := range m.Pages {
		if first := page.Layers[0]; first != nil {
			return first.Rect.Size()
		}
	}
	return image.Pt(1, 1)
}

// refreshLightmap sends the atlas new light for those of some faces whose styles have changed.
func (l *level) refreshLightmap(f *frame, mixer *look.Mixer, lists ...[]item) {
	mixer.SetStyles(&f.scene.Styles)
	first := len(f.regions)
	for _, items := range lists {
		for _, it := range items {
			if face := &l.mesh.Faces[it.face]; mixer.Changed(it.face) {
				texels, at := f.reserveBytes(4 * face.Light.Dx() * face.Light.Dy())
				mixer.Mix(face, texels, 4*face.Light.Dx())
				f.regions = append(f.regions, gpu.NewRegion(4*int(at), 0, int(face.Page), face.Light))
			}
		}
	}
	f.copyTo(l.lightmap, first)
}
