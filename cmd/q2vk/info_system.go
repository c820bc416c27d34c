package main

import (
	"fmt"

	"github.com/q2vk/q2vk/internal/folders"
	"github.com/q2vk/q2vk/internal/version"
)

type systemInfo struct {
	Version     string            `json:"version"`
	Build       string            `json:"build"`
	Installs    []folders.Install `json:"installs"` // the first is in use
	SearchPaths []string          `json:"search_paths"`
	Mods        []string          `json:"mods"`
	Unsupported []string          `json:"unsupported"`
	ConfigPath  string            `json:"config_path"`
	SavePath    string            `json:"save_path"`
	Home        folders.Home      `json:"home"`
}

func describeSystem(a *app) (description, error) {
	space, err := a.open("")
	if err != nil {
		return nil, err
	}
	info := systemInfo{
		Version: version.Number(), Build: buildName, Installs: []folders.Install{},
		SearchPaths: space.Sources, Mods: space.Mods(), Unsupported: append([]string{}, space.Unsupported()...),
		ConfigPath: space.Home.ConfigFile(), SavePath: space.WriteDir(), Home: space.Home,
	}
	if space.Install.Dir != "" {
		info.Installs = append(info.Installs, space.Install)
	}
	for _, install := range folders.ThisSystem().Discover(space.Home) {
		if install.Dir != space.Install.Dir {
			info.Installs = append(info.Installs, install)
		}
	}
	return info, nil
}

func (s systemInfo) rows() []row {
	installs := row{label: "Game data"}
	for i, install := range s.Installs {
		use := "in use"
		if i > 0 {
			use = "not in use"
		}
		installs.values = append(installs.values, fmt.Sprintf("%s (%s, %s)", install.Dir, install.Origin, use))
	}
	if len(s.Installs) == 0 {
		installs.values = []string{"none found, so only the built-in arena; name the folder that holds baseq2 with --basedir"}
	}
	rows := []row{
		rowOf("Version", s.Version+", "+s.Build+" build"), installs, {"Search path", s.SearchPaths}, {"Mods", s.Mods},
		rowOf("Config", s.ConfigPath), rowOf("Saves and demos", s.SavePath), rowOf("Cache", s.Home.Cache),
	}
	if len(s.Unsupported) > 0 {
		rows = append(rows, row{"Not supported", s.Unsupported})
	}
	return rows
}
