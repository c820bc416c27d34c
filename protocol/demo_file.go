package protocol

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// DemoFile is a [DemoWriter] with a file of its own.
type DemoFile struct {
	*DemoWriter
	file   *os.File
	buffer *bufio.Writer
}

// CreateDemo starts demos/NAME.dm2 in a game directory. It never replaces a demo: if
// the name is taken, a number is added to it.
func CreateDemo(gameDir, name string, gamestate *Gamestate) (*DemoFile, error) {
	name = strings.TrimSuffix(name, ".dm2")
	if gameDir == "" {
		return nil, errors.New("there is no folder to record to")
	}
	if !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`) {
		return nil, fmt.Errorf("%q cannot name a demo", name)
	}
	folder := filepath.Join(gameDir, "demos")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, err
	}
	for number, free := 2, name; ; number++ {
		file, err := os.OpenFile(filepath.Join(folder, free+".dm2"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if err == nil {
			buffer := bufio.NewWriter(file)
			return &DemoFile{DemoWriter: NewDemoWriter(buffer, gamestate), file: file, buffer: buffer}, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
		free = fmt.Sprintf("%s-%d", name, number)
	}
}

// Name is the file's path.
func (d *DemoFile) Name() string { return d.file.Name() }

// Close ends the demo and closes its file.
func (d *DemoFile) Close() error {
	return cmp.Or(d.DemoWriter.Close(), d.buffer.Flush(), d.file.Close())
}
