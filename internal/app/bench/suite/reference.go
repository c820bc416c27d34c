package suite

import (
	"bytes"
	"embed"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"path"

	"github.com/q2vk/q2vk/internal/app/bench"
)

// A picture is reduced to cells, in which drivers' differences at edges and in filtering average out.
const (
	columns, rows = 64, 36
	cellPixels    = 10 // on a side, at checkSize
	// picturesChecked is the number of frames of each workload that have a reference.
	picturesChecked = 2
)

// checkSize is the size that references are drawn at.
var checkSize = image.Pt(columns*cellPixels, rows*cellPixels)

// tolerance is how far a picture may be from its reference: see [bench.ReferenceCheck].
type tolerance struct{ psnr, patch, detail float64 }

var (
	sameSize = tolerance{psnr: 32, patch: 16, detail: 0.20}
	// At another size dots, text and filters cover other shares of the picture, and its detail is another.
	otherSize = tolerance{psnr: 16, patch: 255, detail: math.Inf(1)}
)

// A workload's file has a column for each frame: its colours, and beneath them its detail.
//
//go:embed references
var references embed.FS

func referencePath(suite, workload string) string {
	return path.Join("references", suite, workload+".png")
}

// checkedFrames are spread evenly inside a workload.
func checkedFrames(frames int) (numbers []int) {
	for i := range picturesChecked {
		numbers = append(numbers, (i+1)*frames/(picturesChecked+1))
	}
	return numbers
}

// digest is a picture with a pixel for each cell.
type digest struct {
	colors *image.NRGBA // the mean
	detail *image.Gray  // the mean contrast between a pixel and its neighbours
}

func newDigest() digest {
	cells := image.Rect(0, 0, columns, rows)
	return digest{image.NewNRGBA(cells), image.NewGray(cells)}
}

// digestOf reduces a picture that has at least a pixel for each cell.
func digestOf(picture *image.NRGBA) digest {
	d, size := newDigest(), picture.Rect.Size()
	brightness := func(x, y int) int {
		pixel := picture.NRGBAAt(min(x, size.X-1), min(y, size.Y-1))
		return int(pixel.R) + int(pixel.G) + int(pixel.B)
	}
	for cell := range columns * rows {
		column, row := cell%columns, cell/columns
		var red, green, blue, contrast, count int
		for y := row * size.Y / rows; y < (row+1)*size.Y/rows; y++ {
			for x := column * size.X / columns; x < (column+1)*size.X/columns; x++ {
				pixel, here := picture.NRGBAAt(x, y), brightness(x, y)
				red, green, blue = red+int(pixel.R), green+int(pixel.G), blue+int(pixel.B)
				contrast += distance(here, brightness(x+1, y)) + distance(here, brightness(x, y+1))
				count++
			}
		}
		mean := func(sum int) uint8 { return uint8(min((sum+count/2)/count, 255)) }
		d.colors.SetNRGBA(column, row, color.NRGBA{mean(red), mean(green), mean(blue), 255})
		d.detail.SetGray(column, row, color.Gray{mean(contrast / 3)})
	}
	return d
}

func distance[T int | uint8](a, b T) int { return int(max(a, b) - min(a, b)) }

// check compares a frame with its reference.
func (want digest) check(still bench.Still) bench.ReferenceCheck {
	got, size := digestOf(still.Picture), still.Picture.Rect.Size()
	check := bench.ReferenceCheck{
		Frame: still.Frame, Size: bench.SizeName(size),
		PSNR: bench.PSNR(want.colors, got.colors), Patch: worstPatch(want.colors, got.colors),
	}
	allowed := otherSize
	if size == checkSize {
		allowed, check.Detail = sameSize, detailError(want.detail, got.detail)
	}
	switch {
	case bench.IsBlank(still.Picture):
		check.Fault = bench.Blank
	case check.PSNR < allowed.psnr || check.Patch > allowed.patch || check.Detail > allowed.detail:
		check.Fault = bench.Wrong
	}
	return check
}

// worstPatch is the largest mean error of a colour channel in any two by two cells.
func worstPatch(a, b *image.NRGBA) float64 {
	worst := 0
	for y := range rows - 1 {
		for x := range columns - 1 {
			for channel := range 3 {
				sum, first := 0, a.PixOffset(x, y)+channel
				for _, i := range [...]int{first, first + 4, first + a.Stride, first + a.Stride + 4} {
					sum += distance(a.Pix[i], b.Pix[i])
				}
				worst = max(worst, sum)
			}
		}
	}
	return float64(worst) / 4
}

// detailError shows a blur or noise that leaves the mean colours as they were.
func detailError(want, got *image.Gray) float64 {
	errors, total := 0, 1
	for i, detail := range want.Pix {
		errors, total = errors+distance(detail, got.Pix[i]), total+int(detail)
	}
	return float64(errors) / float64(total)
}

func readReferences(suite, workload string) ([]digest, error) {
	name := referencePath(suite, workload)
	content, err := references.ReadFile(name)
	if err != nil {
		return nil, err
	}
	sheet, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	digests := make([]digest, picturesChecked)
	for i := range digests {
		d := newDigest()
		draw.Draw(d.colors, d.colors.Rect, sheet, image.Pt(i*columns, 0), draw.Src)
		draw.Draw(d.detail, d.detail.Rect, sheet, image.Pt(i*columns, rows), draw.Src)
		digests[i] = d
	}
	return digests, nil
}
