// Package child runs this program again as a process of its own, for work that may crash.
// The parent learns why the child ended, and the child never outlives the parent.
//
// They talk over pipes of their own, since foreign code in the child may use the standard streams.
package child

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// Role tells a child what it is for.
type Role string

// roleVariable is the environment variable that holds a child's role, and then its pipes.
const roleVariable = "Q2VK_CHILD"

// The pipes. The first two lead to the child.
const (
	lifelinePipe = iota // a byte asks the child to stop, and the end tells it that the parent has gone
	requestPipe
	replyPipe
	resultPipe // the child's last words: a mark, and any error

	pipeCount = iota
)

const (
	resultMark    = "\n"
	maxResult     = 4 << 10
	streamsToDrop = time.Second // how long to wait for output that a child's own children hold open
)

type pipes [pipeCount]*os.File

func (p *pipes) close() {
	for _, file := range p {
		_ = file.Close() // nothing is buffered, and a nil file is harmless
	}
}

// Process is a child, as its parent sees it. Writing sends it requests, and reading takes its replies.
type Process struct {
	command *exec.Cmd
	pipes   pipes
}

// Streams are a child's standard ones. Any may be nil.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Start runs this program with a command line, in a role.
func Start(role Role, args []string, streams Streams) (*Process, error) {
	program, err := executable()
	if err != nil {
		return nil, err
	}
	p := &Process{command: exec.Command(program, args...)}
	p.command.Args[0] = os.Args[0]
	p.command.Stdin, p.command.Stdout, p.command.Stderr, p.command.WaitDelay = streams.In, streams.Out, streams.Err, streamsToDrop
	var theirs pipes
	defer theirs.close()
	for i := 0; i < pipeCount && err == nil; i++ {
		if i <= requestPipe {
			theirs[i], p.pipes[i], err = os.Pipe()
		} else {
			p.pipes[i], theirs[i], err = os.Pipe()
		}
	}
	if err == nil {
		p.command.Env = append(os.Environ(), fmt.Sprintf("%s=%s %s", roleVariable, role, strings.Join(handDown(p.command, theirs[:]), " ")))
		err = p.command.Start()
	}
	if err != nil {
		p.pipes.close()
		return nil, err
	}
	return p, nil
}

func (p *Process) Read(data []byte) (int, error)  { return p.pipes[replyPipe].Read(data) }
func (p *Process) Write(data []byte) (int, error) { return p.pipes[requestPipe].Write(data) }

// Stop asks the child to end.
func (p *Process) Stop() { _, _ = p.pipes[lifelinePipe].Write([]byte{0}) } // it may have ended already

// Kill ends the child at once.
func (p *Process) Kill() { _ = p.command.Process.Kill() } // it may have ended already

// Failure is the error that a child gave as it ended.
type Failure struct {
	Message string
	Status  int
}

func (f *Failure) Error() string { return f.Message }

// Wait returns when the child has ended: nil if it meant to, a [Failure] if it said what was
// wrong, or else how it died, such as "signal: killed".
func (p *Process) Wait() error {
	defer p.pipes.close()
	err := p.command.Wait()
	if p.command.ProcessState == nil {
		return err
	}
	result, _ := io.ReadAll(io.LimitReader(p.pipes[resultPipe], maxResult)) // what cannot be read was not said
	switch message, said := strings.CutPrefix(string(result), resultMark); {
	case !said:
		return errors.New(p.command.ProcessState.String())
	case message != "":
		return &Failure{message, p.command.ProcessState.ExitCode()}
	}
	return nil
}

// Parent is the process that started this one. Reading takes its requests, and writing sends it replies.
type Parent struct {
	Role Role
	// Stopping is done once the parent has asked this process to end.
	Stopping context.Context

	pipes pipes
}

// OfThisProcess returns the parent, or nil if this process is no child. From then on, this
// process ends when the parent does.
var OfThisProcess = sync.OnceValue(func() *Parent {
	fields := strings.Fields(os.Getenv(roleVariable))
	if len(fields) != 1+pipeCount {
		return nil
	}
	_ = os.Unsetenv(roleVariable) // it is set, so it is a valid name
	stopping, stop := context.WithCancel(context.Background())
	p := &Parent{Role: Role(fields[0]), Stopping: stopping}
	for i := range p.pipes {
		var handle uintptr
		_, _ = fmt.Sscan(fields[1+i], &handle) // a bad one reads as a parent that has gone
		p.pipes[i] = inherit(handle)
	}
	go func() {
		for {
			if _, err := p.pipes[lifelinePipe].Read(make([]byte, 1)); err != nil {
				exitNow(1)
			}
			stop()
		}
	}()
	return p
})

func (p *Parent) Read(data []byte) (int, error)  { return p.pipes[requestPipe].Read(data) }
func (p *Parent) Write(data []byte) (int, error) { return p.pipes[replyPipe].Write(data) }

// Exit ends this process, and leaves it to the parent to report the error, if there is one.
func (p *Parent) Exit(status int, err error) {
	result := resultMark
	if err != nil {
		result += err.Error()
	}
	_, _ = p.pipes[resultPipe].WriteString(result[:min(len(result), maxResult)]) // with no parent, nobody is left to tell
	exitNow(status)
}
