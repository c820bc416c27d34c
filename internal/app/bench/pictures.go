package bench

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"github.com/q2vk/q2vk/internal/app/bench/page"
	"github.com/q2vk/q2vk/renderer"
)

const (
	picturesTaken = 4
	pictureWidth  = 480 // as kept for the web page
	// samePicture is the PSNR, in decibels, from which two pictures count as the same.
	samePicture = 45
	// Identical is the PSNR given to equal pictures, since JSON has no infinity.
	Identical = 100
)

// PictureCheck is how a path's pictures compare with the baseline's.
type PictureCheck struct {
	Baseline renderer.Path `json:"baseline"`
	PSNR     float64       `json:"psnr_db"` // of the picture that differs most
	Frame    int           `json:"frame"`
	Differs  bool          `json:"differs"`
	Blank    bool          `json:"blank"` // one of the pictures is of a single colour
}

// Still is a frame that was read back.
type Still struct {
	Frame   int
	Picture *image.NRGBA
	work    renderer.Work
}

// comparePictures draws a few frames, spread over the workload, on every path.
func (b *Benchmark) comparePictures(ctx context.Context, report *Report) error {
	for i := range report.Results {
		report.Results[i].Picture = &PictureCheck{Baseline: b.Baseline, PSNR: Identical}
	}
	var frames []int
	for i := range picturesTaken {
		frames = append(frames, (2*i+1)*b.Workload.Frames/(2*picturesTaken))
	}
	err := b.Workload.visit(ctx, frames, func(number int, scene *renderer.Scene) error {
		return b.compareFrame(ctx, scene, number, report.Results)
	})
	if err != nil {
		return err
	}
	report.Warnings = append(report.Warnings, report.pictureWarnings()...)
	return nil
}

func (r *Report) pictureWarnings() (warnings []string) {
	var blank []string
	for _, result := range r.Results {
		switch check := result.Picture; {
		case check == nil:
		case check.Blank:
			blank = append(blank, string(result.Path))
		case check.Differs:
			warnings = append(warnings, fmt.Sprintf("%s: frame %d differs from the picture of %s (%.1f dB, where %d is the same)",
				result.Path, check.Frame, check.Baseline, check.PSNR, samePicture))
		}
	}
	if blank != nil {
		warnings = append(warnings, strings.Join(blank, ", ")+": a frame is blank, so the figures may be for drawing nothing")
	}
	return warnings
}

func (b *Benchmark) compareFrame(ctx context.Context, scene *renderer.Scene, number int, results []Result) error {
	baseline, err := b.still(ctx, b.Baseline, scene, number, 0)
	if err != nil {
		return err
	}
	for i := range results {
		result, check, still := &results[i], results[i].Picture, baseline
		if result.Path != b.Baseline {
			still, err = b.still(ctx, result.Path, scene, number, 0)
			if err != nil {
				return err
			}
		}
		if psnr := PSNR(baseline.Picture, still.Picture); psnr < check.PSNR {
			check.PSNR, check.Frame, check.Differs = psnr, number, psnr < samePicture
		}
		check.Blank = check.Blank || IsBlank(still.Picture)
		result.Keep(still)
	}
	return nil
}

// Stills draws some frames of the workload on a path. A look that has history gets one
// frame of it, so that its reuse is in the picture too.
func (b *Benchmark) Stills(ctx context.Context, path renderer.Path, frames []int) (stills []Still, err error) {
	err = b.Workload.visit(ctx, frames, func(number int, scene *renderer.Scene) error {
		still, err := b.still(ctx, path, scene, number, 1)
		stills = append(stills, still)
		return err
	})
	return stills, err
}

func (b *Benchmark) still(ctx context.Context, path renderer.Path, scene *renderer.Scene, number, history int) (Still, error) {
	still := Still{Frame: number}
	err := b.use(path)
	if err == nil && IsDeferred(b.Settings.Look) {
		err = b.restartHistory(ctx, scene, history)
	}
	if err == nil {
		still.Picture, err = b.Renderer.Picture(scene)
	}
	if err != nil {
		return still, fmt.Errorf("picture of path %s: %w", path, err)
	}
	still.work = usageOf(b.Renderer).Work
	return still, nil
}

// restartHistory makes the next picture depend on some frames of its own scene alone.
func (b *Benchmark) restartHistory(ctx context.Context, scene *renderer.Scene, frames int) error {
	withoutView := &renderer.Scene{Assets: scene.Assets, World: scene.World}
	for _, next := range append([]*renderer.Scene{withoutView}, slices.Repeat([]*renderer.Scene{scene}, frames)...) {
		if _, err := b.draw(ctx, next); err != nil {
			return err
		}
	}
	return nil
}

// usageOf is zero for a renderer that does not measure its usage.
func usageOf(r renderer.Renderer) renderer.Usage {
	if metered, ok := r.(interface{ Usage() renderer.Usage }); ok {
		return metered.Usage()
	}
	return renderer.Usage{}
}

// Keep adds a still to a result's pictures, and to its pipeline statistics.
func (r *Result) Keep(still Still) {
	r.pictures = append(r.pictures, page.Picture{Image: shrink(still.Picture), Caption: fmt.Sprintf("%s, frame %d", r.label(), still.Frame)})
	if still.work == (renderer.Work{}) {
		return
	}
	if r.Pipeline == nil {
		r.Pipeline = new(Pipeline)
	}
	r.Pipeline.include(still.work)
}

// IsBlank reports whether all but a few pixels of a picture have the colour of its middle.
func IsBlank(picture *image.NRGBA) bool {
	const fewest = 200 // one pixel in so many must differ
	size, others := picture.Rect.Size(), 0
	middle := [3]uint8(picture.Pix[size.Y/2*picture.Stride+size.X/2*4:])
	for y := range size.Y {
		for pixel := range slices.Chunk(picture.Pix[y*picture.Stride:][:4*size.X], 4) {
			if [3]uint8(pixel) != middle {
				others++
			}
		}
	}
	return others*fewest < size.X*size.Y
}

// PSNR is the peak signal-to-noise ratio of two pictures' colours, in decibels, up to
// [Identical]. It is zero if their sizes differ.
func PSNR(a, b *image.NRGBA) float64 {
	size := a.Rect.Size()
	if size != b.Rect.Size() {
		return 0
	}
	squares := 0
	for y := range size.Y {
		rowA, rowB := a.Pix[y*a.Stride:], b.Pix[y*b.Stride:]
		for i := range 4 * size.X {
			if difference := int(rowA[i]) - int(rowB[i]); i%4 != 3 {
				squares += difference * difference
			}
		}
	}
	if squares == 0 {
		return Identical
	}
	return min(Identical, 10*math.Log10(255*255*float64(3*size.X*size.Y)/float64(squares)))
}

func shrink(picture *image.NRGBA) *image.NRGBA {
	size := picture.Rect.Size()
	width := min(size.X, pictureWidth)
	small := image.NewNRGBA(image.Rect(0, 0, width, max(1, size.Y*width/size.X)))
	draw.BiLinear.Scale(small, small.Rect, picture, picture.Rect, draw.Src, nil)
	return small
}
