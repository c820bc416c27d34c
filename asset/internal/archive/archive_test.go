package archive

import (
	"io/fs"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestKeysAreValidAndStable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`([aB. /\\]|\.\.|\xff){0,10}`).Draw(t, "name")
		key, ok := Key(name)
		if again, _ := Key(key); ok && (!fs.ValidPath(key) || strings.ContainsAny(key, `B\`) || again != key) {
			t.Fatalf("%q gives %q and then %q", name, key, again)
		}
	})
}
