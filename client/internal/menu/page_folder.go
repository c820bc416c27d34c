package menu

import (
	"os"
	"path/filepath"
	"strings"
)

// basedirCommand is declared by a program that can start again on another folder.
const basedirCommand = "choose_basedir"

// folderPage walks through the computer's folders, from the user's own.
func folderPage(m *Menu) page {
	home := m.Recall(func() []string {
		dir, _ := os.UserHomeDir() // without one, it begins at the current folder
		return []string{dir}
	})
	return m.folderAt(strings.Join(home, ""))
}

func (m *Menu) folderAt(dir string) page {
	dir = filepath.Clean(dir)
	visit := func(to string) {
		m.replace(func(*Menu) page { return m.folderAt(to) })
		m.top().focusFirst()
		m.top().reveal(m.layout())
	}
	path := setting{get: func() string { return filepath.ToSlash(dir) }, set: visit}
	items := []item{
		do("Use this folder", "q2vk starts again with the game's data, and remembers where it is.", func() { m.call(basedirCommand, dir) }).foremost(),
		text("Folder", path, 255, "").withHelp("Type a path with / between its parts, such as D:/Games."),
		do("Up", "Go to the folder that holds this one.", func() { visit(filepath.Dir(dir)) }),
	}
	for i, name := range m.Recall(func() []string { return subfolders(dir) }) {
		items = append(items, only(i == 0, heading("Inside it"))...)
		items = append(items, entry(name, "›", "", func() { visit(filepath.Join(dir, name)) }))
	}
	return page{
		title: "Find Quake 2", about: "Choose the folder that holds baseq2.", searchable: true,
		aside: card("You are in", dir), items: fixed(items...),
	}
}

// subfolders lists those that are not hidden.
func subfolders(dir string) (names []string) {
	const most = 4096
	entries, _ := os.ReadDir(dir) // one that cannot be read shows as empty
	for _, entry := range entries {
		isDir := entry.IsDir()
		if entry.Type()&os.ModeSymlink != 0 {
			info, err := os.Stat(filepath.Join(dir, entry.Name()))
			isDir = err == nil && info.IsDir()
		}
		if isDir && !strings.HasPrefix(entry.Name(), ".") && len(names) < most {
			names = append(names, entry.Name())
		}
	}
	return names
}
