package texel

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/q2vk/q2vk/asset"
)

var wall = Role{Brightened: true}

func painted(width, height int, colorAt func(x, y int) color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.SetNRGBA(i%width, i/width, colorAt(i%width, i/width))
	}
	return picture
}

func shade(value uint8) color.NRGBA { return color.NRGBA{value, value, value, 255} }

// inset is 32 texels square, with a square of another colour in its middle.
func inset(side int, inner, outer color.NRGBA) *image.NRGBA {
	return painted(32, 32, func(x, y int) color.NRGBA {
		if image.Pt(x, y).In(image.Rect(16, 16, 16, 16).Inset(-side / 2)) {
			return inner
		}
		return outer
	})
}

func derived(name string, picture *image.NRGBA, role Role) *image.NRGBA {
	return NewMaterial(asset.NewTexture(name, picture), asset.MaterialMaps{}, role, 4096).Map
}

func TestBrightPartsStandOutAndPlainOnesLieFlat(t *testing.T) {
	m := derived("textures/a", inset(8, shade(90), shade(40)), wall)
	left, right, top, bottom, far := m.NRGBAAt(11, 16), m.NRGBAAt(20, 16), m.NRGBAAt(16, 11), m.NRGBAAt(16, 20), m.NRGBAAt(0, 0)
	if left.R > 100 || right.R < 156 || top.G > 100 || bottom.G < 156 {
		t.Errorf("the sides lean %d, %d, %d and %d", left.R, right.R, top.G, bottom.G)
	}
	if far.R/2 != 64 && far.R != 127 || far.G/2 != 64 && far.G != 127 {
		t.Errorf("the plain part is %v", far)
	}
}

func TestMetalIsSmootherThanRockAndDirt(t *testing.T) {
	roughness := func(name string) uint8 { return derived(name, inset(8, shade(90), shade(40)), wall).NRGBAAt(0, 0).B }
	metal, rock, dirt := roughness("textures/e1u1/metal1_1"), roughness("textures/e1u1/rocks19_1"), roughness("textures/dirt/a")
	if metal+40 > rock || rock >= dirt {
		t.Errorf("metal %d, rock %d, dirt %d", metal, rock, dirt)
	}
}

func TestOnlyLampsAndScreensGlow(t *testing.T) {
	red, dullRed, emitting := color.NRGBA{240, 10, 0, 255}, color.NRGBA{125, 12, 0, 255}, Role{Brightened: true, Emitting: true}
	for _, c := range []struct {
		name    string
		picture *image.NRGBA
		role    Role
		glows   bool
	}{
		{"lamp", inset(8, shade(220), shade(70)), emitting, true},
		{"white paint", inset(8, shade(220), shade(70)), wall, false},
		{"fill", inset(8, shade(50), shade(30)), emitting, false},
		{"diode", inset(2, red, shade(70)), wall, true},
		{"red paint", inset(16, red, shade(70)), wall, false},
		{"comp1", inset(16, dullRed, shade(30)), wall, true},
		{"wound", inset(2, dullRed, shade(30)), Role{Brightened: true, Skin: true}, false},
	} {
		m := derived(c.name, c.picture, c.role)
		if middle, corner := m.NRGBAAt(16, 16).A, m.NRGBAAt(0, 0).A; c.glows && middle < 50 || !c.glows && middle > 0 || corner > 0 {
			t.Errorf("%s glows %d in the middle and %d in the corner", c.name, middle, corner)
		}
	}
}

func TestNormalMapsAgreeWhicheverWayGreenPoints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		a, b, phase := 0.2+random.Float64(), 0.2+random.Float64(), 6*random.Float64()
		hills := func(green float64) *image.NRGBA {
			return painted(32, 32, func(x, y int) color.NRGBA {
				u, v := a*float64(x)+phase, b*float64(y)
				return color.NRGBA{uint8(128 + 60*a*math.Cos(u)*math.Sin(v)), uint8(128 + green*60*b*math.Sin(u)*math.Cos(v)), 240, 255}
			})
		}
		if greenPointsUp(hills(1)) || !greenPointsUp(hills(-1)) {
			t.Fatalf("hills of frequencies %.2f and %.2f are read upside down", a, b)
		}
	}
}

func TestPackMapsReplaceDerivedOnes(t *testing.T) {
	plain := func(side int, c color.NRGBA) *image.NRGBA {
		return painted(side, side, func(_, _ int) color.NRGBA { return c })
	}
	m := NewMaterial(asset.NewTexture("a", plain(8, shade(40))), asset.MaterialMaps{
		Color: plain(16, shade(120)), Normal: plain(32, color.NRGBA{100, 150, 240, 255}), Roughness: plain(1, shade(33)),
		Emission: inset(8, color.NRGBA{0, 200, 0, 255}, shade(0)),
	}, wall, 4096)
	if m.Albedo.Rect.Dx() != 32 || m.Albedo.NRGBAAt(0, 0) != shade(80) || m.Map.NRGBAAt(0, 0) != (color.NRGBA{100, 150, 33, 0}) {
		t.Errorf("%v, with the colour %v and the material %v", m.Albedo.Rect, m.Albedo.At(0, 0), m.Map.At(0, 0))
	}
	if m.Albedo.NRGBAAt(16, 16) != (color.NRGBA{0, 200, 0, 255}) || m.Map.NRGBAAt(16, 16).A < 128 {
		t.Errorf("the lamp has the colour %v and the material %v", m.Albedo.At(16, 16), m.Map.At(16, 16))
	}
}

func TestMaterialsOfAnySizeHaveSoundNormals(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	noise := func() *image.NRGBA {
		return painted(1+random.IntN(20), 1+random.IntN(20), func(_, _ int) color.NRGBA { return shade(uint8(random.Uint32())) })
	}
	for range 300 {
		texture, limit := asset.NewTexture("rock", noise()), 1+random.IntN(30)
		texture.Width = random.IntN(30)
		m := NewMaterial(texture, asset.MaterialMaps{Color: noise(), Roughness: noise(), Glow: noise()}, Role{Emitting: true}, limit)
		if size := m.Map.Rect.Size(); m.Albedo.Rect != m.Map.Rect || max(size.X, size.Y) > limit {
			t.Fatalf("sizes %v and %v, with a limit of %d", m.Albedo.Rect, m.Map.Rect, limit)
		}
		for i := 0; i < len(m.Map.Pix); i += 4 {
			if tilt := math.Hypot(float64(m.Map.Pix[i])-127.5, float64(m.Map.Pix[i+1])-127.5) / 127.5; tilt > 0.72 {
				t.Fatalf("a normal tilts by %.2f", tilt)
			}
		}
	}
}

func BenchmarkDeriveMaterial(b *testing.B) {
	texture := asset.NewTexture("metal", painted(128, 128, func(x, y int) color.NRGBA { return shade(uint8(x * y)) }))
	for b.Loop() {
		NewMaterial(texture, asset.MaterialMaps{}, wall, 4096)
	}
}
