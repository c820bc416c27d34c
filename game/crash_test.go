//go:build unix

package game_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/q2vk/q2vk/game/internal/gametest"
)

// saver runs the test again as a process that does nothing but save.
func saver(t *testing.T, home string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "Q2VK_TEST_SAVE_IN="+home)
	return cmd
}

func inHome(t *testing.T, home string) *Stage {
	setup := crowd(300)
	setup.Home = home
	return New(t, setup)
}

func TestAProcessKilledInMidSaveLeavesAWholeSave(t *testing.T) {
	if home := os.Getenv("Q2VK_TEST_SAVE_IN"); home != "" {
		for s := inHome(t, home); ; fmt.Println("saved") {
			s.Step()
			s.Rig.Exec("save")
		}
	}
	home := t.TempDir()
	s := inHome(t, home)
	for round := range 8 {
		cmd := saver(t, home)
		output, err := cmd.StdoutPipe()
		if err != nil || cmd.Start() != nil {
			t.Fatal("cannot start the saver", err)
		}
		line, _ := bufio.NewReader(output).ReadString('\n')
		time.Sleep(time.Duration(round) * 900 * time.Microsecond)
		_ = cmd.Process.Kill()
		_ = cmd.Wait() // it reports the kill
		Equal(t, "the saver said", line, "saved\n")
		s.Rig.Exec("load")
	}
}

func TestAFullDiskLeavesTheEarlierSave(t *testing.T) {
	if home := os.Getenv("Q2VK_TEST_SAVE_IN"); home != "" {
		s := inHome(t, home)
		signal.Ignore(syscall.SIGXFSZ)
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 2000, Max: 2000}); err != nil {
			t.Fatal(err)
		}
		fmt.Println(s.Rig.Console.Execute("save"))
		return
	}
	home := t.TempDir()
	s := inHome(t, home)
	s.Run(2 * time.Second)
	s.Rig.Exec("save")
	saved := s.Hash()
	output, _ := saver(t, home).Output()
	Equal(t, "the saver said "+string(output), strings.Contains(string(output), "cannot write "+savePath(t, home, "quick")), true)
	s.Run(time.Second)
	s.Rig.Exec("load")
	Equal(t, "the game that loads", s.Hash(), saved)
}
