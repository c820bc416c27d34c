package world_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/q2vk/q2vk/internal/testenv"
	"github.com/q2vk/q2vk/world"
)

func TestEveryRealMapLoads(t *testing.T) {
	paths, _ := filepath.Glob(testenv.Data(t) + "/*/baseq2/maps/*.bsp")
	if len(paths) == 0 {
		t.Fatal("found no maps")
	}
	for _, path := range paths {
		level, err := world.Load(os.DirFS(filepath.Dir(path)), filepath.Base(path))
		if err != nil {
			t.Error(err)
			continue
		}
		if len(level.Warnings) > 0 {
			t.Errorf("%s: %q", path, level.Warnings)
		}
		eye, _ := level.Start()
		t.Log(level.Name, int32(level.Checksum), level.Clusters, level.Areas, eye, level.Leaves[level.LeafAt(eye)].Contents, level.LightAt(eye, nil))
	}
}
