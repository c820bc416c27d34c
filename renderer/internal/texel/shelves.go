package texel

import "image"

// Shelves hands out the rectangles of an atlas, row by row.
type Shelves struct {
	Size   image.Point
	cursor image.Point
	height int // of the current row
}

// Take finds room for a rectangle.
func (s *Shelves) Take(size image.Point) (area image.Rectangle, ok bool) {
	at, height := s.cursor, s.height
	if at.X+size.X > s.Size.X {
		at, height = image.Pt(0, at.Y+height), 0
	}
	area = (image.Rectangle{Min: at, Max: at.Add(size)})
	if area.Max.X > s.Size.X || area.Max.Y > s.Size.Y {
		return image.Rectangle{}, false
	}
	s.cursor, s.height = image.Pt(area.Max.X, at.Y), max(height, size.Y)
	return area, true
}

// Bordered returns a picture's texels with its edges repeated once all round, so
// that filtering never reaches its neighbours in an atlas.
func Bordered(picture *image.NRGBA) []byte {
	size := picture.Rect.Size()
	texels := make([]byte, 0, 4*(size.X+2)*(size.Y+2))
	for y := -1; y <= size.Y; y++ {
		row := picture.Pix[min(max(y, 0), size.Y-1)*picture.Stride:][:4*size.X]
		texels = append(append(append(texels, row[:4]...), row...), row[len(row)-4:]...)
	}
	return texels
}
