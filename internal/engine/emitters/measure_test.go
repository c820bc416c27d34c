package emitters

import (
	"flag"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

var measured = flag.String("maps", "", "patterns, parted by commas, of the files that TestMeasure scores")

func buildMesh(tb testing.TB, files fs.FS, name string) *mesh.Mesh {
	tb.Helper()
	level, err := world.Load(files, name)
	if err != nil {
		tb.Fatal(err)
	}
	m, err := mesh.Build(level, asset.NewLibrary(files, asset.Options{}))
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func arenaMesh(tb testing.TB) *mesh.Mesh { return buildMesh(tb, builtin.FS(), "maps/arena.bsp") }

func fileMesh(tb testing.TB, path string) *mesh.Mesh {
	folder, name := filepath.Dir(path), filepath.Base(path)
	if filepath.Base(folder) == "maps" {
		folder, name = filepath.Dir(folder), "maps/"+name
	}
	return buildMesh(tb, os.DirFS(folder), name)
}

// score compares traced light with the lightmap.
type score struct{ psnr, ratio float64 }

// measure scores a lighting at random places, spread by area, that the fit did not use.
// It leaves out emitting faces, whose own glow is not meant to be traced.
func measure(m *mesh.Mesh, l *Lighting) (without, with score) {
	const places, shadows, bounces = 1500, 64, 48
	s := newScene(m)
	var area, passed float32
	for _, at := range s.sites {
		area += at.area
	}
	var squares, sums [2]float64
	var baked, count float64
	var list []Candidate
	seed := random(1 << 40)
	for i, at := range s.sites {
		before := passed
		passed += at.area * places / area
		if int(before) == int(passed) || m.Faces[at.face].Page == mesh.NoPage || s.material(at.face).Flags&mesh.Glowing != 0 {
			continue
		}
		at.place = s.outline(at.face).sample(int(seed.next()*997), 997)
		light := s.shade(l, at, seed+random(i), shadows, bounces, &list)
		if !light.open {
			continue
		}
		traced := light.direct.add(light.bounce)
		for n, total := range []vec{traced, traced.add(filtered(l.Residual[m.Faces[at.face].Page], at.u, at.v))} {
			miss := total.limited(l.Ceiling).sub(light.baked)
			squares[n] += float64(miss.mul(miss).mean())
			sums[n] += float64(total.limited(l.Ceiling).mean())
		}
		baked, count = baked+float64(light.baked.mean()), count+1
	}
	return score{-10 * math.Log10(squares[0]/count), sums[0] / baked}, score{-10 * math.Log10(squares[1]/count), sums[1] / baked}
}

// savePictures puts the first page beside its residual and directions, if Q2VK_PICTURES names a folder.
func savePictures(t *testing.T, name string, m *mesh.Mesh, l *Lighting) {
	folder := os.Getenv("Q2VK_PICTURES")
	if folder == "" {
		return
	}
	size := m.Pages[0].Layers[0].Rect
	sheet := image.NewRGBA(image.Rect(0, 0, 3*size.Dx(), size.Dy()))
	for i, picture := range []*image.RGBA{m.Pages[0].Layers[0], l.Residual[0], l.Directions[0]} {
		draw.Draw(sheet, size.Add(image.Pt(i*size.Dx(), 0)), picture, image.Point{}, draw.Src)
	}
	for i := 3; i < len(sheet.Pix); i += 4 {
		sheet.Pix[i] = 255
	}
	var file strings.Builder
	if err := png.Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, name+".png"), []byte(file.String()), 0o644); err != nil {
		t.Fatal(err)
	}
}

// check prints a row of the table in docs/lights.md.
func check(t *testing.T, name string, m *mesh.Mesh, l *Lighting) (without, with score) {
	t.Helper()
	without, with = measure(m, l)
	if math.IsNaN(with.ratio) {
		return without, with // its lightmaps are black
	}
	t.Logf("| `%s` | %d | %.0f%% | %.1f | %.2f | %.1f | %.2f | %s",
		name, len(l.Emitters), 100*l.Explained, without.psnr, without.ratio, with.psnr, with.ratio, strings.Join(l.Warnings, "; "))
	savePictures(t, name, m, l)
	if with.ratio < 0.9 || with.ratio > 1.2 {
		t.Errorf("%s is %.2f times as bright as its lightmaps", name, with.ratio)
	}
	return without, with
}

func TestMeasure(t *testing.T) {
	if *measured == "" {
		t.Skip("no -maps")
	}
	for pattern := range strings.SplitSeq(*measured, ",") {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("no map matches %s: %v", pattern, err)
		}
		for _, path := range paths {
			if m := fileMesh(t, path); len(m.Pages) > 0 {
				check(t, strings.TrimSuffix(filepath.Base(path), ".bsp"), m, Load(m, ""))
			}
		}
	}
}

func TestDemo1IsExplained(t *testing.T) {
	m := fileMesh(t, testenv.Data(t, "demo/baseq2/maps/demo1.bsp"))
	l := Load(m, "")
	if without, with := check(t, "demo1", m, l); without.psnr < 28 || with.psnr < 32 || l.Explained < 0.8 || l.Ceiling != 196.0/255 {
		t.Errorf("%.1f and %.1f dB, %.2f explained, ceiling %.0f", without.psnr, with.psnr, l.Explained, 255*l.Ceiling)
	}
}

func BenchmarkDemo1(b *testing.B) {
	m := fileMesh(b, testenv.Data(b, "demo/baseq2/maps/demo1.bsp"))
	folder := b.TempDir()
	l := Load(m, folder)
	for name, folder := range map[string]string{"cold": "", "warm": folder} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Load(m, folder)
			}
		})
	}
	b.Run("KeyLights", func(b *testing.B) {
		eye, _ := m.Level.Start()
		styles, out := m.Level.StartStyles(), make([]KeyLight, 3)
		for b.Loop() {
			l.KeyLights(eye, &styles, out)
		}
	})
}
