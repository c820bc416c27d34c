package main

import (
	"io/fs"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/engine/emitters"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

type mapInfo struct {
	Kind              string   `json:"kind"`
	Name              string   `json:"name"`
	Title             string   `json:"title"`
	Format            string   `json:"format"`
	Faces             int      `json:"faces"`
	Triangles         int      `json:"triangles"`
	Vertices          int      `json:"vertices"`
	Models            int      `json:"models"`
	Materials         int      `json:"materials"`
	LightmapPages     int      `json:"lightmap_pages"`
	Leaves            int      `json:"leaves"`
	Clusters          int      `json:"clusters"`
	Brushes           int      `json:"brushes"`
	Entities          int      `json:"entities"`
	Emitters          int      `json:"emitters"`
	MissingTextures   []string `json:"missing_textures"`
	MissingSky        []string `json:"missing_sky"`
	UnknownClassnames []string `json:"unknown_classnames"`
	Warnings          []string `json:"warnings"`
}

func describeMap(level *world.Level, files fs.FS, warn func(string)) (description, error) {
	library := asset.NewLibrary(files, asset.Options{Warn: func(message string) {
		if !strings.HasPrefix(message, "missing texture ") { // those have a row
			warn(message)
		}
	}})
	built, err := mesh.Build(level, library)
	if err != nil {
		return nil, err
	}
	lights, lightWarnings := emitters.Read(built)
	info := mapInfo{
		Kind: "map", Name: level.Name, Format: level.Format,
		Faces: len(level.Faces), Triangles: len(built.Indices) / 3, Vertices: len(built.Vertices), Models: len(level.Models),
		Materials: len(built.Materials), LightmapPages: len(built.Pages), Leaves: len(level.Leaves), Clusters: level.Clusters,
		Brushes: len(level.Brushes), Entities: len(level.Entities), Emitters: len(lights),
		MissingTextures:   orEmpty(built.MissingTextures()),
		MissingSky:        orEmpty(mesh.MissingSky(level, library)),
		UnknownClassnames: game.UnknownClassnames(level),
		Warnings:          append(orEmpty(level.Warnings), lightWarnings...),
	}
	if len(level.Entities) > 0 {
		info.Title = level.Entities[0].Get("message")
	}
	return info, nil
}

// orEmpty makes a list [] in JSON, where nil would be null.
func orEmpty(list []string) []string { return append([]string{}, list...) }

func (m mapInfo) rows() []row {
	return []row{
		rowOf("Map", m.Name), rowOf("Title", m.Title), rowOf("Format", m.Format), rowOf("Faces", m.Faces),
		rowOf("Triangles", m.Triangles), rowOf("Vertices", m.Vertices), rowOf("Models", m.Models), rowOf("Materials", m.Materials),
		rowOf("Lightmap pages", m.LightmapPages), rowOf("Leaves", m.Leaves), rowOf("Clusters", m.Clusters),
		rowOf("Brushes", m.Brushes), rowOf("Entities", m.Entities), rowOf("Emitters", m.Emitters),
		{"Missing textures", m.MissingTextures}, {"Missing sky", m.MissingSky},
		{"Unknown classnames", m.UnknownClassnames}, {"Warnings", m.Warnings},
	}
}
