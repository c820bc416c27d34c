//go:build cgo && linux

package modserver_test

import (
	"net/netip"
	"os"
	"path/filepath"
	"testing"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/child"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/app/modserver"
	"github.com/q2vk/q2vk/internal/test/modtest"
	"github.com/q2vk/q2vk/server"
)

func TestMain(m *testing.M) {
	if parent := child.OfThisProcess(); parent != nil {
		parent.Exit(1, modserver.Serve(parent))
	}
	os.Exit(m.Run())
}

// sv_http asks the idle server whom to refuse.
func TestTheIdleServerRefusesWhomTheChildRefuses(t *testing.T) {
	layout := folders.Layout{Home: folders.HomeIn(t.TempDir())}
	library := filepath.Join(t.TempDir(), modtest.FileName(gamecode.Native))
	if err := os.WriteFile(library, modtest.Build(t, modtest.Faulty, gamecode.Native), 0o666); err != nil {
		t.Fatal(err)
	}
	code, err := gamecode.Choose(layout, library)
	if err != nil {
		t.Fatal(err)
	}
	c := console.New(nil)
	with := server.Config{Console: c, Files: builtin.FS(), LevelStarting: func() {}}
	remote := modserver.New(modserver.Config{Server: with, Code: code, Layout: layout, Failed: func(err error) { t.Error(err) }})
	defer remote.Close()
	for _, step := range []struct {
		command string
		refused bool
	}{
		{"map arena", false}, {"ban 192.0.2.1", true}, {"unban 192.0.2.1", false},
		{"addblackhole 192.0.2.0/24", true}, {"delblackhole 192.0.2.0/24", false},
		{"sv addip 192.0.2", true}, {"sv removeip 192.0.2", false},
	} {
		err := c.Execute(step.command)
		if err != nil || remote.Idle().Refusals()(netip.MustParseAddrPort("192.0.2.1:1")) != step.refused {
			t.Errorf("after %q, refused is not %v: %v", step.command, step.refused, err)
		}
	}
}
