package soft

import "slices"

// nearest is a row of the picture, divided among the polygons that are nearest in it. It takes
// them in any order, and crossing each other, so it serves maps whose tree does not sort their faces.
type nearest []segment

// segment starts where the one before it ends.
type segment struct {
	end          int32
	polygon      int32   // in the band's list, or noPolygon
	depth, slope float64 // at column 0, and for each column
}

const noPolygon = -1

// A polygon must be this much nearer to replace another, so the first of two in one plane stays.
const depthMargin = 1e-5

func (n *nearest) reset(width int) {
	*n = append((*n)[:0], segment{end: int32(width), polygon: noPolygon})
}

// insert adds the columns of a segment, from one on, in which it is nearest. The search for that
// column starts at a hint, and the hint for the next row is returned.
func (n *nearest) insert(s segment, from int32, hint int) int {
	row := *n
	i := min(hint, len(row)-1)
	for i > 0 && row[i-1].end > from {
		i--
	}
	for row[i].end <= from {
		i++
	}
	hint = i
	depth, slope := s.depth*(1-depthMargin), s.slope*(1-depthMargin)
	for ; from < s.end; i++ {
		old := &row[i]
		to := min(old.end, s.end)
		lead, gain := depth-old.depth, slope-old.slope
		nearerFirst, nearerLast := lead+gain*float64(from) > 0, lead+gain*float64(to-1) > 0
		if nearerFirst || nearerLast {
			won := interval{from, to}
			if !nearerFirst {
				won.from = min(max(int32(-lead/gain)+1, from), to-1)
			} else if !nearerLast {
				won.to = min(max(int32(-lead/gain)+1, from+1), to)
			}
			i = n.replace(i, won, s)
			row = *n
		}
		from = to
	}
	return hint
}

// replace gives some columns of one segment to another, and returns the index of the last part.
func (n *nearest) replace(i int, columns interval, s segment) int {
	row := *n
	old, start := row[i], int32(0)
	if i > 0 {
		start = row[i-1].end
	}
	s.end = columns.to
	switch {
	case columns.from > start:
		row[i].end = columns.from
		i++
		row = insertAt(row, i, s)
	case i > 0 && row[i-1].polygon == s.polygon:
		row[i-1].end = s.end
		if s.end < old.end {
			return i
		}
		*n = slices.Delete(row, i, i+1)
		return i - 1
	default:
		row[i] = s
	}
	if s.end < old.end {
		i++
		row = insertAt(row, i, old)
	}
	*n = row
	return i
}

// insertAt is faster than slices.Insert, which guards against overlap.
func insertAt(row nearest, i int, s segment) nearest {
	row = append(row, s)
	copy(row[i+1:], row[i:])
	row[i] = s
	return row
}
