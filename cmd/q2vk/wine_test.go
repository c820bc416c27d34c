//go:build cgo && !headless && linux

package main

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/internal/test/modtest"
)

const (
	wineExe  = "wine/drive_c/windows/q2vk.exe" // on Wine's PATH
	wineHome = "wine/drive_c/users/player/AppData/Roaming/q2vk"
)

// wineUser runs the Windows build, on the same display and in the same folder as linux.
type wineUser struct {
	*user
	linux *user
}

func TestUnderWine(t *testing.T) {
	wine := newWineUser(t)
	for _, test := range []struct {
		name string
		run  func(wineUser)
	}{
		{"Resources", wineUser.testResources},
		{"Info", wineUser.testInfo},
		{"Shot", wineUser.testShot},
		{"Export", wineUser.testExport},
		{"Simulation", wineUser.testSimulation},
		{"SaveAndLoad", wineUser.testSaveAndLoad},
		{"Mod", wineUser.testMod},
		{"PlayersMod", wineUser.testPlayersMod},
		{"Renderers", wineUser.testRenderers},
		{"Shell", wineUser.testShell},
		{"GameFromTheDesktop", wineUser.testGameFromTheDesktop},
		{"ErrorFromTheDesktop", wineUser.testErrorFromTheDesktop},
		{"ServerFromTheDesktop", wineUser.testServerFromTheDesktop},
	} {
		t.Run(test.name, func(t *testing.T) {
			windows, linux := *wine.user, *wine.linux
			windows.t, linux.t = t, t
			test.run(wineUser{&windows, &linux})
		})
	}
}

func newWineUser(t *testing.T) wineUser {
	path := os.Getenv("Q2VK_WINDOWS_EXE")
	if path == "" {
		t.Skip("needs the Windows build: run scripts/test-windows")
	}
	linux := newDesktopUser(t)
	w := wineUser{new(*linux), linux}
	// Wine must not fetch Mono or Gecko, nor look for this computer's printers, disks, pads or speakers.
	w.environment = append(slices.Clone(w.environment), "WINEPREFIX="+w.path("wine"), "USER=player", "WINEDEBUG=-all", "LC_ALL=C.UTF-8",
		"WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winebus.sys,winepulse.drv,winealsa.drv=",
		"CUPS_SERVER="+os.DevNull, "DBUS_SYSTEM_BUS_ADDRESS=disabled:")
	t.Cleanup(func() {
		stop := exec.Command("wineserver", "--kill")
		stop.Env = w.environment
		_ = stop.Run() // it may have stopped by itself
	})
	if err := os.Mkdir(w.path("wine"), 0o777); err != nil {
		t.Fatal(err)
	}
	// Started apart, since these outlive the program that starts them and would hold its pipes open.
	w.tool("sh", "-c", "exec >wineboot.log 2>&1; wineserver --persistent=60 && wine wineboot")
	const compiler = "x86_64-w64-mingw32-gcc"
	sources := os.DirFS("testdata/wine")
	program, err := os.ReadFile(path)
	err = errors.Join(err, os.CopyFS(w.home, sources))
	if err != nil {
		t.Fatal(err)
	}
	w.tool(compiler, "-shared", "-o", "wine/drive_c/windows/system32/bcryptprimitives.dll", "bcryptprimitives.c")
	w.tool(compiler, "-o", "desktop.exe", "desktop.c")
	w.write(wineExe, program)
	w.program = w.write("q2vk", []byte("#!/bin/sh\nexec wine "+wineExe+` "$@"`))
	if err := os.Chmod(w.program, 0o777); err != nil {
		t.Fatal(err)
	}
	return w
}

// other is the same user at another program.
func (w wineUser) other(program string) *user {
	u := *w.user
	u.program = program
	return &u
}

func (w wineUser) tool(program string, args ...string) string {
	w.t.Helper()
	return w.other(program).succeed(args...).stdout
}

// play binds keys to commands, since the console would close by itself when a level starts or ends.
func (w wineUser) play(line string, binds map[string]string) *running {
	w.t.Helper()
	args := append(strings.Fields(line), "+bind", "F7", "echo heard")
	for key, command := range binds {
		args = append(args, "+bind", key, command)
	}
	r := w.user.play(args...)
	r.awaitHearing()
	return r
}

