package asset_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/bmp"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/asset/internal/sample"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
)

// library returns a library over game directories, and the warnings that it gives.
func library(options asset.Options, dirs ...map[string][]byte) (*asset.Library, *[]string) {
	var layers []fs.FS
	for _, dir := range dirs {
		layer := fstest.MapFS{}
		for name, data := range dir {
			layer[name] = &fstest.MapFile{Data: data}
		}
		layers = append(layers, layer)
	}
	warnings := new([]string)
	options.Warn = func(message string) { *warnings = append(*warnings, message) }
	return asset.NewLibrary(asset.Stack(layers...), options), warnings
}

func pngOf(side int) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func walOf(side int) []byte { return sample.WAL(side, side, make([]byte, side*side)) }

func TestReplacements(t *testing.T) {
	type dir = map[string][]byte
	both := dir{"a.wal": walOf(2), "a.png": pngOf(8)}
	for name, c := range map[string]struct {
		dirs           []dir
		ask            string
		originals      bool
		pixels, layout int
	}{
		"keeps the original's size": {[]dir{both}, "a", false, 8, 2},
		"asked for by old name":     {[]dir{both}, "A.WAL", false, 8, 2},
		"originals":                 {[]dir{both}, "a", true, 2, 2},
		"originals, asked for":      {[]dir{both}, "a.png", true, 8, 2},
		"originals, but none":       {[]dir{{"a.png": pngOf(8)}}, "a.wal", true, 8, 8},
		"from a higher directory":   {[]dir{{"a.png": pngOf(8)}, {"a.wal": walOf(2)}}, "a", false, 8, 2},
		"not from a lower one":      {[]dir{{"a.wal": walOf(4)}, both}, "a", false, 4, 4},
		"a dot in the name":         {[]dir{{"a.1.wal": walOf(2), "a.wal": walOf(4)}}, "a.1", false, 2, 2},
		"PNG named as TGA":          {[]dir{{"a.tga": pngOf(8)}}, "a", false, 8, 8},
	} {
		l, warnings := library(asset.Options{Originals: c.originals}, c.dirs...)
		if got := l.Texture(c.ask); got.Image.Rect.Dx() != c.pixels || got.Width != c.layout || len(*warnings) > 0 {
			t.Errorf("%s: %d pixels laid out as %d, want %d as %d; warned %q", name, got.Image.Rect.Dx(), got.Width, c.pixels, c.layout, *warnings)
		}
	}
}

func TestLooseReplacementBeatsPakButIgnoresBuiltInSize(t *testing.T) {
	root := tree(t, map[string][]byte{"pak0.pak": sample.Pak("a.wal", string(walOf(2))), "a.png": pngOf(8), "b.png": pngOf(8)})
	l := asset.NewLibrary(open(t, asset.SearchPath{Dirs: []string{root}, Fallback: fstest.MapFS{"b.wal": {Data: walOf(2)}}}), asset.Options{})
	if a, b := l.Texture("a"), l.Texture("b"); a.Image.Rect.Dx() != 8 || a.Width != 2 || b.Width != 8 {
		t.Errorf("a has %d pixels laid out as %d; b is laid out as %d", a.Image.Rect.Dx(), a.Width, b.Width)
	}
}

func TestOriginalsSparesTheFallback(t *testing.T) {
	files := open(t, asset.SearchPath{Fallback: fstest.MapFS{"a.wal": {Data: walOf(2)}, "a.png": {Data: pngOf(8)}}})
	if a := asset.NewLibrary(files, asset.Options{Originals: true}).Texture("a.wal"); a.Image.Rect.Dx() != 8 || a.Width != 2 {
		t.Errorf("%d pixels laid out as %d", a.Image.Rect.Dx(), a.Width)
	}
}

func TestFaultsWarnOnce(t *testing.T) {
	l, warnings := library(asset.Options{}, map[string][]byte{
		"bad.wal": {1}, "spare.png": []byte("\x89PNG"), "spare.wal": walOf(2), "bad.md2": []byte("IDP2"), "bad.wav": []byte("RIFF"),
	})
	if _, err := l.FindTexture("gone"); !errors.Is(err, fs.ErrNotExist) || len(*warnings) > 0 {
		t.Errorf("FindTexture gave %v and warned %q", err, *warnings)
	}
	for _, spell := range []func(string) string{strings.ToLower, strings.ToUpper} {
		if !l.Texture(spell("gone")).Missing || !l.Texture(spell("bad")).Missing || l.Texture(spell("spare")).Missing {
			t.Error("the wrong textures are stand-ins")
		}
		_, err := l.Model(spell("bad.md2"))
		sample.WantError(t, err, "bad.md2: it is too short")
		_, err = l.Sound(spell("bad.wav"))
		sample.WantError(t, err, "bad.wav: it has no WAVE header")
		if _, err := l.Sound(spell("gone.wav")); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v", err)
		}
	}
	want := []string{"missing texture gone", "bad.wal: ", "spare.png: ", "bad.md2: ", "bad.wav: ", "missing sound gone.wav"}
	if !slices.EqualFunc(*warnings, want, strings.HasPrefix) {
		t.Errorf("warned %q, want %q", *warnings, want)
	}
}

