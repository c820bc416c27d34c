package bsp

// Extensions returns the BSPX lumps that follow a file's own, by name.
func (m *Map) Extensions(f *File) map[string][]byte {
	const entrySize = 32
	r := NewReader(f.Data)
	r.Skip((f.end + 3) &^ 3)
	if string(r.Bytes(4)) != "BSPX" {
		return nil
	}
	count := int(r.Uint32())
	if count < 0 || count > min(r.Len()/entrySize, 256) {
		m.Warnf("ignoring the BSPX lumps: their directory is cut short or too long")
		return nil
	}
	lumps := make(map[string][]byte)
	for range count {
		name, span := r.Name(24), r.Span()
		if !span.Within(len(f.Data)) {
			m.Warnf("ignoring the BSPX lump %q: it lies outside the file", name)
			continue
		}
		lumps[name] = Slice(f.Data, span)
	}
	return lumps
}

// ReadLight completes the lightmaps of a Quake 1 or 2 map whose polygons have been
// checked, and reads its light grid. Offsets in the file are multiplied by scale to
// give bytes of m.Light. It reports whether the lightmaps were decoupled from the
// textures.
func (m *Map) ReadLight(extensions map[string][]byte, scale int32) (decoupled bool) {
	if len(m.Light) == 0 {
		return false
	}
	decoupled = m.readDecoupled(extensions["DECOUPLED_LM"])
	for i := range m.Faces {
		light := &m.Faces[i].Light
		if light.Offset > 0 {
			light.Offset = int32(min(int64(light.Offset)*int64(scale), int64(len(m.Light))))
		}
	}
	if !decoupled {
		m.SizeLightmaps()
	}
	if lump := extensions["LIGHTGRID_OCTREE"]; lump != nil {
		var err error
		m.Grid, err = readOctree(lump)
		if err != nil {
			m.Warnf("ignoring the light grid: %v", err)
		}
	}
	return decoupled
}

func (m *Map) readDecoupled(lump []byte) bool {
	const recordSize = 40
	if lump == nil {
		return false
	}
	if len(lump) < recordSize*len(m.Faces) {
		m.Warnf("ignoring DECOUPLED_LM: it describes %d of %d faces", len(lump)/recordSize, len(m.Faces))
		return false
	}
	r := NewReader(lump)
	for i := range m.Faces {
		light := &m.Faces[i].Light
		width, height := r.Uint16(), r.Uint16()
		light.Offset, light.Projection = r.Int32(), r.Projection()
		if light.Offset >= 0 && height > 0 {
			light.SetSize(width, height)
		}
	}
	return true
}