// awaitHearing is for a window that has just got the focus, since Wine drops its first keys.
func (r *running) awaitHearing() {
	r.t.Helper()
	answers := func() int {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		return strings.Count(strings.Join(r.lines, "\n"), "heard")
	}
	before := answers()
	eventually(r.t, "a key is heard", func() bool {
		r.xdotool("key", "F7")
		return answers() > before
	})
}

func (w wineUser) testResources() {
	var manifest struct {
		DPI       string `xml:"application>windowsSettings>dpiAwareness"`
		LongPaths bool   `xml:"application>windowsSettings>longPathAware"`
		Console   string `xml:"application>windowsSettings>consoleAllocationPolicy"`
	}
	err := xml.Unmarshal([]byte(w.tool("wrestool", "--extract", "--raw", "--type=24", "--name=1", wineExe)), &manifest)
	if err != nil || !strings.HasPrefix(manifest.DPI, "PerMonitorV2") || !manifest.LongPaths || manifest.Console != "detached" {
		w.t.Errorf("the manifest has %+v, %v", manifest, err)
	}
	var info systemInfo
	w.readJSON(&info, "info")
	stamp := w.tool("wrestool", "--extract", "--raw", "--type=version", wineExe)
	stamp, err = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().String(stamp)
	if err != nil || !strings.Contains(stamp, "ProductVersion\x00"+info.Version+"\x00") {
		w.t.Errorf("want version %s in %q, %v", info.Version, stamp, err)
	}
}

func (w wineUser) testInfo() {
	var got, want systemInfo
	w.readJSON(&got, "info")
	w.linux.readJSON(&want, "info")
	if len(got.Devices) == 0 || got.Devices[0] != want.Devices[0] || got.Build != want.Build || got.Home.Config != `C:\users\player\AppData\Roaming\q2vk` {
		w.t.Errorf("on Windows %+v\non Linux %+v", got, want)
	}
}

func (w wineUser) testShot() {
	args := strings.Fields("arena --size 320x180")
	got := w.shot(args...) // first, or it could pass on the other's file
	if score := bench.PSNR(got, w.linux.shot(args...)); score < 60 || colorsIn(got) < 200 {
		w.t.Errorf("%d colours, and %.1f dB from Linux's picture", colorsIn(got), score)
	}
}

