package modserver

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"
	"time"

	"golang.org/x/image/draw"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/child"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gameapi"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/server"
)

// silenceLimit is how much longer than a mod may hang that the parent waits for any reply.
// A child reports a hang by itself, so this is for one that cannot run at all.
const silenceLimit = time.Minute

// Config is what a [Remote] is made from.
type Config struct {
	// Server is what a server in this process would be made from, without the Game.
	Server server.Config
	Code   gamecode.Code
	Layout folders.Layout
	File   string // a map on disk, which is on the search path
	// Failed hears why a game has ended, unless a command returns that.
	Failed func(error)
}

// Remote stands in for a server. It starts a child when a game is to begin, and again after one has failed.
type Remote struct {
	config  Config
	console *console.Console
	idle    *server.Server
	mirror  *mirror
	shared  map[string]bool // the server's variables
	filters [][]string      // the commands that have filled the lists of addresses
	seed    event.Event

	process   *child.Process // nil unless one is running
	from      *gob.Decoder
	to        *gob.Encoder
	now       time.Duration
	nextClock time.Duration
}

// New declares a server's variables and commands, and has the commands run in the child.
func New(config Config) *Remote {
	c := config.Server.Console
	r := &Remote{config: config, console: c, idle: server.New(config.Server), shared: map[string]bool{cvar.Version: true}}
	gameapi.Declare(c)
	r.mirror = newMirror(c)

	// A console with nothing else on it shows which names are the server's.
	alone, language := config.Server, console.New(nil)
	alone.Console = console.New(nil)
	server.New(alone)
	gameapi.Declare(alone.Console)
	for _, v := range alone.Console.Vars() {
		r.shared[v.Name()] = true
	}
	for _, command := range alone.Console.Commands() {
		if name := command.Name(); language.LookupCommand(name) == nil {
			c.LookupCommand(name).Intercept(func(args []string, here func([]string) error) error { return r.run(name, args, here) })
		}
	}
	return r
}

// Idle is the server in this process, which never runs a game.
func (r *Remote) Idle() *server.Server { return r.idle }

// Handle takes what [server.Server.Handle] takes.
func (r *Remote) Handle(e event.Event) {
	r.now = max(r.now, e.Time)
	switch {
	case e.Kind == event.Seed:
		r.seed = e
	case r.process == nil:
	case e.Kind == event.ServerPacket, e.Kind == event.Clock && r.now >= r.nextClock:
		if _, failure := r.exchange(request{Event: e}); failure != nil {
			r.config.Failed(failure)
		}
	}
}

// NextClock is the time at which the server next needs a Clock event.
func (r *Remote) NextClock() time.Duration {
	if r.process == nil {
		return r.now + time.Hour
	}
	return r.nextClock
}

// Close ends the game and the child.
func (r *Remote) Close() {
	if r.process != nil {
		_, _ = r.exchange(request{Command: []string{"killserver"}}) // nobody is left to tell
	}
	if r.process != nil {
		r.process.Kill()
		_ = r.ended()
	}
}

// run runs one of the server's commands: in the child if there is one, or if it starts a game.
func (r *Remote) run(name string, args []string, here func([]string) error) (err error) {
	words := append([]string{name}, args...)
	if r.process == nil && slices.Contains([]string{"map", "gamemap", "load"}, name) {
		if err := r.start(); err != nil {
			return err
		}
	}
	if r.process == nil {
		err = here(args)
	} else {
		err = r.runInChild(words, here)
	}
	if err == nil && fillsFilter(words) {
		r.filters = append(r.filters, words)
	}
	return err
}

func (r *Remote) runInChild(words []string, here func([]string) error) error {
	result, failure := r.exchange(request{Command: words})
	switch {
	case failure != nil:
		r.config.Failed(failure)
		return failure
	case result.Error != "":
		return errors.New(result.Error)
	case words[0] == "unban": // bans are saved from this process
		return here(words[1:])
	case changesAddresses(words): // sv_http is served from this process
		return here(words[1:])
	case words[0] == "ban":
		for _, address := range result.Bans {
			_ = here([]string{address}) // the child has accepted it
		}
	}
	return nil
}

// fillsFilter reports whether a command is one such as addban or sv addip.
func fillsFilter(words []string) bool {
	name := strings.ToLower(words[0])
	if name == "sv" && len(words) > 1 {
		return slices.Contains([]string{"addip", "removeip"}, strings.ToLower(words[1]))
	}
	return strings.HasPrefix(name, "add") || strings.HasPrefix(name, "del")
}

