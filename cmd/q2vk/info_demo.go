package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/protocol"
)

type demoInfo struct {
	Kind     string   `json:"kind"`
	Protocol int      `json:"protocol"`
	Game     string   `json:"game"`
	Maps     []string `json:"maps"`
	Frames   int      `json:"frames"`
	Seconds  float64  `json:"seconds"`
	CutShort bool     `json:"cut_short"`
}

func describeDemo(files fs.FS, name string, warn func(string)) (description, error) {
	content, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	info, reader := demoInfo{Kind: "demo", Maps: []string{}}, protocol.NewDemoReader(content)
	var length time.Duration
	for {
		message, err := reader.Next()
		info.CutShort = errors.Is(err, protocol.ErrCutShort) && info.Protocol != 0
		if info.CutShort {
			warn(fmt.Sprintf("%s: %v", name, err))
		}
		if info.CutShort || errors.Is(err, io.EOF) {
			info.Seconds = length.Seconds()
			return info, nil
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		switch message := message.(type) {
		case *protocol.ServerData:
			spoken, _ := dialect.Of(message.Version)
			info.Protocol, info.Game = int(spoken.Number), message.GameDir
		case *protocol.ConfigString:
			if message.Index == protocol.ConfigMap {
				info.Maps = append(info.Maps, strings.TrimSuffix(strings.TrimPrefix(message.Value, "maps/"), path.Ext(message.Value)))
			}
		case *protocol.Snapshot:
			info.Frames++
			length += reader.Gamestate().ServerData.Tick
		}
	}
}

func (d demoInfo) rows() []row {
	rows := []row{rowOf("Protocol", d.Protocol), {"Maps", d.Maps}, rowOf("Frames", d.Frames), rowOf("Seconds", d.Seconds)}
	if d.Game != "" {
		rows = append(rows, rowOf("Mod", d.Game))
	}
	return rows
}
