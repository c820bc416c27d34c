//go:build cgo

package vk_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/mesh"
)

// onlyEffects is the enhanced look with some effects alone.
func onlyEffects(effects renderer.Effects) renderer.Settings {
	return renderer.Settings{Look: renderer.Enhanced, Disabled: ^effects}
}

// greyWall is 100 units away.
func greyWall(light uint8) testLevel {
	s := newTestLevel()
	s.light(s.wall(100, mesh.Material{Texture: stripes(grey(160))}), grey(light))
	return s
}

func middleOf(drawn *image.NRGBA) color.NRGBA { return drawn.NRGBAAt(pictureSide/2, pictureSide/2) }

func TestMarksAndPuffs(t *testing.T) {
	r := open(t, pictureSide, pictureSide, onlyEffects(renderer.EffectPuffs|renderer.EffectMarks))
	bright, dim, towardEye := greyWall(160), greyWall(40), mgl32.Vec3{-1, 0, 0}
	bare := picture(t, r, bright.Scene)
	splat := renderer.Mark{Origin: mgl32.Vec3{100, 0, 0}, Normal: towardEye, Radius: 40, Kind: renderer.SplatMark, Color: red}
	withMark := func(s testLevel, m renderer.Mark) *image.NRGBA {
		s.Marks, s.Puffs = []renderer.Mark{m}, nil
		return picture(t, r, s.Scene)
	}
	withPuff := func(p renderer.Puff) *image.NRGBA {
		bright.Marks, bright.Puffs = nil, []renderer.Puff{p}
		return picture(t, r, bright.Scene)
	}

	t.Run("a mark is lit as its wall is, within its radius", func(t *testing.T) {
		drawn := withMark(bright, splat)
		lit, shaded := middleOf(drawn), middleOf(withMark(dim, splat))
		if lit.R < 2*lit.G || shaded.R > lit.R/2 || drawn.NRGBAAt(48, 32) != bare.NRGBAAt(48, 32) {
			t.Errorf("it is %v in the light and %v in the shade, with %v beside it", lit, shaded, drawn.At(48, 32))
		}
	})
	t.Run("a mark does not float, or show through a wall", func(t *testing.T) {
		floating, behind := splat, splat
		floating.Origin[0], behind.Normal = 55, towardEye.Mul(-1)
		if !bytes.Equal(withMark(bright, floating).Pix, bare.Pix) || !bytes.Equal(withMark(bright, behind).Pix, bare.Pix) {
			t.Error("the picture changed")
		}
	})
	t.Run("a scorch glows until it is cold", func(t *testing.T) {
		scorch := splat
		scorch.Kind, scorch.Heat = renderer.ScorchMark, 1
		hot := middleOf(withMark(dim, scorch))
		scorch.Heat = 0
		if cold := middleOf(withMark(bright, scorch)); hot.R < 200 || cold.R > middleOf(bare).R/2 {
			t.Errorf("it is %v when hot and %v when cold", hot, cold)
		}
	})

	smoke := renderer.Puff{Origin: mgl32.Vec3{70, 0, 0}, Radius: 20, Color: white, Light: mgl32.Vec3{0, 0, 0.6}}
	t.Run("smoke takes the light, and fire makes its own", func(t *testing.T) {
		fire := smoke
		fire.Heat = 1
		if lit, burning := middleOf(withPuff(smoke)), middleOf(withPuff(fire)); lit.B/2 < lit.R || burning.R < 230 || burning.B >= burning.R {
			t.Errorf("smoke is %v, and fire %v", lit, burning)
		}
	})
	t.Run("smoke is hidden by a wall, and never fills the view", func(t *testing.T) {
		for _, smoke.Origin[0] = range []float32{130, 12} {
			if !bytes.Equal(withPuff(smoke).Pix, bare.Pix) {
				t.Errorf("it shows at %v", smoke.Origin)
			}
		}
	})
	t.Run("a spark is a streak", func(t *testing.T) {
		drawn := withPuff(renderer.Puff{Origin: mgl32.Vec3{64, 0, 0}, Radius: 2, Streak: mgl32.Vec3{0, -60, 0}, Color: green, Heat: 1})
		if along := drawn.NRGBAAt(40, 32); along.G < 220 || drawn.NRGBAAt(40, 36) != bare.NRGBAAt(40, 36) || drawn.NRGBAAt(24, 32) != bare.NRGBAAt(24, 32) {
			t.Errorf("it is %v along its tail, %v beside it and %v ahead", along, drawn.At(40, 36), drawn.At(24, 32))
		}
	})
	t.Run("they are not drawn when off", func(t *testing.T) {
		smoke.Origin[0] = 70
		for _, settings := range []renderer.Settings{onlyEffects(0), {Look: renderer.Modern}} {
			configure(t, r, settings)
			if !bytes.Equal(withPuff(smoke).Pix, withMark(bright, splat).Pix) {
				t.Errorf("they show in look %d", settings.Look)
			}
		}
	})
}

func TestPackGlowShowsOnlyWithMaterials(t *testing.T) {
	files := fstest.MapFS{"textures/a.png": pngFile(t, stripes(grey(100)).Image), "textures/a_light.png": pngFile(t, stripes(black, black, green, green).Image)}
	s := newTestLevel()
	s.light(s.wall(100, mesh.Material{Texture: asset.NewLibrary(files, asset.Options{}).Texture("textures/a")}), grey(30))
	r := open(t, pictureSide, pictureSide, onlyEffects(renderer.EffectMaterials))
	if drawn := picture(t, r, s.Scene); drawn.NRGBAAt(16, 32).G > 60 || drawn.NRGBAAt(48, 32).G < 220 {
		t.Errorf("the dark half is %v, and the glowing half %v", drawn.At(16, 32), drawn.At(48, 32))
	}
	configure(t, r, onlyEffects(0))
	if unlit := picture(t, r, s.Scene).NRGBAAt(48, 32); unlit.G > 60 {
		t.Errorf("without materials it is %v", unlit)
	}
}

func pngFile(t *testing.T, picture image.Image) *fstest.MapFile {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: file.Bytes()}
}
