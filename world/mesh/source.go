package mesh

import (
	"image"
	"image/color"
	"regexp"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/vmt"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/source"
)

// sourceMaterialReader reads each surface's VMT file.
type sourceMaterialReader struct {
	level   *world.Level
	library *asset.Library // with the map's own files on top
	files   map[string]materialFile
}

type materialFile struct {
	*vmt.Material        // nil if it could not be read
	missing       string // the file that could not
}

func newSourceMaterialReader(level *world.Level, library *asset.Library) *sourceMaterialReader {
	// If the archive is broken, its textures are reported as missing.
	if pak, err := asset.OpenZip(level.Name+".bsp", level.Embedded(source.PakName)); err == nil {
		library = library.Over(pak)
	}
	return &sourceMaterialReader{level, library, make(map[string]materialFile)}
}

func (s *sourceMaterialReader) find(image string) *asset.Texture { return findIn(s.library, image) }

func (s *sourceMaterialReader) load(name string) materialFile {
	file, known := s.files[name]
	if !known {
		file.Material, file.missing = vmt.Load(s.library.Files(), name)
		s.files[name] = file
	}
	return file
}

func vtf(name string) picture { return picture{name: vmt.Path(name, ".vtf")} }

func (s *sourceMaterialReader) lookOf(index int32) (look, bool) {
	surface := &s.level.Surfaces[index]
	if surface.Flags&world.SurfaceSky != 0 {
		return skyLook, true
	}
	if isSourceTool(surface) {
		return look{}, false
	}
	l, drawn := s.lookOfMaterial(surface.Texture)
	if file := s.load(surface.Texture); surface.Flags&world.SurfaceWarp != 0 && (file.Material == nil || file.Picture() == "") {
		// Water has no picture: it reflects, and shows the colour of its fog.
		l, drawn = look{name: l.name, blend: Translucent, alpha: 0.7, lighting: unlit, image: picture{color: fogColor(file.Material)}}, true
	}
	if surface.Flags&world.SurfaceLight != 0 {
		l.flags |= Glowing
	}
	return l, drawn
}

// compilersCopy matches the name of a material that was copied for a cube map, for a depth of
// water, or for use off terrain. All the copies look alike here.
var compilersCopy = regexp.MustCompile(`^(?:maps/[^/]+/)+(.+?)(?:(?:_-?\d+){3}|_depth_-?\d+|_wvt_patch)+$`)

func (s *sourceMaterialReader) lookOfMaterial(name string) (l look, drawn bool) {
	l.name = compilersCopy.ReplaceAllString(name, "$1")
	switch file := s.load(name); {
	case file.Material == nil:
		l.image = vtf(compilersCopy.ReplaceAllString(file.missing, "$1"))
	case file.Is("$no_draw") || file.Is("%compilenodraw"):
		return l, false
	default:
		l.describe(file.Material)
	}
	return l, true
}

func isSourceTool(surface *world.Surface) bool {
	name, isTool := strings.CutPrefix(surface.Texture, "tools/")
	return surface.Flags&undrawnFlags != 0 || isTool && !strings.Contains(name, "black") && !strings.Contains(name, "white")
}

func fogColor(material *vmt.Material) color.NRGBA {
	fog := color.NRGBA{40, 64, 64, 255}
	if material == nil {
		return fog
	}
	if rgb := material.Numbers("$fogcolor", ""); len(rgb) >= 3 {
		scale := float32(255)
		if strings.HasPrefix(material.Parameters["$fogcolor"], "{") {
			scale = 1
		}
		channel := func(i int) uint8 { return uint8(min(max(rgb[i]*scale, 0), 255)) }
		fog.R, fog.G, fog.B = channel(0), channel(1), channel(2)
	}
	return fog
}

func (l *look) describe(material *vmt.Material) {
	if name := material.Picture(); name != "" {
		l.image = vtf(name)
	}
	if name := material.Parameters["$basetexture2"]; name != "" {
		l.second = vtf(name)
	}
	if scale := material.Numbers("$basetexturetransform", "scale"); len(scale) >= 2 {
		l.scale = [2]float32(scale)
	}
	alpha := float32(1)
	if numbers := material.Numbers("$alpha", ""); len(numbers) > 0 {
		alpha = min(max(numbers[0], 0), 1)
	}
	switch {
	case material.Shader == "decalmodulate" || material.Shader == "modulate" && material.Is("$mod2x"):
		l.blend, l.alpha, l.lighting, l.image.treatment = Translucent, 1, unlit, shadeBelowGrey
	case material.Shader == "modulate":
		l.blend, l.alpha, l.lighting, l.image.treatment = Translucent, 1, unlit, shadeWhereDark
	case material.Is("$additive"):
		l.blend = Additive
	case material.Shader == "refract":
		l.blend, l.alpha = Translucent, 0.2
	case material.Is("$translucent") || alpha < 1:
		l.blend, l.alpha = Translucent, alpha
	case material.Is("$alphatest"):
		l.blend = Masked
	}
	if material.Is("$nocull") {
		l.flags |= TwoSided
	}
	if strings.HasPrefix(material.Shader, "unlit") {
		l.lighting = unlit
	}
	l.decal = material.Is("$decal")
}

func (s *sourceMaterialReader) sky() (box skyBox) {
	for i, side := range sideNames {
		name := "skybox/" + strings.ToLower(worldspawn(s.level).Get("skyname")) + side
		l := look{image: vtf(name)}
		if file := s.load(name); file.Material != nil {
			l.describe(file.Material)
		}
		texture := s.find(l.image.name)
		if texture == nil {
			box.missing = append(box.missing, "materials/"+name)
		} else if l.scale[1] == 2 {
			texture = asset.NewTexture(texture.Name, extendedDown(texture.Image))
		}
		box.sides[i] = texture
	}
	return box
}

// extendedDown doubles the height of a sky that ends at the horizon, with its last row.
func extendedDown(upper *image.NRGBA) *image.NRGBA {
	width, height := upper.Rect.Dx(), upper.Rect.Dy()
	whole := image.NewNRGBA(image.Rect(0, 0, width, 2*height))
	for y := range 2 * height {
		copy(whole.Pix[y*whole.Stride:][:4*width], upper.Pix[min(y, height-1)*upper.Stride:])
	}
	return whole
}
