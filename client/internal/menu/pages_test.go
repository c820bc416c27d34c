package menu_test

import (
	"errors"
	"image"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/client/internal/menu"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
	"github.com/q2vk/q2vk/protocol/savefile"
	"github.com/q2vk/q2vk/renderer"
)

func TestQuake2sCommandsOpenTheirPages(t *testing.T) {
	u := newUser(t, nil)
	for name, title := range map[string]string{
		"main": "q2vk", "game": "New game", "loadgame": "Load game", "savegame": "Save game", "joinserver": "Join a game",
		"addressbook": "Favourites", "startserver": "Host a game", "dmoptions": "Rules", "playerconfig": "Player",
		"downloadoptions": "Network", "credits": "Credits", "multiplayer": "Multiplayer", "video": "Video",
		"options": "Options", "keys": "Keys", "quit": "Quit",
	} {
		u.run("menu_" + name)
		if u.Visible().Title != title {
			t.Errorf("menu_%s opens %q", name, u.Visible().Title)
		}
	}
}

func TestItemsAndVariablesAgree(t *testing.T) {
	u, onVideoPage := newUser(t, nil), map[string]bool{}
	for _, page := range append(u.pages(), "view") {
		u.open(page)
		for _, row := range u.Visible().Rows {
			onVideoPage[row.Variable] = onVideoPage[row.Variable] || page == "menu_video" || page == "menu_effects"
			switch v := u.Console.Lookup(row.Variable); {
			case row.Variable == "":
			case v == nil || v.Help() == "":
				t.Errorf("%s: %s sets %s, which nothing declares", page, row.Label, row.Variable)
			case row.Values != nil && row.Label != "Teams" && !slices.Contains(row.Values, v.Default()):
				t.Errorf("%s: %s does not offer the default, %s", page, row.Label, v.Default())
			}
		}
	}
	for _, v := range u.Console.Vars() {
		// Other engines' names only set one of ours.
		synonym := slices.Contains(strings.Fields("r_customheight r_customwidth r_gunfov r_maxfps r_mode r_modulate r_override_textures vid_gamma vid_geometry"), v.Name())
		if (strings.HasPrefix(v.Name(), "r_") || strings.HasPrefix(v.Name(), "vid_")) && !synonym && !onVideoPage[v.Name()] {
			t.Errorf("the video page lacks %s", v.Name())
		}
	}
}

// open also reaches the one page that has no command.
func (u *user) open(page string) {
	if page == "view" {
		u.run("menu_options")
		u.pick("View and HUD")
	} else {
		u.run(page)
	}
}

func TestEveryPageFitsEveryScreen(t *testing.T) {
	u := newUser(t, nil)
	u.situation = menu.Campaign
	for _, size := range []image.Point{{640, 480}, {800, 600}, {1280, 720}, {1080, 1920}, {5120, 1440}, {3840, 2160}} {
		u.Resize(size)
		for _, page := range append(u.pages(), "view") {
			u.open(page)
			if cut := u.Overflows(); cut != nil {
				t.Errorf("%s at %v cuts short %q", page, size, cut)
			}
			for _, row := range u.Visible().Rows {
				if !row.Control.In(image.Rectangle{Max: size}) || page == "menu_main" && row.Control.Empty() {
					t.Errorf("%s at %v has %s at %v", page, size, row.Label, row.Control)
				}
			}
		}
	}
}

func TestNewGameNeedsACampaign(t *testing.T) {
	u := newUser(t, nil)
	u.Open()
	if u.Visible().Focus != "Quick match" {
		t.Errorf("without data the focus is on %q", u.Visible().Focus)
	}
	u.pick("New game")
	if !strings.Contains(u.Visible().Notice, "--basedir") {
		t.Errorf("the menu says %q", u.Visible().Notice)
	}

	u = newUser(t, emptyFiles("maps/base1.bsp", "video/ntro.cin"))
	u.run("deathmatch 1; listen 1; dmflags 8192; spectator 1; menu_main")
	u.pick("New game", "Hard")
	u.expectCall("map", "*ntro.cin+base1")
	u.expect("skill=2 deathmatch=0 coop=0 listen=0 dmflags=16 spectator=0")
	if u.IsOpen() {
		t.Error("the menu stays open")
	}
}

func TestMatchSettingsReachTheGame(t *testing.T) {
	u := newUser(t, emptyFiles("maps/q2dm10.bsp", "maps/q2dm2.bsp"))
	u.run("menu_quickmatch")
	u.on("Map", event.KeyRight)
	u.on("Bots", event.KeyRight, event.KeyRight)
	u.pick("Frag limit", "50 frags", "Rules…", "Falling damage", "Infinite ammunition", "Instant power-ups", "Teams")
	u.expect("bots=0 fraglimit=0 dmflags=16")
	u.tap(event.KeyEscape)
	u.pick("Start the match")
	u.expectCall("map", "q2dm2")
	u.expect("deathmatch=1 listen=0 bots=5 fraglimit=50 timelimit=10 dmflags=8264")

	u.situation = menu.Match
	u.run("menu_quickmatch")
	u.on("Bots", event.KeyLeft)
	u.pick("Rules…", "Falling damage")
	u.expect("bots=4 dmflags=8256")
	if config := string(u.Console.Config()); !strings.Contains(config, `match_bots "4"`) || !strings.Contains(config, `match_dmflags "8256"`) {
		t.Errorf("the config is\n%s", config)
	}
}

