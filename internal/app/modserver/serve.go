package modserver

import (
	"encoding/gob"
	"errors"
	"image"
	"io"
	"io/fs"
	"net/netip"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/child"
	"github.com/q2vk/q2vk/internal/app/gameapi"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/server"
)

// childServer is the child's end.
type childServer struct {
	from    *gob.Decoder
	to      *gob.Encoder
	console *console.Console
	mirror  *mirror
	server  *server.Server
	mod     gameapi.Mod
	reply   reply // so far
}

// Serve runs the server that a [Remote] has started this process for. It returns when that
// has done with it, or the mod has failed.
func Serve(parent *child.Parent) error {
	signal.Ignore(os.Interrupt, syscall.SIGHUP) // a terminal sends these to the parent too, which then ends the game in good order
	s := &childServer{from: gob.NewDecoder(parent), to: gob.NewEncoder(parent)}
	var with setup
	if err := s.from.Decode(&with); err != nil {
		return err
	}
	search, err := with.Layout.Open(with.File, builtin.FS(), func(string) {}) // the parent has warned of the same files
	if err != nil {
		return err
	}
	s.console = console.New(s)
	s.mod, _, err = with.Code.Open(gamecode.Setting{Layout: with.Layout, Console: s.console, Stuck: func(err error) { parent.Exit(1, err) }})
	if err != nil {
		return err
	}
	s.server = server.New(server.Config{
		Console: s.console, Files: search.Files, Game: s.mod, Sender: s, Home: with.Home, NoAutosave: with.NoAutosave,
		LevelStarting: func() { s.reply.Started = true }, Picture: s.picture, Resolve: s.resolve, DownloadURL: s.downloadURL,
	})
	s.declare(search.Files, with.Layout.Game)
	s.mirror = newMirror(s.console)
	for s.mod.Err() == nil {
		if err := s.serveOne(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
	}
	return s.mod.Err()
}

// declare adds what a mod expects of a console besides the server's commands.
func (s *childServer) declare(files fs.FS, game string) {
	s.console.Var(cvar.Game, "", console.Serverinfo, "The mod whose data is loaded.").Set(game)
	s.console.ReadFilesWith(func(name string) ([]byte, error) { return fs.ReadFile(files, name) })
	s.console.Command("quit", "End the game.", func([]string) error { return s.console.Call("killserver") })
	s.console.Command("say", "TEXT: Say something to every player.", func(args []string) error {
		s.server.Announce(strings.Join(args, " "))
		return nil
	})
}

func (s *childServer) serveOne() error {
	var r request
	if err := s.from.Decode(&r); err != nil {
		return err
	}
	all := func(*console.Var) bool { return true }
	s.mirror.apply(r.Variables, all)
	if r.Command != nil {
		if err := s.console.Call(r.Command...); err != nil {
			s.reply.Error = err.Error()
		}
		s.reply.Bans = bans(s.console)
	} else {
		s.server.Handle(r.Event)
	}
	if r.Event.Kind == event.Clock { // as it is with a command
		s.console.Run()
	}
	if err := s.mod.Err(); err != nil {
		s.server.Shutdown(err.Error())
		s.reply.Failure = err.Error()
	}
	s.reply.Variables, s.reply.Running, s.reply.NextClock = s.mirror.take(all), s.server.Running(), s.server.NextClock()
	err := s.to.Encode(&s.reply)
	s.reply = reply{}
	return err
}

// bans lists the addresses that a console would keep in its config.
func bans(c *console.Console) (addresses []string) {
	for line := range strings.Lines(string(c.Config())) {
		if address, ok := strings.CutPrefix(line, "ban "); ok {
			addresses = append(addresses, strings.TrimSpace(address))
		}
	}
	return addresses
}

// Write takes the console's output.
func (s *childServer) Write(text []byte) (int, error) {
	const mostOutput = 1 << 20 // for one request
	if len(s.reply.Output) < mostOutput {
		s.reply.Output = append(s.reply.Output, text...)
	}
	return len(text), nil
}

func (s *childServer) Send(to netip.AddrPort, data []byte) {
	s.reply.Packets = append(s.reply.Packets, packet{to, slices.Clone(data)})
}

// ask gets an empty answer if the parent has gone.
func (s *childServer) ask(q question) (a answer) {
	if s.to.Encode(&reply{Question: &q}) == nil {
		_ = s.from.Decode(&a)
	}
	return a
}

func (s *childServer) picture() image.Image {
	if picture := s.ask(question{Picture: true}).Picture; picture != nil {
		return picture
	}
	return nil
}

func (s *childServer) resolve(host string) (netip.Addr, error) {
	a := s.ask(question{Resolve: host})
	if !a.Address.IsValid() {
		return a.Address, errors.New(a.Text)
	}
	return a.Address, nil
}

func (s *childServer) downloadURL(client netip.AddrPort) string {
	return s.ask(question{DownloadURL: client}).Text
}
