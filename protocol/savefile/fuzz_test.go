package savefile

import (
	"bytes"
	"errors"
	"testing"
)

func written(t testing.TB, file *File) []byte {
	var data bytes.Buffer
	if err := file.Write(&data); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func FuzzParse(f *testing.F) {
	whole := written(f, &File{Header: Header{Map: "arena", MaxPlayers: 1, TickRate: 40}, State: []byte(`{"Version":1}`), Thumbnail: []byte("PNG")})
	f.Add(whole)
	f.Add(whole[:len(whole)-1])
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse(data)
		if err != nil && !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrTooNew) {
			t.Fatalf("a refusal of no known kind: %v", err)
		}
		if err != nil || len(file.State) == 0 {
			return
		}
		if again, err := Parse(written(t, file)); err != nil || again.Map != file.Map || !bytes.Equal(again.State, file.State) {
			t.Fatalf("%+v became %+v, %v", file, again, err)
		}
	})
}
