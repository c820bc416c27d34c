package asset_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/q2vk/q2vk/asset"
)

func swatch(r, g, b, a uint8) *fstest.MapFile {
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	picture.SetNRGBA(0, 0, color.NRGBA{r, g, b, a})
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // fails only for an empty picture
	return &fstest.MapFile{Data: file.Bytes()}
}

// reds is the red of each map's first texel, or -1 for one that is absent.
type reds struct{ color, normal, roughness, glow, emission int }

func redsOf(t *testing.T, maps asset.MaterialMaps) reds {
	t.Helper()
	red := func(picture *image.NRGBA) int {
		if picture == nil {
			return -1
		}
		if !picture.Opaque() {
			t.Error("a map is not opaque")
		}
		return int(picture.Pix[0])
	}
	return reds{red(maps.Color), red(maps.Normal), red(maps.Roughness), red(maps.Glow), red(maps.Emission)}
}

func TestMaterialMapsFollowThePacksConventions(t *testing.T) {
	const wall, skin = "textures/e1/wall", "models/a/skin"
	plain, normal, none := swatch(10, 10, 10, 255), swatch(120, 128, 250, 0), reds{-1, -1, -1, -1, -1}
	for name, c := range map[string]struct {
		texture string
		files   fstest.MapFS
		want    reds
	}{
		"none": {wall, fstest.MapFS{wall + ".png": swatch(10, 10, 10, 90)}, none},
		"beside": {wall, fstest.MapFS{
			wall + ".png": plain, wall + "_n.png": normal, wall + "_r.png": swatch(70, 70, 70, 255), wall + "_light.png": swatch(200, 0, 0, 255),
		}, reds{-1, 120, 70, -1, 200}},
		"overrides come first": {wall, fstest.MapFS{
			wall + ".png": plain, wall + "_n.png": normal, "overrides/wall.png": swatch(33, 0, 0, 90), "overrides/wall_n.png": swatch(140, 128, 250, 255),
		}, reds{33, 140, 90, -1, -1}},
		"roughness in a skin's alpha": {skin + ".pcx", fstest.MapFS{skin + ".png": swatch(10, 0, 0, 90), skin + "_n.png": normal}, reds{10, 120, 90, -1, -1}},
		"no overrides for skins":      {skin, fstest.MapFS{skin + ".png": plain, "overrides/skin_n.png": normal}, none},
		"a wall's glow is a mask":     {wall, fstest.MapFS{wall + ".png": plain, wall + "_glow.png": swatch(255, 0, 0, 51)}, reds{-1, -1, -1, 51, -1}},
		"a skin's glow is light":      {skin, fstest.MapFS{skin + ".png": plain, skin + "_glow.png": swatch(100, 0, 0, 51)}, reds{-1, -1, -1, -1, 20}},
		"other textures are no maps":  {wall, fstest.MapFS{wall + ".png": plain, wall + "_light.png": swatch(90, 80, 70, 255), wall + "_r.png": plain}, none},
		"another wall is no map":      {wall, fstest.MapFS{wall + ".png": plain, wall + "_light.png": plain, wall + "_light.wal": plain}, none},
	} {
		library := asset.NewLibrary(c.files, asset.Options{Warn: func(message string) { t.Errorf("%s: %s", name, message) }})
		if got := redsOf(t, library.Texture(c.texture).MaterialMaps()); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestMaterialMapsBelongToTheirOwnPicture(t *testing.T) {
	base := fstest.MapFS{"textures/a.png": swatch(1, 1, 1, 255), "textures/a_n.png": swatch(128, 128, 255, 255)}
	has := func(library *asset.Library) bool { return library.Texture("textures/a").MaterialMaps().Normal != nil }
	library := asset.NewLibrary(base, asset.Options{})
	if !has(library) {
		t.Error("the map is not found")
	}
	if has(library.Over(fstest.MapFS{"textures/a.png": swatch(2, 2, 2, 255)})) {
		t.Error("a mod's picture takes the map of the one that it replaces")
	}
	if has(asset.NewLibrary(base, asset.Options{Originals: true})) {
		t.Error("the original pictures take a pack's map")
	}
}

func TestDamagedMaterialMapIsOneWarningWhenItIsNeeded(t *testing.T) {
	for _, damaged := range [][]byte{swatch(128, 128, 255, 255).Data[:40], nil, swatch(90, 60, 30, 255).Data} {
		var warnings []string
		files := fstest.MapFS{"textures/a.png": swatch(1, 1, 1, 255), "textures/a_n.png": {Data: damaged}, "textures/a_light.png": swatch(9, 9, 9, 255)}
		texture := asset.NewLibrary(files, asset.Options{Warn: func(message string) { warnings = append(warnings, message) }}).Texture("textures/a")
		if len(warnings) > 0 {
			t.Errorf("a map was read with its texture: %q", warnings)
		}
		for range 2 {
			if maps := texture.MaterialMaps(); maps.Normal != nil || maps.Emission == nil {
				t.Errorf("got %+v, want only the emission", redsOf(t, maps))
			}
		}
		if len(warnings) != 1 || !strings.Contains(warnings[0], "textures/a_n.png") {
			t.Errorf("warnings: %q", warnings)
		}
	}
}
