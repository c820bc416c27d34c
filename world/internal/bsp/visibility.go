package bsp

import "slices"

// Visibility says which clusters can see and hear each other.
type Visibility struct {
	Clusters int
	Data     []byte
	// Seeing and Hearing hold where each cluster's row starts in Data. A cluster whose
	// start is missing or out of range sees or hears everything.
	Seeing, Hearing []int32
	Plain           bool // the rows are not run-length coded
}

// ReadVisibility decodes the lump that Quake 2 and Source share.
func (m *Map) ReadVisibility(lump []byte) {
	if len(lump) == 0 {
		return
	}
	r := NewReader(lump)
	clusters := int(r.Int32())
	if r.Short() || clusters < 0 || clusters > r.Len()/8 {
		m.Warnf("ignoring the visibility lump: its %d bytes cannot hold %d clusters", len(lump), clusters)
		return
	}
	v := Visibility{Clusters: clusters, Data: slices.Clone(lump), Seeing: make([]int32, clusters), Hearing: make([]int32, clusters)}
	for i := range clusters {
		v.Seeing[i], v.Hearing[i] = r.Int32(), r.Int32()
	}
	m.Visibility = v
}

// Expand fills row from the data at start. What the data does not cover is visible.
func (v *Visibility) Expand(row []byte, start int32) {
	var data []byte
	if start >= 0 && int(start) < len(v.Data) {
		data = v.Data[start:]
	}
	filled := 0
	if v.Plain {
		filled, data = copy(row, data), nil
	}
	for filled < len(row) && len(data) > 0 {
		switch {
		case data[0] != 0:
			row[filled] = data[0]
			filled, data = filled+1, data[1:]
		case len(data) > 1 && data[1] != 0:
			zeros := min(int(data[1]), len(row)-filled)
			clear(row[filled : filled+zeros])
			filled, data = filled+zeros, data[2:]
		default:
			data = nil
		}
	}
	for ; filled < len(row); filled++ {
		row[filled] = 0xff
	}
}
