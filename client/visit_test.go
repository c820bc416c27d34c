package client_test

import (
	"io/fs"
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/server"
)

// visitOtherMod is a player whose own mod is not the server's. Each mod has a folder in home.
func visitOtherMod(t *testing.T, home string) *testGame {
	tb := newTestGame(t, servertest.Hall(), new(servertest.Game), "")
	open := func(mod string) (fs.FS, string, error) {
		dir := filepath.Join(home, mod, "files")
		return asset.Stack(os.DirFS(dir), servertest.Hall().Files("test", "other"), builtIn()), dir, nil
	}
	files, dir, _ := open("mine")
	tb.console = console.New(&tb.printed)
	tb.Client = client.New(client.Config{Console: tb.console, Files: files, Home: dir, OpenMod: open, Sender: tb.testClient})
	tb.exec("set game mine; allow_download 0")
	return tb.join()
}

func TestOwnDemosPlayFromAnotherModsServer(t *testing.T) {
	tb := visitOtherMod(t, t.TempDir())
	tb.exec("record mine")
	tb.rig.Run(time.Second)
	tb.exec("stop; demomap mine")
	if _, length := tb.DemoTime(); length < time.Second/2 {
		t.Errorf("the demo lasts %v", length)
	}
}

func TestLocationsAreSavedWhereTheyAreRead(t *testing.T) {
	home := t.TempDir()
	visitOtherMod(t, home).exec("loc add the hall; loc save")
	if here, _ := visitOtherMod(t, home).console.Value("loc_here"); here != "the hall" {
		t.Errorf("on the next visit the place is %q", here)
	}
}

// hostOtherRules is a player on a local server whose game is not q2vk's own, though it is in baseq2.
func hostOtherRules(t *testing.T) *testGame {
	files := asset.Stack(servertest.Hall().Files("test"), builtIn())
	tb := &testGame{testClient: newTestClient(t, files), game: new(servertest.Game)}
	tb.rig = servertest.New(t, server.Config{Files: files}, tb.game.NewGame)
	tb.rig.Exec("deathmatch 1; map test")
	tb.sender = tb.rig.Attach(netip.AddrPort{}, tb.handle)
	tb.ConnectLocal()
	tb.rig.Until("playing", func() bool { return tb.Status().State == client.Playing })
	tb.heard()
	return tb
}

func TestAHostsSlipsNeverReachAModsChat(t *testing.T) {
	tb := hostOtherRules(t)
	tb.console.Append("custom; set listen 1; oops my password; team red; prefweap weapon_railgun")
	if got := tb.heard(); got != "custom; team red; use Railgun" {
		t.Errorf("the game heard %q", got)
	}
}