func (w wineUser) testExport() {
	long := slices.Repeat([]string{strings.Repeat("é", 60)}, 5) // past MAX_PATH
	w.succeed("export", "arena", "--max-texels", "200000", "-o", strings.Join(long, `\`)+`\arena.glb`)
	w.linux.succeed("export", "arena", "--max-texels", "200000", "-o", "arena.glb")
	got, want := w.readGLTF(strings.Join(long, "/")+"/arena.glb"), w.readGLTF("arena.glb")
	if len(got.Meshes) == 0 || !reflect.DeepEqual(got.Meshes, want.Meshes) || !bytes.Equal(got.Buffers[0].Data, want.Buffers[0].Data) {
		w.t.Error("the meshes or pictures differ from Linux's")
	}
}

func (w wineUser) testSimulation() {
	var got, want simulation
	args := strings.Fields("serve --simulate 2m --bots 6 --seed 7")
	w.readJSON(&got, args...)
	w.linux.readJSON(&want, args...)
	fought := slices.ContainsFunc(got.Players, func(p simulatedPlayer) bool { return p.Frags > 0 })
	if !fought || got.StateHash == "" || got.StateHash != want.StateHash {
		w.t.Errorf("on Windows %+v\non Linux %+v", got, want)
	}
}

func (w wineUser) testMod() {
	w.tool("x86_64-w64-mingw32-gcc", "-shared", "-o", "game.dll", filepath.Join(modtest.Root, string(modtest.Faulty)))
	const serve = "serve arena --game-code game.dll --simulate 1s"
	var report simulation
	w.readJSON(&report, strings.Fields(serve+" --mode single +save first +load first")...)
	if report.GameCode != gamecode.Native || report.Ticks != 40 {
		w.t.Errorf("%+v", report)
	}
	w.refused(statusFailed, serve+" +sv segfault", "crashed with an access violation at game.dll+0x")
	w.refused(statusFailed, serve+" +sv error", "out of cheese")
	w.refused(statusFailed, serve+" +sv_mod_timeout 1 +sv loop", "hangs")
}

// A player's server runs in a child process, whose crash costs only the game.
func (w wineUser) testPlayersMod() {
	w.tool("x86_64-w64-mingw32-gcc", "-shared", "-o", "game.dll", filepath.Join(modtest.Root, string(modtest.Faulty)))
	r := w.play("--game-code game.dll +set vid_size 160x120 +set vid_maxfps 20 +set deathmatch 0 +map arena",
		map[string]string{"F1": "sv write own.txt", "F2": "sv segfault", "F3": "map arena"})
	for range 2 {
		w.xdotool("key", "F1")
		eventually(w.t, "the mod has written its file", func() bool { return os.Remove(w.path(wineHome+"/baseq2/work/own.txt")) == nil })
		w.xdotool("key", "F2")
		r.await("baseq2 (game.dll) crashed with an access violation")
		w.xdotool("key", "F3")
	}
	w.xdotool("key", "alt+F4")
	r.end()
}

func (w wineUser) testRenderers() {
	w.write(wineHome+"/baseq2/maps/arena.ent", []byte(atTheStairs))
	w.linux.write(".local/share/q2vk/baseq2/maps/arena.ent", []byte(atTheStairs))
	kinds := []renderpath.Renderer{renderpath.Software, renderpath.Vulkan, renderpath.Software, renderpath.Vulkan}
	keys, binds := []string{"F1", "F2", "F3", "F5"}, map[string]string{}
	sizeOf := func(step int) image.Point { return image.Pt(160+8*step, 120) }
	for i, kind := range kinds {
		binds[keys[i]] = fmt.Sprint("r_renderer ", kind, "; vid_size ", bench.SizeName(sizeOf(i)), "; wait 30; echo changed")
	}
	r := w.play("--renderer software "+stillView, binds)
	for i, kind := range kinds {
		w.xdotool("key", keys[i])
		r.await("changed")
		w.focus("q2vk.exe") // after Vulkan, the window is a new one
		w.xdotool("windowmove", w.window("q2vk.exe"), "0", "0")
		r.awaitHearing()
		r.expectRenderer(kind, sizeOf(i), w.linux)
	}
	w.xdotool("key", "alt+F4")
	r.end()
}

func (w wineUser) testSaveAndLoad() {
	w.write(wineHome+"/baseq2/maps/arena.ent", []byte(atTheStairs))
	r := w.play("+set vid_size 160x120 +set vid_maxfps 30 +set scr_draw2d 0 +set cl_gun 0 +set deathmatch 0 +map arena", nil)
	restAt := func(what string, there func(eye mgl32.Vec3) bool) (eye mgl32.Vec3) {
		eventually(w.t, what, func() bool {
			before := eye
			eye, _ = r.view()
			return eye == before && there(eye)
		})
		return eye
	}
	walk := func(key string, there func(eye mgl32.Vec3) bool) mgl32.Vec3 {
		w.xdotool("keydown", key)
		eventually(w.t, "the player has walked", func() bool {
			eye, _ := r.view()
			return there(eye)
		})
		w.xdotool("keyup", key)
		return restAt("the player has stopped", there)
	}
	restAt("the player stands at the start", func(eye mgl32.Vec3) bool { return eye.Vec2().Sub(mgl32.Vec2{-580, 0}).Len() < 1 })
	saved := walk("w", func(eye mgl32.Vec3) bool { return eye[0] < -950 })
	w.xdotool("key", "F6")
	r.await("Saved as quick")
	walk("s", func(eye mgl32.Vec3) bool { return eye[0] > -800 })
	w.xdotool("key", "F9")
	restAt("the player is where it saved", func(eye mgl32.Vec3) bool { return eye.Sub(saved).Len() < 1 })
	w.xdotool("windowmove", r.window, "0", "0") // Wine leaves room for a frame
	r.expectView(image.Pt(160, 120))

	const darkOfTheIcon = 0xff1b2029
	if !strings.Contains(w.tool("xprop", "-id", r.window, "32c", "_NET_WM_ICON"), fmt.Sprint(darkOfTheIcon)) {
		w.t.Error("the window does not have q2vk's icon")
	}
	w.xdotool("key", "alt+F4")
	r.end()
}

// No server here listens: Wine 8 lacks SIO_UDP_NETRESET, without which Go opens no UDP socket.
func (w wineUser) testShell() {
	const script = `@echo off
q2vk info absent.bsp 2>error.txt
echo status %errorlevel%
type error.txt
echo status; quit| q2vk serve +set listen 0 >served.txt
echo status %errorlevel%
type served.txt
`
	w.write("script.bat", []byte(strings.ReplaceAll(script, "\n", "\r\n")))
	said := w.tool("wine", "cmd", "/c", "script.bat")
	for _, want := range []string{"status 1", "absent.bsp", "status 0", "map: arena"} {
		_, rest, found := strings.Cut(said, want)
		if !found {
			w.t.Fatalf("want %q in:\n%s", want, said)
		}
		said = rest
	}
}

// fromTheDesktop starts a program in each way that Windows does, uses it, and checks its status.
func (w wineUser) fromTheDesktop(line string, status int, use func()) {
	for _, way := range []string{"console", "detached"} {
		w.t.Log(way, line)
		_ = os.Remove(w.path("box.txt")) // these two may be left from the run before
		_ = os.Remove(w.path("server/bans.cfg"))
		launcher := w.other("wine").command("desktop.exe", way, line)
		w.background(launcher)
		use()
		eventually(w.t, "every window has closed", func() bool { return w.window("q2vk.exe")+w.window("conhost.exe") == "" })
		if err := launcher.Wait(); launcher.ProcessState.ExitCode() != status {
			w.t.Errorf("want status %d, and got %v", status, err)
		}
	}
}

// window finds a program's window, if it has one.
func (w wineUser) window(program string) string {
	return w.xdotool("search", "--onlyvisible", "--limit", "1", "--class", program)
}

func (w wineUser) focus(program string) {
	w.t.Helper()
	eventually(w.t, program+" has the focus", func() bool {
		window := w.window(program)
		w.xdotool("windowactivate", window)
		return window != "" && window == w.xdotool("getactivewindow")
	})
}

func (w wineUser) fileHas(name, text string) bool {
	content, _ := os.ReadFile(w.path(name)) // it may not be there yet
	return bytes.Contains(content, []byte(text))
}

func (w wineUser) testGameFromTheDesktop() {
	w.fromTheDesktop("q2vk +set vid_size 160x120 +set vid_maxfps 20", statusDone, func() {
		w.focus("q2vk.exe")
		eventually(w.t, "the game is drawn, with no console", func() bool {
			return w.window("conhost.exe") == "" && colorsIn(w.onScreen(image.Pt(160, 120))) > 200
		})
		w.xdotool("key", "alt+F4")
	})
}

func (w wineUser) testErrorFromTheDesktop() {
	for line, status := range map[string]int{"q2vk --basedir absent": statusFailed, "q2vk --absent": statusUsage, "q2vk serve absent": statusFailed} {
		w.fromTheDesktop(line, status, func() {
			eventually(w.t, "a message box names the fault", func() bool { return w.fileHas("box.txt", "absent") })
			w.focus("q2vk.exe")
			w.xdotool("key", "Return")
		})
	}
}

func (w wineUser) testServerFromTheDesktop() {
	w.fromTheDesktop("q2vk serve +set listen 0 --home server", statusDone, func() {
		w.focus("conhost.exe")
		eventually(w.t, "a typed line has run", func() bool {
			w.xdotool("key", "Return", "type", "ban 192.0.2.1") // again, since Wine drops keys until it knows of the focus
			return w.fileHas("server/bans.cfg", "192.0.2.1")
		})
		w.xdotool("key", "ctrl+c")
	})
	if left := w.filesIn("server/crashes"); len(left) > 0 {
		w.t.Errorf("it was killed rather than stopped, since it left %q", left)
	}
}
