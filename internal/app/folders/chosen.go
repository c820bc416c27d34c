package folders

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/q2vk/q2vk/internal/base/atomicfile"
)

const chosenOrigin = "chosen in the menu"

func (h Home) chosenFile() string { return filepath.Join(h.Config, "basedir.txt") }

// chosen is the folder that [Home.Choose] has remembered, if any.
func (h Home) chosen() []string {
	text, err := os.ReadFile(h.chosenFile())
	if err != nil {
		return nil
	}
	return []string{strings.TrimRight(string(text), "\r\n")}
}

// Choose returns the Quake 2 in a folder, or around a baseq2, and has [System.Discover] prefer it from now on.
func (h Home) Choose(path string) (Install, error) {
	dir, err := filepath.Abs(path)
	if err != nil {
		return Install{}, err
	}
	if strings.EqualFold(filepath.Base(dir), BaseGame) {
		dir = filepath.Dir(dir)
	}
	install, found := inspect(dir)
	if !found || !hasData(install.Bases[0]) {
		return Install{}, fmt.Errorf("%s holds no baseq2 with a pak0.pak in it", dir)
	}
	install.Origin = chosenOrigin
	if err := os.MkdirAll(h.Config, 0o755); err != nil {
		return Install{}, err
	}
	return install, atomicfile.WriteBytes(h.chosenFile(), []byte(dir+"\n"))
}
