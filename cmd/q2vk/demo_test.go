package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"strings"
	"testing"
)

func TestAModsGzippedDemoOpensEverywhere(t *testing.T) {
	u := newUser(t)
	u.write("h/m/notes.txt", nil)
	o := u.serve("--home", "h", "--game", "m", "--bots", "1")
	o.ask("serverrecord match; wait 30; serverstop; echo played", "played")
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte(u.read("h/m/demos/match.dm2"))); errors.Join(err, w.Close()) != nil {
		t.Fatal("cannot compress")
	}
	u.write("h/m/demos/packed.dm2.gz", packed.Bytes())
	u.write("Loose.DM2.GZ", packed.Bytes())

	plain := u.succeed(strings.Fields("--home h --game m info match")...).stdout
	for _, name := range []string{"packed", "demos/packed.dm2", "packed.dm2.gz", "Loose.DM2.GZ"} {
		if got := u.succeed("--home", "h", "--game", "m", "info", name).stdout; got != plain {
			t.Errorf("%s is\n%s\nand not\n%s", name, got, plain)
		}
	}
	u.write("match.mvd2", []byte("MVD2\x00\x00"))
	u.refused(statusFailed, "info match.mvd2", "match.mvd2", "holds no level")
	for line, warns := range map[string]bool{
		"--game m --offscreen o.png +set vid_size 32x32 +demo packed":                false,
		"--game m bench packed --size 32x32 --frames 2 --runs 1 --paths auto --json": false,
		"shot Loose.DM2.GZ --size 32x32 -o o.png":                                    true,
	} {
		if result := u.succeed(strings.Fields("--home h " + line)...); strings.Contains(result.stderr, "with --game m") != warns {
			t.Errorf("%s: %+v", line, result)
		}
	}
}