func TestLoadsOnceAndThenAllocatesNothing(t *testing.T) {
	l, _ := library(asset.Options{}, map[string][]byte{"a.wal": walOf(2), "a.md2": sample.MD2()})
	var textures [8]*asset.Texture
	var askers sync.WaitGroup
	for i := range textures {
		askers.Go(func() { textures[i] = l.Texture([]string{"a", "A", "./a"}[i%3]) })
	}
	askers.Wait()
	if len(slices.Compact(textures[:])) != 1 {
		t.Error("one name gave several textures")
	}
	if allocations := allocs.Count(10, func() {
		l.Texture("A")
		l.Texture("gone")
		_, _ = l.Model("a.md2")
		_, _ = l.Sound("gone.wav")
	}); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestPalettes(t *testing.T) {
	pcx := func(palette []byte, pix ...byte) []byte {
		return sample.Fields(sample.PCX(len(pix), 1, 1, len(pix), pix), palette)
	}
	var draft []byte
	for i := range 256 {
		c := asset.PaletteColor(uint8(i))
		draft = append(draft, c.R, c.G, c.B)
	}
	early := sample.Patch(sample.Greys(), 765, draft[765:])
	draft[3*200] = 1
	game, grey := asset.PaletteColor(200), color.NRGBA{200, 200, 200, 255}
	for name, c := range map[string]struct {
		files    map[string][]byte
		want     color.NRGBA
		hasAlpha bool
	}{
		"built in":          {map[string][]byte{"a.wal": sample.WAL(2, 1, []byte{200, 255})}, game, true},
		"the game's own":    {map[string][]byte{"a.wal": sample.WAL(1, 1, []byte{200}), "pics/colormap.pcx": pcx(sample.Greys(), 0)}, grey, false},
		"none in the file":  {map[string][]byte{"a.pcx": pcx(nil, 200, 255)}, game, true},
		"a draft":           {map[string][]byte{"a.pcx": pcx(draft, 200)}, game, false},
		"an early draft":    {map[string][]byte{"a.pcx": pcx(early, 200, 255)}, game, true},
		"the picture's own": {map[string][]byte{"a.pcx": pcx(sample.Greys(), 200, 255)}, grey, false},
	} {
		l, _ := library(asset.Options{}, c.files)
		if got := l.Texture("a"); got.Image.NRGBAAt(0, 0) != c.want || got.HasAlpha != c.hasAlpha {
			t.Errorf("%s: got %v with alpha %v, want %v", name, got.Image.NRGBAAt(0, 0), got.HasAlpha, c.want)
		}
	}
}

func standardPictures(t testing.TB, want color.NRGBA) (files [][]byte) {
	bounds := image.Rect(0, 0, 3, 2)
	for _, img := range []draw.Image{image.NewNRGBA(bounds), image.NewRGBA64(bounds), image.NewPaletted(bounds, color.Palette{color.Black, want})} {
		draw.Draw(img, bounds, image.NewUniform(want), image.Point{}, draw.Src)
		var p, j, b bytes.Buffer
		if err := errors.Join(png.Encode(&p, img), jpeg.Encode(&j, img, &jpeg.Options{Quality: 100}), bmp.Encode(&b, img)); err != nil {
			t.Fatal(err)
		}
		files = append(files, p.Bytes(), j.Bytes(), b.Bytes())
	}
	return files
}

func TestStandardFormats(t *testing.T) {
	want := color.NRGBA{200, 100, 50, 255}
	for i, file := range standardPictures(t, want) {
		got, err := asset.DecodeTexture("picture", file)
		if err != nil {
			t.Fatal(err)
		}
		near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
		if c := got.Image.NRGBAAt(2, 1); !near(c.R, want.R) || !near(c.G, want.G) || !near(c.B, want.B) || got.HasAlpha {
			t.Errorf("picture %d is %v", i, c)
		}
	}
}

func FuzzDecodeTexture(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) {
		got, err := asset.DecodeTexture("picture", data)
		if err != nil {
			sample.WantError(t, err, "picture: ")
		} else if got.Width < 1 || len(got.Image.Pix) != 4*got.Width*got.Height {
			t.Fatalf("%d bytes for %dx%d", len(got.Image.Pix), got.Width, got.Height)
		}
	}, standardPictures(f, color.NRGBA{1, 2, 3, 255})[6:]...)
}

