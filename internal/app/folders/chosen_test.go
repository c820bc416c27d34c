package folders

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAChosenFolderIsFoundAgain(t *testing.T) {
	home, dir := HomeIn(filepath.Join(t.TempDir(), "new")), t.TempDir()
	system := System{OS: "linux", Getenv: func(string) string { return "" }, Root: t.TempDir()}
	base := filepath.Join(dir, BaseGame)
	if err := os.Mkdir(base, 0o755); err != nil {
		t.Fatal(err)
	}
	if _, err := home.Choose(dir); err == nil || len(system.Discover(home)) > 0 {
		t.Fatal("a folder with no data was taken")
	}
	if err := os.WriteFile(filepath.Join(base, "pak0.pak"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	_, err := home.Choose(base)
	if found := system.Discover(home); err != nil || len(found) != 1 || found[0].Dir != dir {
		t.Errorf("it finds %+v, after %v", found, err)
	}
}
