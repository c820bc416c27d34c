//go:build cgo

package suite

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk"
)

var (
	update = flag.Bool("update", false, "draw the references of both suites again, on a device that has every look")
	full   = flag.Bool("full", false, "also check the references of the full suite")
	// The path that auto takes on lavapipe only comes close to the others.
	drawer = flag.String("path", "batched", "the render path that draws the pictures")
)

// A reference that a change has outdated would leave every user without a score.
func TestReferences(t *testing.T) {
	device, err := vk.New(vk.Options{Size: checkSize, CacheDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = device.Close() }() // it does not validate
	for _, name := range []string{"quick", "full"} {
		if name == "full" && !*update && !*full {
			continue
		}
		s := named(t, name)
		for _, w := range s.workloads() {
			t.Run(name+"/"+w.name, func(t *testing.T) {
				stills := drawStills(t, device, &w)
				if *update {
					writeReferences(t, referencePath(name, w.name), stills)
				} else {
					checkStills(t, name, w.name, stills)
				}
			})
		}
	}
}

func drawStills(t *testing.T, device *vk.Renderer, w *workload) []bench.Still {
	b := bench.Benchmark{Renderer: device, Settings: w.settings}
	if err := b.CheckLook(t.Context()); errors.Is(err, renderer.ErrUnsupported) && !*update {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	content, err := w.load()
	if err == nil {
		err = content.resize(device, checkSize)
	}
	if err != nil {
		t.Fatal(err)
	}
	b.Workload = content.Workload
	stills, err := b.Stills(t.Context(), renderer.Path(*drawer), checkedFrames(content.Frames))
	if err != nil {
		t.Fatal(err)
	}
	if folder := os.Getenv("Q2VK_PICTURES"); folder != "" {
		for _, still := range stills {
			name := fmt.Sprintf("%s-%d.png", strings.ReplaceAll(t.Name(), "/", "-"), still.Frame)
			if err := host.WritePNG(filepath.Join(folder, name), still.Picture); err != nil {
				t.Fatal(err)
			}
		}
	}
	return stills
}

func checkStills(t *testing.T, suite, workload string, stills []bench.Still) {
	expected, err := readReferences(suite, workload)
	if err != nil {
		t.Fatal(err)
	}
	for i, still := range stills {
		check := expected[i].check(still)
		t.Logf("%.1f dB, worst patch %.1f, detail error %.2f", check.PSNR, check.Patch, check.Detail)
		if check.Fault != "" {
			t.Errorf("frame %d is %s. If it was meant to change, run `just references`", still.Frame, check.Fault)
		}
	}
}

func writeReferences(t *testing.T, path string, stills []bench.Still) {
	sheet := image.NewNRGBA(image.Rect(0, 0, picturesChecked*columns, 2*rows))
	for i, still := range stills {
		if bench.IsBlank(still.Picture) {
			t.Fatalf("frame %d is blank", still.Frame)
		}
		d := digestOf(still.Picture)
		draw.Draw(sheet, d.colors.Rect.Add(image.Pt(i*columns, 0)), d.colors, image.Point{}, draw.Src)
		draw.Draw(sheet, d.detail.Rect.Add(image.Pt(i*columns, rows)), d.detail, image.Point{}, draw.Src)
	}
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := atomicfile.Write(path, func(w io.Writer) error { return encoder.Encode(w, sheet) }); err != nil {
		t.Fatal(err)
	}
}