// changesAddresses tells those from the commands that fill other lists.
func changesAddresses(words []string) bool {
	name := strings.ToLower(words[0])
	return fillsFilter(words) && (name == "sv" || strings.HasSuffix(name, "ban") || strings.HasSuffix(name, "hole"))
}

func (r *Remote) start() error {
	process, err := child.Start(Role, nil, child.Streams{Out: r.console, Err: r.console})
	if err != nil {
		return fmt.Errorf("no process can be started for %s: %w", r.config.Code.Name(), err)
	}
	r.process, r.from, r.to = process, gob.NewDecoder(process), gob.NewEncoder(process)
	with := r.config
	if r.to.Encode(setup{with.Code, with.Layout, with.File, with.Server.Home, with.Server.NoAutosave}) != nil {
		return r.ended()
	}
	for _, v := range r.console.Vars() {
		r.mirror.changed[v] = true
	}
	r.seed.Kind, r.seed.Time = event.Seed, r.now
	requests := []request{{Event: r.seed}}
	for _, address := range bans(r.console) {
		requests = append(requests, request{Command: []string{"ban", address}})
	}
	for _, words := range r.filters {
		requests = append(requests, request{Command: words})
	}
	for _, next := range requests {
		if _, failure := r.exchange(next); failure != nil {
			return failure
		}
	}
	return nil
}

// isShared reports whether a variable is the server's or the mod's. The child neither sees
// nor sets those of the client.
func (r *Remote) isShared(v *console.Var) bool { return r.shared[v.Name()] || gameapi.MaySet(v) }

// exchange has the child serve a request, and does here what it did there. After a failure
// there is no child.
func (r *Remote) exchange(asked request) (result reply, failure error) {
	if limit := r.console.Lookup(gameapi.TimeoutVariable).Int(); limit > 0 {
		defer time.AfterFunc(time.Duration(limit)*time.Second+silenceLimit, r.process.Kill).Stop()
	}
	asked.Variables = r.mirror.take(r.isShared)
	err := r.to.Encode(&asked)
	for err == nil {
		result = reply{}
		err = r.from.Decode(&result)
		if err != nil || result.Question == nil {
			break
		}
		err = r.to.Encode(r.answer(result.Question))
	}
	if err == nil {
		r.follow(&result)
	}
	switch {
	case err != nil:
		return result, r.ended()
	case result.Failure != "":
		r.process.Kill()
		_ = r.ended() // it has said why
		return result, errors.New(result.Failure)
	}
	return result, nil
}

func (r *Remote) follow(result *reply) {
	r.nextClock = result.NextClock
	r.mirror.apply(result.Variables, r.isShared)
	if len(result.Output) > 0 {
		_, _ = r.console.Write(result.Output) // as with any other print
	}
	for _, p := range result.Packets {
		r.config.Server.Sender.Send(p.To, p.Data)
	}
	if len(result.Variables) > 0 {
		several := cvar.Bool(r.console, cvar.Deathmatch) || cvar.Bool(r.console, cvar.Coop)
		r.console.AllowCheats(!result.Running || !several || cvar.Bool(r.console, cvar.Cheats))
	}
	if result.Started {
		r.config.Server.LevelStarting()
	}
}

// ended waits for a child that has stopped answering, and returns why it has.
func (r *Remote) ended() error {
	err := r.process.Wait()
	r.process = nil
	r.console.Lookup(cvar.MapName).Set("")
	r.console.AllowCheats(true)
	return Explain(r.config.Code, err)
}

// Explain words the end of a mod's process, given the result of waiting for it.
func Explain(code gamecode.Code, err error) error {
	if _, said := errors.AsType[*child.Failure](err); said {
		return err
	}
	return fmt.Errorf("the process of %s has ended without a word: %w", code.Name(), cmp.Or(err, io.EOF))
}

func (r *Remote) answer(q *question) (a answer) {
	switch with := &r.config.Server; {
	case q.Picture:
		a.Picture = shrink(with.Picture())
	case q.Resolve != "":
		var err error
		a.Address, err = with.Resolve(q.Resolve)
		a.Text = fmt.Sprint(err)
	default:
		a.Text = with.DownloadURL(q.DownloadURL)
	}
	return a
}

// shrink makes a picture small enough to send at once, and still large enough for a thumbnail.
func shrink(picture image.Image) *image.RGBA {
	const width = 640
	if picture == nil || picture.Bounds().Empty() {
		return nil
	}
	size := picture.Bounds().Size()
	small := image.NewRGBA(image.Rect(0, 0, width, min(max(width*size.Y/size.X, 1), width)))
	draw.ApproxBiLinear.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
	return small
}
