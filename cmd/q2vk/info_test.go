package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"testing"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/testenv"
)

func builtinFile(t *testing.T, name string) []byte {
	t.Helper()
	content, err := fs.ReadFile(builtin.FS(), name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestInfoOnAMap(t *testing.T) {
	u := newUser(t)
	bsp := bytes.ReplaceAll(builtinFile(t, "maps/arena.bsp"), []byte("weapon_railgun"), []byte("weapon_nailgun"))
	var info struct {
		Format                   string
		Faces, Triangles, Models int
		Missing                  []string `json:"missing_textures"`
		Unknown                  []string `json:"unknown_classnames"`
	}
	u.readJSON(&info, "info", u.write("Downloads/My Map.BSP", bsp))
	if info.Format == "" || info.Triangles <= info.Faces || info.Models < 2 || info.Missing == nil || len(info.Missing) > 0 ||
		!slices.Equal(info.Unknown, []string{"weapon_nailgun"}) {
		t.Errorf("%+v", info)
	}
}

func TestInfoOnADemo(t *testing.T) {
	var info struct {
		Protocol, Frames int
		Maps             []string
	}
	newUser(t).readJSON(&info, "info", testenv.Data(t, "demo", "baseq2", "demos", "q2demo1.dm2"))
	if info.Protocol != 31 || info.Frames != 632 || !slices.Equal(info.Maps, []string{"demo2"}) {
		t.Errorf("%+v", info)
	}
}

func TestInfoOnAModelAndAnArchive(t *testing.T) {
	u := newUser(t)
	var model modelInfo
	u.readJSON(&model, "info", "players/male/tris.md2")
	if model.Frames != 198 || model.Triangles == 0 {
		t.Errorf("%+v", model)
	}
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	file, _ := writer.Create("MAPS/One.bsp")
	if _, err := file.Write([]byte("12345")); errors.Join(err, writer.Close()) != nil {
		t.Fatal(err)
	}
	var archive archiveInfo
	u.readJSON(&archive, "info", u.write("maps.bin", packed.Bytes()))
	if archive.Files != 1 || archive.Bytes != 5 || !slices.Equal(archive.Maps, []string{"maps/one.bsp"}) {
		t.Errorf("%+v", archive)
	}
}

func TestInfoFindsSteamsCopy(t *testing.T) {
	u := newUser(t)
	const quake = ".local/share/Steam/steamapps/common/Quake 2"
	pak := u.write(quake+"/baseq2/pak0.pak", []byte("PACK\x0c\x00\x00\x00\x00\x00\x00\x00"))
	var info systemInfo
	u.readJSON(&info, "info")
	if len(info.Installs) == 0 || info.Installs[0].Dir != u.path(quake) || !slices.Contains(info.SearchPaths, pak) ||
		info.ConfigPath != u.path(".config/q2vk/q2vk.cfg") || hasVulkan == (len(info.Devices) == 0) {
		t.Errorf("%+v", info)
	}
}

func TestInfoRefusesOtherFiles(t *testing.T) {
	u := newUser(t)
	for _, name := range []string{"notes.txt", "bad.md2", "bad.dm2", "bad.bsp"} {
		u.write(name, []byte("These are not the bytes of any format."))
		u.refused(statusFailed, "info "+name, name)
	}
}
