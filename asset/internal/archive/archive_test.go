package archive

import (
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestKeysAreValidAndStable(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(1, 2)), []string{"a", "B", ".", "..", " ", "/", `\`, "\xff"}
	for range 5000 {
		name := ""
		for range random.IntN(10) {
			name += pieces[random.IntN(len(pieces))]
		}
		key, ok := Key(name)
		if again, _ := Key(key); ok && (!fs.ValidPath(key) || strings.ContainsAny(key, `B\`) || again != key) {
			t.Fatalf("%q gives %q and then %q", name, key, again)
		}
	}
}