func TestACutPictureSaysSo(t *testing.T) {
	_, err := asset.DecodeTexture("wall.png", pngOf(8)[:20])
	sample.WantError(t, err, "wall.png: it is cut short")
}

func TestSkinPaths(t *testing.T) {
	for _, name := range []string{
		"models/box/my skin.pcx", `MODELS\box\My Skin.pcx`, "../box/my skin.pcx", "my skin.bmp", ".my skin",
		`C:\Quake2\baseq2\models\box\my skin.pcx`, `d:my skin.psd`, "../../../art/my skin.pcx ",
	} {
		l, warnings := library(asset.Options{}, map[string][]byte{"models/box/tris.md2": sample.MD2(name), "models/box/my skin.png": pngOf(8)})
		if model, err := l.Model("models/box/tris.md2"); err != nil || model.Meshes[0].Skins[0].Missing || len(*warnings) > 0 {
			t.Errorf("%q is not found: %v %q", name, err, *warnings)
		}
	}
}

func TestModelWithoutSkins(t *testing.T) {
	l, warnings := library(asset.Options{}, map[string][]byte{"a/tris.md2": sample.MD2(), "b/tris.md2": sample.MD2(), "b/skin.png": pngOf(8)})
	a, errA := l.Model("a/tris.md2")
	b, errB := l.Model("b/tris.md2")
	if errA != nil || errB != nil || !a.Meshes[0].Skins[0].Missing || b.Meshes[0].Skins[0].Missing || len(*warnings) > 0 {
		t.Fatal(errA, errB, *warnings)
	}
	if want := (asset.Frame{Name: "rise2", Mins: mgl32.Vec3{0, 0, 5}, Maxs: mgl32.Vec3{10, 10, 5}}); a.Frames[1] != want {
		t.Errorf("got %v, want %v", a.Frames[1], want)
	}
}

func TestWrongNormalsAreMended(t *testing.T) {
	l, _ := library(asset.Options{})
	const sideways = 52
	file := sample.MD2()
	for _, vertices := range []int{152, 208} {
		for i := range 4 {
			file[vertices+4*i+3] = sideways
		}
	}
	model, err := l.DecodeModel("flat.md2", file)
	if err != nil {
		t.Fatal(err)
	}
	if normals := slices.Compact(model.Meshes[0].Normals); !slices.Equal(normals, []mgl32.Vec3{{0, 0, 1}}) {
		t.Errorf("got %v", normals)
	}
}

func TestMD3NamedMD2WearsItsSkinFiles(t *testing.T) {
	l, _ := library(asset.Options{}, map[string][]byte{
		"m/head.md2": sample.MD3("m/own.tga", "face", "hat"), "m/own.png": pngOf(1), "m/plain.png": pngOf(2), "m/blue.png": pngOf(3),
		"m/head_blue.skin": []byte("face,m/blue.tga\nhat,m/blue.tga"), "m/head_default.skin": []byte("face,m/plain.tga"),
		"m/upper_default.skin": []byte("face,m/blue.tga"),
	})
	model, err := l.Model("m/head.md2")
	if err != nil {
		t.Fatal(err)
	}
	var sizes []int
	for _, mesh := range model.Meshes {
		for _, skin := range mesh.Skins {
			sizes = append(sizes, skin.Width)
		}
	}
	if want := []int{2, 3, 1, 3}; !slices.Equal(sizes, want) {
		t.Errorf("the skins have the sizes %v, want %v", sizes, want)
	}
}

func TestSprite(t *testing.T) {
	l, _ := library(asset.Options{}, map[string][]byte{"sprites/s.sp2": sample.SP2("sprites/s_0.pcx"), "sprites/s_0.png": pngOf(8)})
	model, err := l.Model("sprites/s.sp2")
	want := asset.SpriteFrame{Texture: l.Texture("sprites/s_0.pcx"), Size: mgl32.Vec2{16, 8}, Origin: mgl32.Vec2{4, 2}}
	if err != nil || model.Sprite[0] != want || want.Texture.Missing {
		t.Errorf("got %v, %v", model, err)
	}
}

func TestTheTransparentIndexMakesNoHoleInASkin(t *testing.T) {
	picture := sample.PCX(2, 1, 1, 2, []byte{0, 255})
	l, _ := library(asset.Options{}, map[string][]byte{"models/skin.pcx": picture, "pics/icon.pcx": picture})
	if l.Texture("models/skin.pcx").HasAlpha || !l.Texture("pics/icon.pcx").HasAlpha {
		t.Error("only the icon should have a hole")
	}
}
