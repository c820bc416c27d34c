package cvar_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

func TestEveryNameIsDeclared(t *testing.T) {
	c := console.New(nil)
	host.New(host.Config{Console: c, Files: builtin.FS(), Game: game.New(c), Client: true})
	source, err := os.ReadFile("cvar.go")
	names := regexp.MustCompile(`= "(\w+)"`).FindAllSubmatch(source, -1)
	if len(names) == 0 {
		t.Fatal("found no names:", err)
	}
	for _, found := range names {
		name := string(found[1])
		beforeHost := name == cvar.Basedir || name == cvar.Game // these choose its files
		if c.Lookup(name) == nil && !beforeHost {
			t.Errorf("nothing declares %s", name)
		}
	}
}
