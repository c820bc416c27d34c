package host

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/atomicfile"
	"github.com/q2vk/q2vk/internal/folders"
)

// Profile is what the user's console keeps between runs: settings, bindings and
// history. There is one for all mods.
type Profile struct {
	host    *Host
	console *console.Console
	layout  folders.Layout
	warn    func(message string)

	saved   []byte // what the file holds
	changes uint64 // the console's count at that time
	damaged bool   // the file has lines that saving would lose
	warned  bool
}

// LoadProfile runs the saved config, any newer config.cfg that the user has put in
// the home folder, and autoexec.cfg. Bad lines are warnings.
func (h *Host) LoadProfile(layout folders.Layout, warn func(message string)) *Profile {
	c, files := h.Console, h.config.Files
	p := &Profile{host: h, console: c, layout: layout, warn: warn}
	c.Command("writeconfig", "[FILE]: Save the settings now, or a copy of them in the config folder.", p.writeCopy)

	own := layout.Home.ConfigFile()
	content, err := readConfig(os.Open(own))
	p.saved, p.damaged = content, !p.run(own, content, err)
	p.changes = c.Changes(console.Archive)
	for _, dir := range []string{layout.WriteDir(), layout.Home.Config} {
		if foreign := filepath.Join(dir, "config.cfg"); isNewer(foreign, own) {
			p.runFile(foreign)
		}
	}
	content, err = readConfig(files.Open("autoexec.cfg"))
	p.run("autoexec.cfg", content, err)
	p.runFile(filepath.Join(layout.Home.Config, "autoexec.cfg"))

	history, _ := readConfig(os.Open(p.historyFile())) // there may be none yet
	h.Remember(strings.FieldsFunc(string(history), func(r rune) bool { return r == '\n' || r == '\r' }))
	return p
}

func (p *Profile) runFile(path string) {
	content, err := readConfig(os.Open(path))
	p.run(path, content, err)
}

// run runs a file that has been read with an error, and reports whether all was well.
func (p *Profile) run(name string, content []byte, err error) bool {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return true
	}
	if err == nil {
		err = p.host.ExecuteFile(name, content)
	}
	if err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			p.warn(line)
		}
	}
	return err == nil
}

// isNewer reports whether a file exists and the other is older or absent.
func isNewer(path, other string) bool {
	info, err := os.Stat(path)
	otherInfo, otherErr := os.Stat(other)
	return err == nil && (otherErr != nil || info.ModTime().After(otherInfo.ModTime()))
}

// SaveChanges writes the config if a setting has changed. A folder that cannot be
// written to is one warning.
func (p *Profile) SaveChanges() {
	if changes := p.console.Changes(console.Archive); changes != p.changes {
		p.changes = changes
		if err := p.save(); err != nil && !p.warned {
			p.warned = true
			p.warn(fmt.Sprintf("settings will not be kept: %v; choose another folder with --home", err))
		}
	}
}

func (p *Profile) save() error {
	path, content := p.layout.Home.ConfigFile(), p.console.Config()
	if bytes.Equal(content, p.saved) {
		return nil
	}
	if p.damaged {
		if err := os.Rename(path, path+".bak"); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		p.damaged = false
	}
	if err := atomicfile.WriteBytes(path, content); err != nil {
		return err
	}
	p.saved = content
	return nil
}

func (p *Profile) writeCopy(args []string) error {
	if len(args) == 0 {
		return p.save()
	}
	name := strings.TrimSuffix(args[0], ".cfg") + ".cfg"
	if !filepath.IsLocal(name) || strings.EqualFold(filepath.Base(name), "config.cfg") || strings.EqualFold(filepath.Base(name), "autoexec.cfg") {
		return fmt.Errorf("writeconfig: will not write %s; give a plain name of your own", name)
	}
	path := filepath.Join(p.layout.Home.Config, name)
	if err := atomicfile.WriteBytes(path, p.console.Config()); err != nil {
		return err
	}
	p.console.Printf("Wrote %s\n", path)
	return nil
}

func (p *Profile) historyFile() string { return filepath.Join(p.layout.Home.Data, "history.txt") }

// Close saves what has changed, and the history.
func (p *Profile) Close() error {
	p.SaveChanges()
	if history := p.console.History(); len(history) > 0 {
		// The history is not worth a second warning about the same folder.
		_ = atomicfile.WriteBytes(p.historyFile(), []byte(strings.Join(history, "\n")+"\n"))
	}
	return nil
}
