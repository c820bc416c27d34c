package export

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world/export/internal/bake"
	"github.com/q2vk/q2vk/world/export/internal/parallel"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// pictures hands out images at once, and draws and encodes them later on every core.
type pictures struct {
	jobs    []pictureJob
	made    map[pictureKey]*scene.Image
	missing []string
}

type pictureJob struct {
	image *scene.Image
	draw  func(*bake.Painter) *image.NRGBA
}

type pictureKey struct {
	source *image.NRGBA   // every stand-in has the same one
	packed *asset.Texture // in place of a source
	tone   bake.Tone
	kind   string // of a derived picture
}

func (p *pictures) add(name string, clamp bool, draw func(*bake.Painter) *image.NRGBA) *scene.Image {
	img := &scene.Image{Name: name, Clamp: clamp}
	p.jobs = append(p.jobs, pictureJob{img, draw})
	return img
}

func (p *pictures) texture(t *asset.Texture, tone bake.Tone) *scene.Image {
	p.note(t)
	name := pictureName(t)
	if t.Missing {
		name = "missing"
	}
	key := pictureKey{source: t.Image, tone: tone}
	if t.Image == nil {
		key.packed = t
	}
	return p.once(key, name, func(*bake.Painter) *image.NRGBA { return tone.Apply(t.Unpacked()) })
}

func (p *pictures) once(key pictureKey, name string, draw func(*bake.Painter) *image.NRGBA) *scene.Image {
	if p.made == nil {
		p.made = map[pictureKey]*scene.Image{}
	}
	if p.made[key] == nil {
		p.made[key] = p.add(name, false, draw)
	}
	return p.made[key]
}

// note records that the scene shows a texture.
func (p *pictures) note(t *asset.Texture) {
	if t != nil && t.Missing {
		p.missing = append(p.missing, t.Name)
	}
}

func pictureName(t *asset.Texture) string {
	return stem(strings.TrimPrefix(strings.TrimPrefix(t.Name, "textures/"), "materials/"))
}

func (p *pictures) encode(ctx context.Context, atlas *bake.Atlas) error {
	errs := make([]error, len(p.jobs))
	err := parallel.Each(ctx, len(p.jobs), func() func(int) {
		painter := bake.NewPainter(atlas)
		encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(encoderMemory)}
		var encoded bytes.Buffer
		return func(i int) {
			encoded.Reset()
			errs[i] = encoder.Encode(&encoded, p.jobs[i].draw(painter))
			p.jobs[i].image.PNG = bytes.Clone(encoded.Bytes())
		}
	})
	return errors.Join(append(errs, err)...)
}

// encoderMemory keeps one worker's compressor from picture to picture.
type encoderMemory struct{ buffer *png.EncoderBuffer }

func (m *encoderMemory) Get() *png.EncoderBuffer  { return m.buffer }
func (m *encoderMemory) Put(b *png.EncoderBuffer) { m.buffer = b }
