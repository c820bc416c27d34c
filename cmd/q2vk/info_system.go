package main

import (
	"fmt"
	"image"

	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/base/version"
	"github.com/q2vk/q2vk/renderer/soft"
)

type systemInfo struct {
	Version     string            `json:"version"`
	Build       string            `json:"build"`
	Devices     []deviceInfo      `json:"devices"`
	DeviceError string            `json:"device_error,omitempty"`
	Software    string            `json:"software_renderer"` // its inner loops and threads
	Installs    []folders.Install `json:"installs"`          // the first is in use
	SearchPaths []string          `json:"search_paths"`
	Mods        []string          `json:"mods"`
	Unsupported []string          `json:"unsupported"`
	ConfigPath  string            `json:"config_path"`
	SavePath    string            `json:"save_path"`
	Home        folders.Home      `json:"home"`
}

// deviceInfo is a renderer.Device with the keys that scripts rely on.
type deviceInfo struct {
	Index    int    `json:"index"`
	Name     string `json:"name"`
	Kind     string `json:"kind"`
	Driver   string `json:"driver"`
	API      string `json:"api"`
	Software bool   `json:"software"`
	Memory   uint64 `json:"memory_bytes"`
}

func describeSystem(a *app) (description, error) {
	space, err := a.open("")
	if err != nil {
		return nil, err
	}
	info := systemInfo{
		Version: version.Number(), Build: buildName, Devices: []deviceInfo{}, Installs: []folders.Install{},
		SearchPaths: space.Sources, Mods: space.Mods(), Unsupported: append([]string{}, space.Unsupported()...),
		ConfigPath: space.Home.ConfigFile(), SavePath: space.WriteDir(), Home: space.Home,
	}
	devices, err := vulkanDevices()
	if err != nil {
		info.DeviceError = err.Error()
	}
	for _, device := range devices {
		info.Devices = append(info.Devices, deviceInfo(device))
	}
	software, err := soft.New(soft.Options{Size: image.Pt(1, 1)})
	if err != nil {
		return nil, err
	}
	a.closeAtEnd(software)
	info.Software = software.Device().Driver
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
		installs.values = []string{"none found, so only the built-in maps; name the folder that holds baseq2 with --basedir"}
	}
	devices := row{label: "Vulkan devices"}
	for _, d := range s.Devices {
		devices.values = append(devices.values, fmt.Sprintf("%d: %s (%s; %s; Vulkan %s)", d.Index, d.Name, d.Kind, d.Driver, d.API))
	}
	if s.DeviceError != "" {
		devices.values = append(devices.values, s.DeviceError)
	}
	software := rowOf("Software renderer", s.Software+"; choose it with --renderer software")
	if len(s.Devices) == 0 {
		software = rowOf("Software renderer", s.Software+"; it draws in Vulkan's place")
	}
	rows := []row{
		rowOf("Version", s.Version+", "+s.Build+" build"), devices, software, installs, {"Search path", s.SearchPaths}, {"Mods", s.Mods},
		rowOf("Config", s.ConfigPath), rowOf("Saves and demos", s.SavePath), rowOf("Cache", s.Home.Cache),
	}
	if len(s.Unsupported) > 0 {
		rows = append(rows, row{"Not supported", s.Unsupported})
	}
	return rows
}
