package savefile_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/protocol/savefile"
)

func sample(t testing.TB) (savefile.File, []byte) {
	file := savefile.File{
		Header: savefile.Header{Version: savefile.Version, Map: "arena", Title: "The Arena", MaxPlayers: 1, TickRate: 40},
		State:  []byte(strings.Repeat(`{"Health":100}`, 20)), Thumbnail: []byte("picture"),
	}
	var written bytes.Buffer
	if err := file.Write(&written); err != nil {
		t.Fatal(err)
	}
	return file, written.Bytes()
}

func Example() {
	var written bytes.Buffer
	file := savefile.File{Header: savefile.Header{Map: "demo2"}, State: []byte("{}")}
	if err := file.Write(&written); err != nil {
		fmt.Println(err)
	}
	read, _ := savefile.Parse(written.Bytes())
	fmt.Println(read.Version, read.Map)
	_, err := savefile.Parse(written.Bytes()[:100])
	fmt.Println(errors.Is(err, savefile.ErrDamaged))
	// Output:
	// 1 demo2
	// true
}

func TestNoFlippedBitChangesAGameUnnoticed(t *testing.T) {
	want, data := sample(t)
	refused := 0
	for bit := range 8 * len(data) {
		data[bit/8] ^= 1 << (bit % 8)
		if got, err := savefile.Parse(data); errors.Is(err, savefile.ErrDamaged) {
			refused++
		} else if err != nil || got.Header != want.Header || !bytes.Equal(got.State, want.State) {
			t.Fatalf("bit %d gave %+v, %v", bit, got, err)
		}
		data[bit/8] ^= 1 << (bit % 8)
	}
	if refused == 0 {
		t.Error("nothing was refused")
	}
}

func TestANewerFileIsKnownForWhatItIs(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	header, _ := archive.Create("header.json")
	_, _ = header.Write([]byte(`{"version": 2, "map": {"of": "another shape"}}`))
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := savefile.Parse(data.Bytes()); !errors.Is(err, savefile.ErrTooNew) {
		t.Errorf("got %v", err)
	}
}

func TestSlotsAreListedNewestFirst(t *testing.T) {
	home := t.TempDir()
	_, data := sample(t)
	for age, name := range []string{"new", "broken", "Old"} {
		path, err := savefile.Path(home, name)
		content := data
		if name == "broken" {
			content = data[:50]
		}
		when := time.Now().Add(time.Duration(-age) * time.Hour)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666), os.Chtimes(path, when, when))
		if err != nil {
			t.Fatal(err)
		}
	}
	got := ""
	for _, slot := range savefile.List(home) {
		got += fmt.Sprintf("%s %q %s %t; ", slot.Name, slot.Title, slot.Thumbnail, slot.Err != nil)
	}
	if want := `new "The Arena" picture false; broken ""  true; old "The Arena" picture false; `; got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzParse(f *testing.F) {
	_, data := sample(f)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := savefile.Parse(data); err != nil && !errors.Is(err, savefile.ErrDamaged) && !errors.Is(err, savefile.ErrTooNew) {
			t.Errorf("%v is of no known kind", err)
		}
	})
}
