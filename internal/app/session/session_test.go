package session_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/app/session"
)

// emptyLine is a command line with nothing on it.
type emptyLine struct{}

func (emptyLine) NewHost(space folders.Workspace, config host.Config) *host.Host {
	config.Files, config.Home = space.Files, space.WriteDir()
	return host.New(config)
}

func (emptyLine) StartJournal(*host.Host, folders.Layout, gamecode.Code, string) error { return nil }
func (emptyLine) ApplySettings(*host.Host) error                                       { return nil }
func (emptyLine) RunCommands(*host.Host) error                                         { return nil }
func (emptyLine) Setting(string) string                                                { return "" }
func (emptyLine) OpensMenu() bool                                                      { return false }
func (emptyLine) HasDiscreteGPU() bool                                                 { return false }

// start plays for a second, and reports whether the match waited behind the welcome.
func start(t *testing.T, home string) (welcomed bool, output string) {
	var printed strings.Builder
	s, err := session.New(session.Config{
		Layout: folders.Layout{Home: folders.HomeIn(home)}, CommandLine: emptyLine{},
		Queue: new(event.Queue), Output: &printed, Warn: func(message string) { t.Error(message) },
	})
	if err != nil {
		t.Fatal(err)
	}
	for range 50 {
		s.Step(20 * time.Millisecond)
	}
	welcomed = s.Console.Lookup("paused").Bool()
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	return welcomed, printed.String()
}

func TestOnlyTheFirstStartWelcomes(t *testing.T) {
	home := t.TempDir()
	first, _ := start(t, home)
	if second, _ := start(t, home); !first || second {
		t.Errorf("the first start welcomed: %v; the second: %v", first, second)
	}
}

func TestTheWelcomeRunsNoAliasOfThePlayers(t *testing.T) {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "autoexec.cfg"), []byte(`alias welcome "say hello all"`), 0o644); err != nil {
		t.Fatal(err)
	}
	if welcomed, output := start(t, home); !welcomed || strings.Contains(output, "hello all") {
		t.Errorf("welcomed: %v; the console has:\n%s", welcomed, output)
	}
}
