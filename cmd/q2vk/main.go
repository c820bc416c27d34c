// Q2vk is a Quake 2 engine with a Vulkan renderer. It plays, serves, benchmarks and
// exports levels; run "q2vk --help" for the commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/internal/base/version"
)

//go:generate go test -run ConsoleReference -update-reference

// The exit statuses.
const (
	statusDone   = 0
	statusFailed = 1
	statusUsage  = 2
)

// commandLine is the grammar. Each command has a file of its own.
type commandLine struct {
	globalFlags

	Play   playCmd   `cmd:"" default:"withargs" help:"Play a map or watch a demo. With neither: the menu, or the built-in arena if there is no game data."`
	Serve  serveCmd  `cmd:"" help:"Run a server for others to join, or simulate a match between bots."`
	Shot   shotCmd   `cmd:"" help:"Draw one picture of a map or a demo, with no window."`
	Bench  benchCmd  `cmd:"" help:"Time the render paths on a map, a demo or a stress scene."`
	Report reportCmd `cmd:"" help:"Put reports saved by bench --json side by side."`
	Info   infoCmd   `cmd:"" help:"Describe a map, demo, model or archive; with no file, this computer's devices and folders."`
	Export exportCmd `cmd:"" help:"Turn maps and models into glTF or OBJ."`
	Replay replayCmd `cmd:"" help:"Run a journal again, and check that it reaches the same state."`

	Completions completionsCmd `cmd:"" help:"Print a completion script for a shell."`
}

// globalFlags apply to every command.
type globalFlags struct {
	Basedir  string           `placeholder:"DIR" env:"Q2VK_BASEDIR" help:"The folder that holds baseq2. Found by itself if Quake 2 is installed in a usual place."`
	Game     string           `placeholder:"MOD" help:"Load a mod: a folder beside baseq2, or in your own data folder."`
	Home     string           `placeholder:"DIR" env:"Q2VK_HOME" help:"Keep config, saves and screenshots here."`
	Device   string           `placeholder:"NAME|INDEX" help:"The Vulkan device, as q2vk info lists them."`
	Validate bool             `help:"Turn on the Khronos validation layer, and fail if it finds anything."`
	Version  kong.VersionFlag `help:"Print the version."`
}

// usageError is a fault in the command line that its grammar cannot catch.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// The heap is mostly pictures and meshes, which the collector need not read, and play
// allocates nothing. Collecting early is cheap, and keeps loading from doubling the memory.
const heapGrowthPercent = 20

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(heapGrowthPercent)
	}
	runIfModServer()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second signal ends a program that is slow to stop
	ctx = arrangeConsole(ctx, os.Args[1:])
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run is the whole program. It returns the exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{started: clock.Now(), ctx: ctx, stdin: stdin, stdout: stdout, stderr: stderr}
	err := a.run(args)
	if err == nil {
		return statusDone
	}
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		lines[i] = printable(line) // it may quote a stranger's file
	}
	message := strings.Join(lines, "\n")
	a.say("q2vk: %s", message)
	alert(message, time.Since(a.started))
	if _, ok := errors.AsType[usageError](err); ok {
		return statusUsage
	}
	return statusFailed
}

func (a *app) run(args []string) error {
	var line commandLine
	answered := false // by --help or --version
	parser := newParser(&line, kong.Writers(a.stdout, a.stderr), kong.Exit(func(int) { answered = true }))
	args, a.commands = splitConsoleCommands(args)
	if len(args) > 0 && args[0] == "help" { // which would otherwise be a map to play
		args = slices.Concat(args[1:], []string{"--help"})
	}
	chosen, err := parser.Parse(args)
	if answered {
		return nil
	}
	if err != nil {
		return usagef("%w (see q2vk --help)", err)
	}
	a.globalFlags = line.globalFlags
	return errors.Join(a.runChosen(chosen), a.close())
}

// runChosen turns a panic into a crash report. Nothing is saved or closed after one,
// since the state may be damaged.
func (a *app) runChosen(chosen *kong.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			if layout, layoutErr := a.layout(); layoutErr == nil {
				a.watchForCrashes(layout.Home)
			}
			err, a.closers = a.crashes.Panicked(cause), nil
		}
	}()
	return chosen.Run(a)
}

func newParser(line *commandLine, options ...kong.Option) *kong.Kong {
	return kong.Must(line, append(options,
		kong.Name("q2vk"),
		kong.Description("A Quake 2 engine with a Vulkan renderer. Console commands may follow: +set name Ranger +map arena"),
		kong.Vars{"version": version.String() + ", " + buildName + " build"},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.WithHyphenPrefixedParameters(true), // for --pos -64,0,24
	)...)
}
