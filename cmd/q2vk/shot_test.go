//go:build cgo

package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/test/testenv"
)

func readPicture(t *testing.T, path string) *image.NRGBA {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	decoded, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewNRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}

func (u *user) shot(args ...string) *image.NRGBA {
	u.t.Helper()
	u.succeed(append([]string{"shot", "-o", "shot.png"}, args...)...)
	return readPicture(u.t, u.path("shot.png"))
}

func colorsIn(picture *image.NRGBA) int {
	seen := map[[4]byte]bool{}
	for i := 0; i < len(picture.Pix); i += 4 {
		seen[[4]byte(picture.Pix[i:])] = true
	}
	return len(seen)
}

func TestShotFlagsChangeThePicture(t *testing.T) {
	u := newUser(t)
	// From here a door, a pool and the sky are in view.
	shot := func(flags string) *image.NRGBA {
		return u.shot(strings.Fields("--size 160x120 --pos -100,0,60 --angles 0,180,0 " + flags)...)
	}
	plain := shot("--validate")
	if size := plain.Rect.Size(); size != image.Pt(160, 120) || colorsIn(plain) < 500 {
		t.Fatalf("the picture is %v, with %d colours", size, colorsIn(plain))
	}
	for flags, same := range map[string]bool{
		"--path classic --fov 90": true, "--fov 60": false, "--time 1.3": false, "--look classic": false, "--world-only": false, "+set r_gamma 2": false,
	} {
		if psnr := bench.PSNR(plain, shot(flags)); psnr >= 45 != same {
			t.Errorf("%s: %.1f dB from the plain picture", flags, psnr)
		}
	}
}

func TestShotSamplesConverge(t *testing.T) {
	u := newUser(t)
	shot := func(samples string) *image.NRGBA {
		return u.shot("--size", "64x48", "--look", "enhanced", "--samples", samples)
	}
	many := shot("48")
	if one, some := bench.PSNR(shot("1"), many), bench.PSNR(shot("16"), many); some < one+5 || some == bench.Identical {
		t.Errorf("1 sample is %.1f dB from 48, and 16 are %.1f", one, some)
	}
}

// The renderer's tests check every reference view; this checks the way there.
func TestShotMatchesAReferenceView(t *testing.T) {
	var views []struct {
		Picture, Basedir, Map string
		Pos, Angles           [3]float64
		MinPSNR               float64 `json:"min_psnr"`
	}
	index, _ := os.ReadFile(testenv.Data(t, "views", "index.json"))
	if err := json.Unmarshal(index, &views); err != nil {
		t.Fatal(err)
	}
	view := views[len(views)-1]
	commas := func(v [3]float64) string { return fmt.Sprintf("%v,%v,%v", v[0], v[1], v[2]) }
	picture := newUser(t).shot(view.Map, "--basedir", testenv.Data(t, view.Basedir), "--pos", commas(view.Pos), "--angles", commas(view.Angles),
		"--fov", "90", "--size", "640x480", "--look", "classic", "--world-only", "--validate")
	if psnr := bench.PSNR(picture, readPicture(t, testenv.Data(t, view.Picture))); psnr < view.MinPSNR {
		t.Errorf("%s: %.1f dB, want %v", view.Picture, psnr, view.MinPSNR)
	}
}

func TestEveryQuake2MapDraws(t *testing.T) {
	maps, _ := filepath.Glob(filepath.Join(testenv.Data(t), "*", "baseq2", "maps", "*.bsp"))
	if len(maps) == 0 {
		t.Fatal("no maps were found")
	}
	u := newUser(t)
	for _, path := range maps {
		var report bench.Report
		u.readJSON(&report, "bench", path, "--size", "64x48", "--frames", "8", "--runs", "1", "--paths", "auto", "--validate")
		if result := report.Results[0]; result.Triangles.Max == 0 || result.Picture.Differs {
			t.Errorf("%s: %v triangles, and %+v", path, result.Triangles.Max, *result.Picture)
		}
	}
}

func TestShotOfADemoFollowsItsTime(t *testing.T) {
	u, demo := newUser(t), testenv.Data(t, "gym", "baseq2", "demos")
	demos, _ := filepath.Glob(filepath.Join(demo, "*.dm2"))
	early, again, late := u.shot(demos[0], "--size", "160x120", "--time", "2"), u.shot(demos[0], "--size", "160x120", "--time", "2"),
		u.shot(demos[0], "--size", "160x120", "--time", "12")
	if bench.PSNR(early, again) != bench.Identical || bench.PSNR(early, late) > 30 {
		t.Errorf("%.1f dB at the same time, and %.1f at another", bench.PSNR(early, again), bench.PSNR(early, late))
	}
}
