package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// asProgram makes the test binary run as q2vk, for tests that need a process of their own.
const asProgram = "Q2VK_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// user is someone with an empty home folder, no display and no copy of Quake 2.
type user struct {
	t           *testing.T
	home        string
	program     string
	environment []string
}

func newUser(t *testing.T) *user {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	u := &user{t: t, home: t.TempDir(), program: program}
	u.environment = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "Q2VK_") || strings.HasPrefix(entry, "XDG_") || strings.Contains(entry, "DISPLAY=")
	})
	u.environment = append(u.environment, asProgram+"=1", "HOME="+u.home, "XDG_RUNTIME_DIR="+u.home, "ALSA_CONFIG_PATH="+os.DevNull)
	if cache, err := os.UserCacheDir(); err == nil { // or a software driver compiles every shader for every test
		u.environment = append(u.environment, "MESA_SHADER_CACHE_DIR="+cache)
	}
	return u
}

func (u *user) path(name string) string { return filepath.Join(u.home, name) }

func (u *user) write(name string, content []byte) string {
	u.t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(u.path(name)), 0o777), os.WriteFile(u.path(name), content, 0o666)); err != nil {
		u.t.Fatal(err)
	}
	return u.path(name)
}

func (u *user) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(u.t.Context(), u.program, args...)
	command.Dir, command.Env = u.home, u.environment
	return command
}

type outcome struct {
	status         int
	stdout, stderr string
}

func (u *user) run(args ...string) outcome {
	u.t.Helper()
	var stdout, stderr strings.Builder
	command := u.command(args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		u.t.Fatal(err)
	}
	return outcome{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func (u *user) succeed(args ...string) outcome {
	u.t.Helper()
	result := u.run(args...)
	if result.status != statusDone {
		u.t.Fatalf("q2vk %s: status %d\n%s", strings.Join(args, " "), result.status, result.stderr)
	}
	return result
}

func (u *user) readJSON(into any, args ...string) {
	u.t.Helper()
	if err := json.Unmarshal([]byte(u.succeed(append(args, "--json")...).stdout), into); err != nil {
		u.t.Fatal(err)
	}
}

// refused checks that a command line ends with a status and one line that has some words.
func (u *user) refused(status int, line string, words ...string) {
	u.t.Helper()
	result := u.run(strings.Fields(line)...)
	missing := slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(result.stderr, word) })
	if result.status != status || missing || strings.Count(result.stderr, "\n") != 1 {
		u.t.Errorf("q2vk %s: want status %d and one line with %q; got status %d and:\n%s", line, status, words, result.status, result.stderr)
	}
}

func TestHelpAndVersion(t *testing.T) {
	u := newUser(t)
	for flag, want := range map[string]string{"--help": "export", "--version": buildName + " build"} {
		if result := u.succeed(flag); !strings.Contains(result.stdout, want) || result.stderr != "" {
			t.Errorf("%s: %+v", flag, result)
		}
	}
}

func TestConsoleCommandsAreTakenFromTheCommandLine(t *testing.T) {
	rest, commands := splitConsoleCommands(strings.Fields(
		"shot +set m_pitch -0.022 +bind x +attack +alias +z +back ++forward --pos +1,2,3 arena +echo hi -o a.png"))
	var joined []string
	for _, command := range commands {
		joined = append(joined, strings.Join(command, " "))
	}
	if got := strings.Join(rest, " ") + " | " + strings.Join(joined, "; "); got !=
		"shot --pos +1,2,3 arena -o a.png | set m_pitch -0.022; bind x +attack; alias +z +back; +forward; echo hi" {
		t.Errorf("got %s", got)
	}
}

func TestBashCompletes(t *testing.T) {
	script := newUser(t).succeed("completions", "bash").stdout
	for line, want := range map[string]string{"q2vk be": "bench", "q2vk shot --wo": "--world-only", "q2vk bench --look c": "classic", "q2vk --bas": "--basedir"} {
		probe := `COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _q2vk; echo "${COMPREPLY[@]}"`
		if got, err := exec.Command("bash", "-c", script+probe, "bash", line).CombinedOutput(); err != nil || strings.TrimSpace(string(got)) != want {
			t.Errorf("%q completes to %q, %v", line, got, err)
		}
	}
}
