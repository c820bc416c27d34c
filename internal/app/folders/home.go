// Package folders knows where things are on this computer: the user's own files,
// installed copies of Quake 2, and the search path that they make together.
package folders

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
)

// System is what folders are worked out from. Tests describe other computers with it.
type System struct {
	OS      string // as runtime.GOOS
	Getenv  func(name string) string
	Root    string // comes before fixed paths such as /usr/share
	Program string // the folder of the executable
	Working string // the current folder
}

// ThisSystem describes the computer that the program runs on.
func ThisSystem() System {
	system := System{OS: runtime.GOOS, Getenv: os.Getenv}
	if executable, err := os.Executable(); err == nil {
		system.Program = filepath.Dir(executable)
	}
	system.Working, _ = os.Getwd() // without one, there is one place fewer to look
	return system
}

// Home is where the user's files are kept. The folders are made when first written to.
type Home struct {
	Config string `json:"config"` // settings and autoexec.cfg
	Data   string `json:"data"`   // a folder per game with saves, demos and downloads; screenshots; crash reports
	Cache  string `json:"cache"`  // what can be made again
}

// HomeIn keeps everything under one folder.
func HomeIn(dir string) Home {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return Home{Config: dir, Data: dir, Cache: filepath.Join(dir, "cache")}
}

// Home follows the platform's convention.
func (s System) Home() (Home, error) {
	const name = "q2vk"
	user := s.user()
	if user == "" {
		return Home{}, errors.New("the environment names no home folder: give one with --home")
	}
	switch s.OS {
	case "windows":
		home := HomeIn(filepath.Join(cmp.Or(s.Getenv("APPDATA"), user), name))
		home.Cache = filepath.Join(cmp.Or(s.Getenv("LOCALAPPDATA"), user), name, "cache")
		return home, nil
	case "darwin":
		home := HomeIn(filepath.Join(user, "Library", "Application Support", name))
		home.Cache = filepath.Join(user, "Library", "Caches", name)
		return home, nil
	}
	return Home{
		Config: filepath.Join(s.xdg("XDG_CONFIG_HOME", ".config"), name),
		Data:   filepath.Join(s.xdgData(), name),
		Cache:  filepath.Join(s.xdg("XDG_CACHE_HOME", ".cache"), name),
	}, nil
}

// ConfigFile is the file that q2vk saves settings in. It is not called config.cfg,
// so that it can never be written over another engine's.
func (h Home) ConfigFile() string { return filepath.Join(h.Config, "q2vk.cfg") }

func (s System) user() string {
	if s.OS == "windows" {
		return s.Getenv("USERPROFILE")
	}
	return s.Getenv("HOME")
}

// xdg ignores a relative path, as the XDG specification says to.
func (s System) xdg(variable, fallback string) string {
	if dir := s.Getenv(variable); filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(s.user(), fallback)
}

func (s System) xdgData() string { return s.xdg("XDG_DATA_HOME", ".local/share") }