func TestHosting(t *testing.T) {
	u := newUser(t, nil)
	u.run("match_map gone; menu_startserver")
	u.on("Mode", event.KeyLeft)
	u.pick("Skill")
	u.on("Password")
	if u.Typed() != "password " {
		t.Errorf("a journal is told %q", u.Typed())
	}
	u.write(`se\cr"et;`)
	u.tap(event.KeyDown)
	u.write("99999")
	u.tap(event.KeyEnter)
	u.pick("Start hosting")
	if u.calls != nil || u.Typed() != "" || !strings.Contains(u.Visible().Notice, "65535") {
		t.Errorf("with a bad port it called %q and says %q", u.calls, u.Visible().Notice)
	}
	u.on("Port", '2', '8', '0', '0', '0', event.KeyEnter)
	u.pick("Start hosting")
	u.expectCall("map", "arena")
	u.expect("coop=1 deathmatch=0 skill=2 maxclients=8 listen=1 port=28000 password=secret")
}

func TestAFailureIsShownAndTheMenuStays(t *testing.T) {
	u := newUser(t, nil)
	u.Console.Command("map", "", func([]string) error { return errors.New("maps/arena.bsp: cut short") })
	u.run("menu_quickmatch")
	u.pick("Start the match")
	if u.Visible().Notice != "maps/arena.bsp: cut short" {
		t.Errorf("the menu shows %+v", u.Visible())
	}
}

func TestNamesStayText(t *testing.T) {
	const name = `a"; quit; $name é`
	u := newUser(t, emptyFiles("maps/"+name+".bsp", "demos/old/"+name+".DM2"))
	u.run("menu_maps")
	u.pick(name)
	u.expectCall("map", name)
	u.run("menu_maps")
	u.on("Start as", event.KeyLeft)
	u.pick(name)
	u.expectCall("explore", name)
	u.run("menu_demos")
	u.pick("old/" + name)
	u.expectCall("demomap", "old/"+name+".dm2")
	u.run("menu_benchmark")
	u.on("Workload", event.KeyLeft)
	u.pick("Run")
	u.expectCall("benchmark", "maps/"+name+".bsp", "all")

	u.Console.Lookup("adr3").Set(name)
	u.run("menu_joinserver")
	u.pick(name)
	u.expectCall("connect", name)
	u.run("menu_mods")
	u.pick("odd; quit")
	u.Console.Run()
	if u.calls != nil || u.Console.Lookup("game").String() != "odd; quit" {
		t.Errorf("choosing a mod called %q", u.calls)
	}
}

func TestSavesAreListedOverwrittenAndDeleted(t *testing.T) {
	u := newUser(t, nil)
	good, _ := savefile.Path(u.Home, "save1")
	broken, _ := savefile.Path(u.Home, "broken")
	file := savefile.File{Header: savefile.Header{Map: "arena"}, Thumbnail: []byte("no picture")}
	if err := errors.Join(atomicfile.Write(good, file.Write), os.WriteFile(broken, []byte("junk"), 0o666)); err != nil {
		t.Fatal(err)
	}
	u.run("menu_savegame")
	u.pick("Make a new save")
	if u.calls != nil {
		t.Errorf("with no game it called %q", u.calls)
	}
	u.situation = menu.Campaign
	u.run("menu_savegame")
	u.pick("Make a new save")
	u.expectCall("save", "save2")
	u.run("menu_savegame")
	u.pick("save1", "Cancel", "save1", "Overwrite it")
	u.expectCall("save", "save1")

	u.run("menu_loadgame")
	for _, name := range []string{"save1", "broken"} {
		u.on(name)
		u.Draw(new(renderer.Scene))
	}
	u.tap(event.KeyDelete)
	u.pick("Delete it")
	if _, err := os.Stat(broken); err == nil || !slices.Equal(u.labels(), []string{"save1"}) {
		t.Errorf("after deleting, the list is %q", u.labels())
	}
	u.tap(event.KeyEnter)
	u.expectCall("load", "save1")
}

func TestFavouritesAreAddedOnceAndRemoved(t *testing.T) {
	u := newUser(t, nil)
	u.run("join_address " + searchAddress + "; menu_joinserver")
	u.pick("Add to favourites", "Add to favourites")
	u.expect("adr0=" + searchAddress + " adr1=")
	u.on(searchAddress, event.KeyDelete)
	u.expect("adr0=")
}

func TestPlayerIsShownAsChosen(t *testing.T) {
	u := newUser(t, nil)
	skinShown := func() string {
		var scene renderer.Scene
		u.Draw(&scene)
		return scene.Entities[len(scene.Entities)-1].Skin.Name
	}
	u.run("menu_playerconfig")
	u.write("Ranger of the north")
	u.tap(event.KeyEnter)
	u.pick("Skin")
	u.on("Viper")
	if !strings.Contains(skinShown(), "viper") {
		t.Errorf("trying on Viper shows %s", skinShown())
	}
	u.tap(event.KeyEscape)
	if !strings.Contains(skinShown(), "grunt") {
		t.Errorf("backing out shows %s", skinShown())
	}
	u.pick("Skin", "Major")
	u.expect("skin=male/major")
	if u.Console.Lookup("name").String() != "Ranger of the n" || !u.Moving() {
		t.Errorf("the name is %q, and moving is %v", u.Console.Lookup("name"), u.Moving())
	}
	u.wait(10 * time.Second)
	if u.Moving() {
		t.Error("the model never comes to rest")
	}
}

func TestRestoringDefaultsKeepsToItsPage(t *testing.T) {
	u := newUser(t, nil)
	u.run("s_volume 0.1; r_gamma 2; r_path gpu; menu_video")
	u.pick("Restore defaults…", "Restore them")
	u.expect("s_volume=0.1 r_gamma=1 r_path=auto")
}
