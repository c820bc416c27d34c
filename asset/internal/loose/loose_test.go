package loose

import (
	"errors"
	"io"
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestMergesFoldersThatDifferInCase(t *testing.T) {
	tree := New(fstest.MapFS{"Maps/One": {Data: []byte("1")}, "MAPS/two/three": {}})
	file, err := tree.OpenFile("maps/one")
	if err != nil {
		t.Fatal(err)
	}
	if data, err := io.ReadAll(file); err != nil || string(data) != "1" {
		t.Errorf("got %q, %v", data, err)
	}
	for _, key := range []string{"maps/two", "maps/one/deeper", "other"} {
		if _, err := tree.OpenFile(key); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s is no file, but gave %v", key, err)
		}
	}
	if list, ok := tree.List("maps"); !ok || len(list) != 2 || !list[0].IsDir() || list[1].Name() != "one" {
		t.Errorf("listed %v, %v", list, ok)
	}
}
