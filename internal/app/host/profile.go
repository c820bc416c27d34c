package host

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
)

// Profile is what the user's console keeps between runs: settings, bindings and
// history. There is one for all mods.
type Profile struct {
	host    *Host
	console *console.Console
	layout  folders.Layout
	warn    func(message string)

	file    settingsFile
	changes uint64 // the console's count at the last look
	loaded  []byte // the settings that the file gave, which a new or repaired one starts with
	damaged []byte // what the file held, if it had bad lines
	history []string
	warned  bool
}

// LoadProfile runs the saved config, any newer config.cfg that the user has put in
// the home folder, and autoexec.cfg. Bad lines are warnings.
func (h *Host) LoadProfile(layout folders.Layout, warn func(message string)) *Profile {
	c := h.Console
	p := &Profile{host: h, console: c, layout: layout, warn: warn}
	p.warned = layout.Home.Config == layout.Home.Data && layout.CheckHome() != nil // the user has been told
	c.Command("writeconfig", "[FILE]: Save the settings now, or a copy of them in the config folder.", p.writeCopy)

	own := layout.Home.ConfigFile()
	content, err := readConfig(os.Open(own))
	if !h.runConfig(own, content, err, warn) {
		p.damaged = content
	}
	p.loaded = c.Config()
	p.file = settingsFile{known: parseSettings(p.loaded), unsaved: settings{}}
	for _, dir := range []string{layout.WriteDir(), layout.Home.Config} {
		if foreign := filepath.Join(dir, "config.cfg"); isNewer(foreign, own) {
			content, err = readConfig(os.Open(foreign))
			h.runConfig(foreign, content, err, warn)
		}
	}
	p.file.note(parseSettings(c.Config()))

	content, err = readConfig(h.config.Files.Open("autoexec.cfg"))
	p.runAutoexec("autoexec.cfg", content, err)
	path := filepath.Join(layout.Home.Config, "autoexec.cfg")
	content, err = readConfig(os.Open(path))
	p.runAutoexec(path, content, err)
	p.file.known = parseSettings(c.Config()) // what autoexec.cfg sets is kept there alone

	_ = h.Call("unused", "count") // which only prints
	h.Remember(p.readHistory())
	p.history = slices.Clone(c.History())
	return p
}

// runAutoexec also drops the saved config's copies of the file's aliases and variables,
// which would outlive their lines. A binding stays, or its key would lose its default too.
func (p *Profile) runAutoexec(name string, content []byte, err error) {
	p.host.runConfig(name, content, err, p.warn)
	if p.layout.Game != "" {
		return // the other mods may need the copies
	}
	text, _ := console.Decode(content) // running it has reported that
	for key, statement := range parseSettings([]byte(text)) {
		saved := key.valueIn(p.file.known[key])
		if (key.kind == "alias" || key.kind == "set") && saved != "" && saved == key.valueIn(statement) {
			p.file.unsaved[key] = ""
		}
	}
}

// runConfig runs a file that has been read with an error, and reports whether all was well.
func (h *Host) runConfig(name string, content []byte, err error, warn func(message string)) bool {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return true
	}
	if err == nil {
		err = h.ExecuteFile(name, content)
	}
	if err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			warn(line)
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
		p.saveUnsaved()
	}
}

func (p *Profile) saveUnsaved() {
	p.file.note(parseSettings(p.console.Config()))
	if len(p.file.unsaved) == 0 {
		return
	}
	if err := p.save(); err != nil && !p.warned {
		p.warned = true
		p.warn(fmt.Sprintf("settings will not be kept: %v; choose another folder with --home", err))
	}
}

func (p *Profile) save() error {
	path := p.layout.Home.ConfigFile()
	return p.file.save(path, func(content []byte) ([]byte, error) {
		switch {
		case len(content) == 0:
			return p.loaded, nil
		case bytes.Equal(content, p.damaged):
			return p.loaded, atomicfile.WriteBytes(path+".bak", content)
		}
		return content, nil
	})
}

func (p *Profile) writeCopy(args []string) error {
	if len(args) == 0 {
		p.file.note(parseSettings(p.console.Config()))
		return p.save()
	}
	name := strings.TrimSuffix(args[0], ".cfg") + ".cfg"
	if !filepath.IsLocal(name) || slices.Contains([]string{"config.cfg", "autoexec.cfg", "bans.cfg"}, strings.ToLower(filepath.Base(name))) {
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

func (p *Profile) readHistory() []string {
	history, _ := readConfig(os.Open(p.historyFile())) // there may be none yet
	return strings.FieldsFunc(string(history), func(r rune) bool { return r == '\n' || r == '\r' })
}

// saveHistory adds the lines of this run to those that the file has by now.
func (p *Profile) saveHistory() {
	typed := p.console.History()
	for _, old := range p.history {
		if len(typed) > 0 && typed[0] == old {
			typed = typed[1:]
		}
	}
	if len(typed) == 0 {
		return
	}
	// The history is not worth a second warning about the same folder.
	_ = atomicfile.Write(p.historyFile(), func(w io.Writer) error {
		merged := console.New(nil)
		for _, line := range append(p.readHistory(), typed...) {
			merged.Remember(line)
		}
		_, err := io.WriteString(w, strings.Join(merged.History(), "\n")+"\n")
		return err
	})
}

// Close saves what has changed, and the history.
func (p *Profile) Close() error {
	p.saveUnsaved()
	p.saveHistory()
	return nil
}
