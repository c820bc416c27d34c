package folders

import (
	"path/filepath"
	"testing"
)

func TestGameInfoGivesTheSearchPath(t *testing.T) {
	root := t.TempDir()
	for path, content := range map[string]string{
		"mods/Mod/GameInfo.txt": `"GameInfo" { FileSystem { SearchPaths
			{
				Game+Mod  "|gameinfo_path|custom/*" // comes first
				game      |gameinfo_path|.
				gamebin   |gameinfo_path|bin
				game      |all_source_engine_paths|Episodic [$WIN32]
				game      |gameinfo_path|..\Shared
				game      absent/pak01.vpk
			} } }`,
		"mods/Mod/maps/a.bsp": "", "mods/Mod/custom/skins/one": "custom", "mods/Mod/one": "own", "mods/Mod/two": "own",
		"mods/Mod/bin/three": "bin", "steam/episodic/two": "episode", "steam/episodic/three": "episode", "mods/shared/four": "shared",
	} {
		write(t, filepath.Join(root, path), content)
	}
	layout := Layout{Home: HomeIn(filepath.Join(root, "home")), Install: Install{Dir: filepath.Join(root, "steam")}}
	search := open(t, layout, filepath.Join(root, "mods/Mod/maps/a.bsp"))
	for name, want := range map[string]string{"one": "custom", "two": "own", "three": "episode", "four": "shared"} {
		if got := read(t, search, name); got != want {
			t.Errorf("%s comes from %q, want %q", name, got, want)
		}
	}
}

func FuzzGameSearchPaths(f *testing.F) {
	f.Add([]byte("SearchPaths { game a [$X]\n game+mod \"b\" }"))
	f.Fuzz(func(t *testing.T, script []byte) {
		if paths := gameSearchPaths(script); len(paths) > maxSearchPaths {
			t.Fatalf("%d paths", len(paths))
		}
	})
}
