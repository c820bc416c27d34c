package builtin_test

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/testenv"
)

func ExampleFS() {
	library := asset.NewLibrary(builtin.FS(), asset.Options{})
	font := library.Texture("pics/conchars.pcx")
	fmt.Println(font.Width, font.Image.Rect.Dx())
	// Output: 128 512
}

// filesEnding lists the built-in files that have one of the extensions.
func filesEnding(t testing.TB, extensions ...string) []string {
	t.Helper()
	var names []string
	err := fs.WalkDir(builtin.FS(), ".", func(name string, _ fs.DirEntry, err error) error {
		for _, extension := range extensions {
			if path.Ext(name) == extension {
				names = append(names, name)
			}
		}
		return err
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d files ending in %v: %v", len(names), extensions, err)
	}
	return names
}

// strictLibrary fails the test if a file is missing or broken.
func strictLibrary(t testing.TB, options asset.Options) *asset.Library {
	options.Warn = func(message string) { t.Error(message) }
	return asset.NewLibrary(builtin.FS(), options)
}

func TestEveryPictureDecodesAndShowsSomething(t *testing.T) {
	library := strictLibrary(t, asset.Options{Originals: true})
	for _, name := range filesEnding(t, ".png", ".pcx", ".wal") {
		pixels, visible := library.Texture(name).Image.Pix, false
		for i := 0; i < len(pixels) && !visible; i += 4 {
			visible = pixels[i+3] > 0 && max(pixels[i], pixels[i+1], pixels[i+2]) > 0
		}
		if !visible {
			t.Errorf("%s is blank", name)
		}
	}
}

func TestASkyHasASmallTGAForOtherEngines(t *testing.T) {
	const name = "env/templeup.tga"
	file, err := fs.ReadFile(builtin.FS(), name)
	if err != nil {
		t.Fatal(err)
	}
	theirs := asset.NewLibrary(fstest.MapFS{name: {Data: file}}, asset.Options{}).Texture(name)
	files, err := asset.Open(asset.SearchPath{Fallback: builtin.FS()})
	if err != nil {
		t.Fatal(err)
	}
	ours := asset.NewLibrary(files, asset.Options{Originals: true}).Texture(name)
	if theirs.Image.Rect.Dx() != 128 || ours.Image.Rect.Dx() != 512 {
		t.Errorf("they get %v, and q2vk draws %v", theirs.Image.Rect, ours.Image.Rect)
	}
}

// Yamagi's client asks for both files of each side, and skips one after a refusal.
func TestEverySideOfASkyHasASmallPCXThatIsNotDrawn(t *testing.T) {
	for _, tga := range filesEnding(t, ".tga") {
		if strings.HasPrefix(tga, "env/unit1_") { // it has id's
			continue
		}
		name := strings.TrimSuffix(tga, ".tga") + ".pcx"
		file, err := fs.ReadFile(builtin.FS(), name)
		if err != nil {
			t.Fatal(err)
		}
		if texture, err := asset.DecodeTexture(name, file); err != nil || texture.Width != 128 || len(file) > 34000 {
			t.Errorf("%s has %d bytes: %v", name, len(file), err)
		}
	}
	files, err := asset.Open(asset.SearchPath{Fallback: builtin.FS()})
	if err != nil {
		t.Fatal(err)
	}
	if side := asset.NewLibrary(files, asset.Options{Originals: true}).Texture("env/arenart.pcx").Image; side.Rect.Dx() != 512 {
		t.Errorf("q2vk draws %v", side.Rect)
	}
}

func TestFontHasEveryPrintableCharacterInBothColors(t *testing.T) {
	sheet := strictLibrary(t, asset.Options{}).Texture("pics/conchars").Image
	cell, seen := sheet.Rect.Dx()/16, map[string]int{}
	for char := range 256 {
		if char%128 < ' ' {
			continue
		}
		var pixels []byte
		for y := range cell {
			pixels = append(pixels, sheet.Pix[sheet.PixOffset(char%16*cell, char/16*cell+y):][:4*cell]...)
		}
		if other, ok := seen[string(pixels)]; ok && char != ' '+128 {
			t.Errorf("characters %d and %d look the same", other, char)
		}
		seen[string(pixels)] = char
	}
}

func TestEveryModelLoadsWithTheFramesThatTheGamePlays(t *testing.T) {
	frames := map[string]int{
		"male": 198, "standin": 198, "r_explode": 49, "explode": 5, "smoke": 4, "flash": 2,
		"v_blast": 56, "v_shotg": 40, "v_shotg2": 62, "v_machn": 50, "v_chain": 65, "v_handgr": 49,
		"v_launch": 65, "v_rocket": 55, "v_hyperb": 54, "v_rail": 62, "v_bfg": 59,
	}
	library := strictLibrary(t, asset.Options{})
	for _, name := range filesEnding(t, ".md2", ".sp2") {
		model, err := library.Model(name)
		if err != nil {
			continue // the library has reported it
		}
		folder := path.Base(path.Dir(name))
		if want, ok := frames[folder]; ok && path.Base(name) == "tris.md2" {
			delete(frames, folder)
			if len(model.Frames) != want {
				t.Errorf("%s has %d frames, want %d", name, len(model.Frames), want)
			}
		}
	}
	for folder := range frames {
		t.Errorf("no model in a folder named %s", folder)
	}
}

// A player who looks other than their box would be shot at where they cannot be hit.
func TestPlayerFillsTheBoxOfEachStance(t *testing.T) {
	model, err := strictLibrary(t, asset.Options{}).Model("players/male/tris.md2")
	if err != nil {
		t.Fatal(err)
	}
	for frame, top := range map[int]float32{0: 32, 39: 32, 135: 4, 153: 4, 177: -8, 183: -8, 189: -8, 197: -8} {
		f := model.Frames[frame]
		if math.Abs(float64(f.Mins[2]+24)) > 3 || math.Abs(float64(f.Maxs[2]-top)) > 6 {
			t.Errorf("frame %d (%s) spans heights %.1f to %.1f, want about -24 to %g", frame, f.Name, f.Mins[2], f.Maxs[2], top)
		}
	}
}

func TestEverySoundIsAudibleAndFreeOfClicks(t *testing.T) {
	library := strictLibrary(t, asset.Options{})
	for _, name := range filesEnding(t, ".wav") {
		sound, err := library.Sound(name)
		if err != nil {
			continue // the library has reported it
		}
		samples := sound.Samples
		var peak, sum, steepest float64
		for i, sample := range samples {
			peak, sum = max(peak, math.Abs(float64(sample))), sum+float64(sample)
			steepest = max(steepest, math.Abs(float64(sample)-float64(samples[max(i-1, 0)])))
		}
		if peak < 2000 || math.Abs(sum)/float64(len(samples)) > peak/20 {
			t.Errorf("%s peaks at %.0f with an offset of %.0f", name, peak, sum/float64(len(samples)))
		}
		// One that plays once ends in the silence it began with; a loop meets itself.
		if seam := math.Abs(float64(samples[0]) - float64(samples[len(samples)-1])); seam > steepest {
			t.Errorf("%s jumps by %.0f from its end to its start, and by at most %.0f within", name, seam, steepest)
		}
	}
}

func TestPicturesHaveTheOriginalsSizes(t *testing.T) {
	original := asset.NewLibrary(os.DirFS(testenv.Data(t, "demo", "baseq2")), asset.Options{})
	ours, compared := strictLibrary(t, asset.Options{}), 0
	for _, name := range filesEnding(t, ".pcx") {
		want, err := original.FindTexture(name)
		if err != nil {
			continue
		}
		compared++
		if got := ours.Texture(name); got.Width != want.Width || got.Height != want.Height {
			t.Errorf("%s is %dx%d, want %dx%d", name, got.Width, got.Height, want.Width, want.Height)
		}
	}
	if compared < 80 {
		t.Errorf("only %d pictures have the name of an original", compared)
	}
}

func TestNoBuiltInSkinIsLeftOverForTheOriginalPlayer(t *testing.T) {
	original, materialMap := testenv.Data(t, "demo", "baseq2"), regexp.MustCompile(`_(n|r|light)\.png$`)
	for _, name := range filesEnding(t, ".png") {
		// A skin's material maps are only ever used with that skin.
		if strings.HasPrefix(name, "players/") && !materialMap.MatchString(name) {
			if _, err := os.Stat(filepath.Join(original, strings.TrimSuffix(name, "png")+"pcx")); err != nil {
				t.Errorf("nothing replaces %s: %v", name, err)
			}
		}
	}
}

// BenchmarkMakeEverything makes every file once. Run it with -benchtime 1x: some
// pictures are kept after their first use.
func BenchmarkMakeEverything(b *testing.B) {
	names := filesEnding(b, ".png", ".pcx", ".wal", ".md2", ".sp2", ".wav")
	for b.Loop() {
		for _, name := range names {
			if _, err := fs.ReadFile(builtin.FS(), name); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(len(names)), "files")
}
