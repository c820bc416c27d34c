//go:build cgo && !headless

package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestWrongUsage(t *testing.T) {
	u := newUser(t)
	for line, want := range map[string]string{
		"--frobnicate": "--frobnicate", "shot": "--output", "shot -o a.jpg": "PNG", "shot -o a.png --size 0x9": "1280x720",
		"shot -o a.png --pos 1,2": "three numbers", "shot -o a.png --fov 0": "--fov", "shot -o a.png --time -1": "--time",
		"shot -o a.png --path raytraced": "batched", "shot -o a.png --look sepia": "classic",
		"bench --scene fog": "geometry", "bench arena --scene lights": "not both", "bench --runs -1": "--runs", "bench --paths sorted,x": `"x"`,
	} {
		u.refused(statusUsage, line, want)
	}
}

func TestHelpIsNotAMap(t *testing.T) {
	if result := newUser(t).succeed("help", "shot"); !strings.Contains(result.stdout, "--world-only") {
		t.Errorf("q2vk help shot says:\n%s", result.stdout)
	}
}

func TestMissingThingsAreOneClearLine(t *testing.T) {
	u := newUser(t)
	u.refused(statusFailed, "nowhere", `"nowhere"`, "--basedir")
	u.refused(statusFailed, "shot -o a.png ./nowhere.bsp", "nowhere.bsp", "does not exist")
	u.refused(statusFailed, "shot -o a.png .", "is a folder")
	u.refused(statusFailed, "+map nowhere", "nowhere.bsp")
	u.refused(statusFailed, "--basedir nowhere", "nowhere", "baseq2")
	u.refused(statusFailed, "--game nowhere", "nowhere", "--basedir")
	u.refused(statusFailed, "bench --compare nowhere.json", "nowhere.json")
	u.refused(statusFailed, "shot -o a.png --device nowhere", "nowhere")
	u.refused(statusFailed, "arena", "no display", "q2vk shot")
	u.refused(statusFailed, "bench --window", "no display")

	u.loseDrivers()
	u.refused(statusFailed, "shot -o a.png --renderer vulkan", "Vulkan", "install")
	if result := u.succeed("info"); !strings.Contains(result.stdout, "install") {
		t.Errorf("with no driver, info says:\n%s", result.stdout)
	}
}

func TestBrokenMapsAreOneClearLine(t *testing.T) {
	u, bsp := newUser(t), builtinFile(t, "maps/arena.bsp")
	const headerSize = 160
	for name, content := range map[string][]byte{
		"empty.bsp": nil, "truncated.bsp": bsp[:len(bsp)/2],
		"corrupt.bsp": append(bsp[:headerSize:headerSize], bytes.Repeat([]byte{0x7f}, len(bsp)-headerSize)...),
	} {
		u.write(name, content)
		for _, command := range []string{"play", "shot -o out.png", "bench", "info"} {
			u.refused(statusFailed, command+" "+name, name, "map")
		}
	}
	if _, err := os.Stat(u.path("out.png")); err == nil {
		t.Error("a picture was left behind")
	}
}

func TestSmallerBuildsSayWhatIsLeftOut(t *testing.T) {
	for _, build := range []struct{ name, cgo, tags, works, leftOut string }{
		{"static", "0", "", "shot -o a.png --size 32x32", "shot -o a.png --renderer vulkan"},
		{"headless", "1", "headless", "shot -o a.png --size 32x32 --validate", "bench --window"},
	} {
		u := newUser(t)
		u.program = u.path("q2vk")
		compile := exec.Command("go", "build", "-buildvcs=false", "-tags", build.tags, "-o", u.program, ".")
		compile.Env = append(os.Environ(), "CGO_ENABLED="+build.cgo)
		if output, err := compile.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%.2000s", err, output)
		}
		u.succeed(strings.Fields(build.works)...)
		u.refused(statusFailed, build.leftOut, "left out of this "+build.name+" build")
		u.refused(statusFailed, "arena", "play is left out")
		if binary, _ := os.ReadFile(u.program); bytes.Contains(binary, []byte("libX11.so")) || bytes.Contains(binary, []byte("libasound.so")) {
			t.Errorf("the %s build links a desktop library", build.name)
		}
	}
}
