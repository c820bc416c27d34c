package vmt

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestPatches(t *testing.T) {
	files := fstest.MapFS{
		"materials/wall.vmt": {Data: []byte(`LightmappedGeneric {
			$BaseTexture brick/wall
			$color [1 .5 0]
			$translucent 1 [$X360]
			$alphatest 0
			Proxies { $nocull 1 }
		}`)},
		"materials/maps/wall.vmt": {Data: []byte(`patch { include "materials\wall.vmt" replace { $alphatest 1 } }`)},
		"materials/loop.vmt":      {Data: []byte(`patch { include loop }`)},
	}
	m, missing := Load(files, "maps/wall")
	if m == nil {
		t.Fatalf("%s is missing", missing)
	}
	if m.Shader != "lightmappedgeneric" || m.Parameters["$basetexture"] != "brick/wall" ||
		!slices.Equal(m.Numbers("$color", ""), []float32{1, 0.5, 0}) || !m.Is("$alphatest") {
		t.Errorf("the patched material is %+v", m)
	}
	if m.Is("$translucent") || m.Is("$nocull") {
		t.Errorf("a console's or a proxy's parameter counts: %+v", m)
	}
	if m, missing := Load(files, "loop"); m != nil || missing != "loop" {
		t.Errorf("a patch of itself gives %+v, %q", m, missing)
	}
}
