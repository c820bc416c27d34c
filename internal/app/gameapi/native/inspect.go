// Package native loads a mod's shared library into this process. A library can do anything
// that the process can, so only a process that is there for it should load one.
package native

import (
	"bytes"
	"debug/elf"
	"debug/pe"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

var errRemaster = errors.New("it is for the 2023 remaster, whose game API is another; " +
	"get a library for the original game, such as Yamagi Quake II's xatrix, rogue or ctf")

// Check says why a library cannot be loaded here and what to get instead, without running any of it.
func Check(path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	system, cpu := target(content)
	instead := fmt.Sprintf("get the mod's build for %s on %s, named %s, or a game.wasm", systemName(runtime.GOOS), runtime.GOARCH, Names()[0])
	switch {
	case system == "":
		return errors.New("it is not a game library; " + instead)
	case strings.EqualFold(filepath.Base(path), "game_x64.dll") || bytes.Contains(content, []byte("\x00GetCGameAPI\x00")):
		return errRemaster
	case cpu == "32-bit":
		return fmt.Errorf("it is a 32-bit library for %s, and q2vk is 64-bit; %s", systemName(system), instead)
	case system != runtime.GOOS || cpu != runtime.GOARCH:
		return fmt.Errorf("it is for %s on %s; %s", systemName(system), cpu, instead)
	case !supported:
		return errors.New("this build of q2vk loads no native libraries; get the full or headless build, or the mod's game.wasm")
	}
	return nil
}

// Names lists what Yamagi Quake II and Q2PRO call a library for this system, in order of preference.
func Names() []string {
	cpu := strings.Replace(runtime.GOARCH, "amd64", "x86_64", 1)
	if runtime.GOOS == "windows" {
		return []string{"game.dll", "game" + cpu + ".dll"}
	}
	return []string{"game.so", "game" + cpu + ".so"}
}

// target returns what a library was built for, in Go's names, or nothing if it is no library.
func target(content []byte) (system, cpu string) {
	if file, err := elf.NewFile(bytes.NewReader(content)); err == nil {
		if file.Class == elf.ELFCLASS32 {
			return "linux", "32-bit"
		}
		return "linux", cpuName(file.Machine == elf.EM_X86_64, file.Machine == elf.EM_AARCH64)
	}
	if file, err := pe.NewFile(bytes.NewReader(content)); err == nil && file.OptionalHeader != nil {
		if _, narrow := file.OptionalHeader.(*pe.OptionalHeader32); narrow {
			return "windows", "32-bit"
		}
		return "windows", cpuName(file.Machine == pe.IMAGE_FILE_MACHINE_AMD64, file.Machine == pe.IMAGE_FILE_MACHINE_ARM64)
	}
	return "", ""
}

func cpuName(amd64, arm64 bool) string {
	switch {
	case amd64:
		return "amd64"
	case arm64:
		return "arm64"
	}
	return "another CPU"
}

func systemName(system string) string { return strings.ToUpper(system[:1]) + system[1:] }
