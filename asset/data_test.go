package asset_test

import (
	"flag"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/asset/internal/sample"
	"github.com/q2vk/q2vk/internal/test/testenv"
)

// loadAll loads the files of some kinds, and returns how many there were.
func loadAll(t testing.TB, files fs.FS, extensions ...string) (count int) {
	t.Helper()
	l := asset.NewLibrary(files, asset.Options{})
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains(extensions, path.Ext(name)) {
			return err
		}
		count++
		switch path.Ext(name) {
		case ".md2", ".md3", ".sp2":
			var model *asset.Model
			model, err = l.Model(name)
			if err == nil && agreement(model) < 0 {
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

var mutations = flag.Int("mutations", 300, "how many damaged copies of real files to try")

func TestDamagedFilesAreRefusedByName(t *testing.T) {
	files := open(t, asset.SearchPath{Dirs: []string{testenv.Data(t, "demo", "baseq2"), testenv.Data(t, "models"), testenv.Data(t, "source")}})
	byKind := map[string][]string{}
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		byKind[path.Ext(name)] = append(byKind[path.Ext(name)], name)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	l, random := asset.NewLibrary(fstest.MapFS{}, asset.Options{}), rand.New(rand.NewPCG(1, 2))
	for i := range *mutations {
		kind := everything[i%len(everything)]
		name := byKind[kind][random.IntN(len(byKind[kind]))]
		data, err := files.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		data = sample.Damage(data, random)
		switch kind {
		case ".md2", ".sp2":
			_, err = l.DecodeModel(name, data)
		case ".wav":
			_, err = asset.DecodeSound(name, data)
		default:
			_, err = asset.DecodeTexture(name, data)
		}
		if err != nil && !strings.HasPrefix(err.Error(), name+": ") {
			t.Errorf("mutation %d of %s: %v", i, name, err)
		}
	}
}
