package protocol_test

import (
	"errors"
	"io/fs"
	"net/netip"
	"path"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/protocol"
)

// No value may reach beyond its own key, or make a good userinfo bad.
func FuzzUserinfo(f *testing.F) {
	f.Add(`\name\Ranger\skin\male/grunt`, "Bo")
	f.Add(`\skin\a\hand\2`, `x\spectator\1";quit`)
	f.Add(`name\\`, strings.Repeat("long", 200))
	f.Fuzz(func(t *testing.T, text, name string) {
		before := protocol.Userinfo(text)
		after := before.With("name", name)
		if before.Validate() != nil {
			return
		}
		if err := after.Validate(); err != nil {
			t.Fatalf("%q became %q: %v", before, after, err)
		}
		for _, info := range []protocol.Userinfo{before, after} {
			for key := range info.All() {
				if !strings.EqualFold(key, "name") && before.Get(key) != after.Get(key) {
					t.Fatalf("%q became %q", before, after)
				}
			}
		}
	})
}

func FuzzParseAddress(f *testing.F) {
	for _, text := range []string{"127.0.0.1", "127.0.0.1:27911", "::1", "[::1]:5", "name:99999", "[::ffff:127.0.0.1]", "::%[a"} {
		f.Add(text)
	}
	unknown := func(string) (netip.Addr, error) { return netip.Addr{}, errors.New("no such name") }
	f.Fuzz(func(t *testing.T, text string) {
		address, err := protocol.ParseAddress(text, 27910, unknown)
		if err != nil {
			return
		}
		// The zero address is the in-memory link, which no text may name.
		if again, err := protocol.ParseAddress(address.String(), 1, unknown); !address.IsValid() || err != nil || again != address {
			t.Fatalf("%q is %v, which is %v, %v", text, address, again, err)
		}
	})
}

func FuzzDownloadable(f *testing.F) {
	for _, name := range []string{"maps/base1.bsp", "sound/../autoexec.cfg", `models\..\..\x.md2`, "c:/maps/a.bsp", "/maps/a.bsp"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		staysInside := fs.ValidPath(name) && strings.Contains(name, "/") && !strings.ContainsAny(name, "\\:\x00")
		if protocol.Downloadable(name) && (!staysInside || strings.EqualFold(path.Ext(name), ".cfg")) {
			t.Fatalf("%q may be downloaded", name)
		}
	})
}
