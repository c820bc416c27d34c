package bsp

// Corners follows each face edge to the point where it starts.
func Corners(f *File, edgeLump, faceEdgeLump Lump) []int32 {
	edges := Records(f, edgeLump, f.Size(4, 8), func(r *Reader) [2]int32 { return [2]int32{r.Index(), r.Index()} })
	corners := Records(f, faceEdgeLump, 4, (*Reader).Int32)
	for i, signed := range corners {
		edge, end := int64(signed), 0
		if edge < 0 {
			edge, end = -edge, 1
		}
		if edge >= int64(len(edges)) {
			f.Failf("face edge %d names edge %d of %d", i, edge, len(edges))
			return nil
		}
		corners[i] = edges[edge][end]
	}
	return corners
}

// QuakeFaces reads the face records that Quake 1 and 2 share. Light offsets are left
// as the file has them, and lightmaps have no size yet.
func QuakeFaces(f *File, lump Lump, planes []Plane) []Face {
	index := -1
	return Records(f, lump, f.Size(20, 28), func(r *Reader) (face Face) {
		index++
		plane, back := r.Index(), r.Index()&1 != 0
		if plane < 0 || int(plane) >= len(planes) {
			f.Failf("face %d names plane %d of %d", index, plane, len(planes))
			return face
		}
		face.Plane = planes[plane]
		if back {
			face.Plane = face.Plane.Flipped()
		}
		face.Corners = Span{r.Int32(), r.Index()}
		face.Surface = r.Index()
		face.Light.Styles, face.Light.Offset = r.Quad(), r.Int32()
		return face
	})
}
