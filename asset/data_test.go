package asset_test

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/testenv"
)

// loadAll loads the files of some kinds, and returns how many there were.
func loadAll(t testing.TB, files fs.FS, extensions ...string) (count int) {
	t.Helper()
	l := asset.NewLibrary(files, asset.Options{})
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains(extensions, path.Ext(name)) {
			return err
		}
		switch count++; path.Ext(name) {
		case ".md2", ".md3", ".sp2":
			var model *asset.Model
			if model, err = l.Model(name); err == nil && agreement(model) < 0 {
				t.Errorf("%s is inside out", name)
			}
		case ".wav", ".ogg":
			_, err = l.Sound(name)
		default:
			_, err = l.FindTexture(name)
		}
		if err != nil {
			t.Error(err)
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
	return count
}

// agreement is positive when most of a model's normals point the way its triangles face.
func agreement(model *asset.Model) (sum float32) {
	for _, m := range model.Meshes {
		for corners := range slices.Chunk(m.Indices, 3) {
			a, b, c := m.Positions[corners[0]], m.Positions[corners[1]], m.Positions[corners[2]]
			sum += b.Sub(a).Cross(c.Sub(a)).Dot(m.Normals[corners[0]])
		}
	}
	return sum
}

var everything = strings.Fields(".wal .pcx .tga .png .jpg .bmp .vtf .md2 .sp2 .wav")

func TestEveryFileOfTheTestDataLoads(t *testing.T) {
	for _, dir := range []string{"demo/baseq2", "librequake/baseq2", "oddmaps/baseq2", "gym/baseq2", "models", "source"} {
		if count := loadAll(t, open(t, asset.SearchPath{Dirs: []string{testenv.Data(t, dir)}}), everything...); count == 0 {
			t.Errorf("nothing in %s", dir)
		}
	}
}

func TestOpenArenaModelsAndMusic(t *testing.T) {
	const dir = "/usr/share/games/openarena/baseoa"
	if _, err := os.Stat(dir); err != nil {
		t.Skip("Debian's openarena-data is not installed")
	}
	if count := loadAll(t, open(t, asset.SearchPath{Dirs: []string{dir}}), ".md3", ".ogg"); count == 0 {
		t.Error("nothing in", dir)
	}
}

// BenchmarkLoadDemo loads every picture, model and sound of the Quake 2 demo.
func BenchmarkLoadDemo(b *testing.B) {
	dir := testenv.Data(b, "demo", "baseq2")
	b.ReportAllocs()
	for b.Loop() {
		loadAll(b, open(b, asset.SearchPath{Dirs: []string{dir}}), everything...)
	}
}
