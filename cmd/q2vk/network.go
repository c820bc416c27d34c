package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/app/journal"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
	"github.com/q2vk/q2vk/internal/base/version"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// networkFlags are shared by play and serve.
type networkFlags struct {
	Listen  string `placeholder:"HOST:PORT" help:"Let others join at this address. Either part may be left out; the default is every address, port 27910."`
	Journal string `placeholder:"FILE" help:"Record all that happens, for q2vk replay."`
}

// askToListen turns --listen into the variables that a [host.Network] follows.
func (f networkFlags) askToListen(h *host.Host) error {
	if f.Listen == "" {
		return nil
	}
	ip, port, err := net.SplitHostPort(f.Listen)
	if err != nil && strings.Trim(f.Listen, "0123456789") == "" {
		port = f.Listen
	} else if err != nil {
		ip = strings.Trim(f.Listen, "[]")
	}
	err = errors.Join(h.Call("set", cvar.Listen, "1"), h.Call("set", cvar.IP, ip))
	if port != "" {
		err = errors.Join(err, h.Call("set", cvar.Port, port))
	}
	return err
}

// The fields of a journal's header.
const (
	headerBuild = iota
	headerRole
	headerInstall
	headerMod
	headerFile // a map or demo that was named by its path
	headerHome
	headerFields
)

const clientRole, serverRole = "client", "server"

// startJournal records a new host, if --journal asks for that.
func (f networkFlags) startJournal(a *app, h *host.Host, layout folders.Layout, argument string) error {
	if f.Journal == "" {
		return nil
	}
	file, err := createJournal(f.Journal)
	if err != nil {
		return err
	}
	a.closeAtEnd(file)
	if file.Name() != f.Journal {
		a.warn(fmt.Sprintf("%s is taken, so the journal is %s", f.Journal, file.Name()))
	}
	header := [headerFields]string{
		headerBuild: version.String(), headerRole: serverRole, headerMod: layout.Game,
		headerInstall: absolute(cmp.Or(layout.Install.Archive, layout.Install.Dir)),
		headerFile:    absolute(folders.OnDisk(argument)), headerHome: absolute(layout.Home.Data),
	}
	if h.Client != nil {
		header[headerRole] = clientRole
	}
	h.Record(file, header[:])
	return nil
}

// createJournal numbers the name of another journal. It refuses that of any other file,
// since "--journal level.bsp" is an easy slip.
func createJournal(name string) (*os.File, error) {
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		old, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		_, err = journal.NewReader(old)
		err = errors.Join(err, old.Close())
		if err != nil {
			return nil, fmt.Errorf("--journal would overwrite %s: %w", name, err)
		}
	}
	return atomicfile.Create(atomicfile.Numbered(name))
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil && path != "" {
		return whole
	}
	return path
}
