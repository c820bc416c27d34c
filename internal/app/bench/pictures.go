package bench

import (
	"context"
	"fmt"
	"image"
	"math"

	"golang.org/x/image/draw"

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
}

// comparePictures draws a few frames, spread over the workload, on every path.
func (b *Benchmark) comparePictures(ctx context.Context, report *Report) error {
	for i := range report.Results {
		report.Results[i].Picture = &PictureCheck{Baseline: b.Baseline, PSNR: Identical}
	}
	taken := 0
	for number := 0; number < b.Workload.Frames && taken < picturesTaken; number++ {
		scene, err := b.Workload.Frame(number)
		if err != nil {
			return err
		}
		if number < (2*taken+1)*b.Workload.Frames/(2*picturesTaken) {
			continue
		}
		taken++
		if err := b.compareFrame(scene, number, report.Results); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	for _, result := range report.Results {
		if check := result.Picture; check.Differs {
			report.warnf("%s: frame %d differs from the picture of %s (%.1f dB, where %d is the same)",
				result.Path, check.Frame, check.Baseline, check.PSNR, samePicture)
		}
	}
	return nil
}

func (b *Benchmark) compareFrame(scene *renderer.Scene, number int, results []Result) error {
	baseline, err := b.picture(b.Baseline, scene)
	if err != nil {
		return err
	}
	for i := range results {
		result, picture := &results[i], baseline
		if result.Path != b.Baseline {
			picture, err = b.picture(result.Path, scene)
			if err != nil {
				return err
			}
		}
		if psnr := PSNR(baseline, picture); psnr < result.Picture.PSNR {
			*result.Picture = PictureCheck{b.Baseline, psnr, number, psnr < samePicture}
		}
		result.pictures = append(result.pictures, shrink(picture))
	}
	return nil
}

func (b *Benchmark) picture(path renderer.Path, scene *renderer.Scene) (picture *image.NRGBA, err error) {
	err = b.use(path)
	if err == nil {
		picture, err = b.Renderer.Picture(scene)
	}
	if err != nil {
		return nil, fmt.Errorf("picture of path %s: %w", path, err)
	}
	return picture, nil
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
