package mesh

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/testenv"
	"github.com/q2vk/q2vk/world"
)

func TestEveryRealMapMeshes(t *testing.T) {
	paths, _ := filepath.Glob(testenv.Data(t) + "/*/baseq2/maps/*.bsp")
	for _, path := range paths {
		files := os.DirFS(filepath.Dir(filepath.Dir(path)))
		level, err := world.Load(files, "maps/"+filepath.Base(path))
		if err != nil {
			t.Fatal(err)
		}
		m, err := Build(level, asset.NewLibrary(files, asset.Options{}))
		if err != nil {
			t.Fatal(err)
		}
		all := []int32{}
		nd := map[string]int{}
		var sh world.Shape
		corners := 0
		for i, f := range m.Faces {
			if f.Indices.Count > 0 {
				all = append(all, int32(i))
				level.Shape(int32(i), &sh)
				corners += len(sh.Corners)
			} else if f.Model == 0 { nd[level.Surfaces[level.Faces[i].Surface].Texture]++ }
		}
		s := &seams{}
		tb := pointTable{s, make([]int32, 16)}
		var edges []edge
		for _, f := range m.Faces {
			if f.Model != 0 { continue }
			for i := f.Indices.First; i < f.Indices.First+f.Indices.Count; i += 3 {
				for k := range int32(3) {
					edges = append(edges, edge{tb.find(m.Vertices[m.Indices[i+k]].Position, 0), tb.find(m.Vertices[m.Indices[i+(k+1)%3]].Position, 0)})
				}
			}
		}
		var size any
		if len(m.Pages) > 0 { size = m.Pages[0].Layers[0].Rect.Max }
		t.Log(level.Name, len(m.Faces), "corners", corners, len(m.Vertices), cap(m.Vertices), "tris", len(m.Indices)/3, "mats", len(m.Materials), len(m.Pages), size, "missing", len(m.MissingTextures()), "open", len(openEdges(edges, len(s.positions))), nd)
	}
}
