package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/journal"
)

// Replayed says how far a journal was followed.
type Replayed struct {
	Inputs int
	// CutShort is set if the journal has no end, as after a crash.
	CutShort bool
}

// replayer is the journalHook that follows a journal.
type replayer struct {
	fingerprint
	reader   *journal.Reader
	next     journal.Record
	err      error // of reading next
	expected string
	tokens   []journal.Record // the latest Secret of each variable
	astray   bool             // the run has asked what the journal does not answer
}

// Replay hands a new host the inputs of a journal whose header has been read. The error
// names the first input after which the host's state is not what it was.
func (h *Host) Replay(ctx context.Context, reader *journal.Reader) (done Replayed, err error) {
	r := &replayer{fingerprint: fingerprint{host: h}, reader: reader}
	h.journalHook = r
	defer func() { h.journalHook = noJournal{} }()
	for r.advance(); r.err == nil && r.next.Kind != journal.End; {
		if err := ctx.Err(); err != nil {
			return done, err
		}
		input := r.next
		r.advance()
		done.Inputs++
		if err := h.repeat(input); err != nil {
			return done, fmt.Errorf("event %d: %w", done.Inputs, err)
		}
		if check, ok := r.take(journal.Check); ok {
			r.expected = check.Field(0)
		} else if r.err != nil {
			break // its check may be what is cut off
		}
		if r.current() != r.expected || r.astray || r.next.Kind == journal.Answer {
			return done, fmt.Errorf("the run differs after event %d, %s at %v", done.Inputs, describe(input), h.now)
		}
	}
	switch {
	case errors.Is(r.err, io.ErrUnexpectedEOF):
		done.CutShort = true
	case r.err != nil:
		return done, fmt.Errorf("after event %d: %w", done.Inputs, r.err)
	case r.next.Field(0) != h.StateHash():
		return done, errors.New("the run ends in another state")
	}
	return done, nil
}

// repeat ignores the errors of commands: they were reported the first time.
func (h *Host) repeat(input journal.Record) error {
	switch input.Kind {
	case journal.Event:
		h.Handle(input.Event)
	case journal.Call:
		_ = h.Call(input.Fields...)
	case journal.File:
		_ = h.ExecuteFile(input.Field(0), []byte(input.Field(1)))
	case journal.History:
		h.Remember(input.Fields)
	default:
		return fmt.Errorf("a record of kind %d is out of place", input.Kind)
	}
	return nil
}

func describe(input journal.Record) string {
	switch e := input.Event; {
	case input.Kind != journal.Event:
		return fmt.Sprintf("the command or file %q", input.Field(0))
	case e.Kind == event.Clock:
		return "a clock step"
	case e.Kind == event.ClientPacket || e.Kind == event.ServerPacket:
		return "a packet from " + e.Address.String()
	case e.Kind == event.Line:
		return fmt.Sprintf("the line %q", e.Text)
	}
	return "the user's input"
}

func (r *replayer) advance() { r.next, r.err = r.reader.Next() }

// take returns the next record if it is of a kind.
func (r *replayer) take(kind journal.Kind) (journal.Record, bool) {
	record := r.next
	if r.err != nil || record.Kind != kind {
		return record, false
	}
	r.advance()
	return record, true
}

func (r *replayer) enter(journal.Record) {}
func (r *replayer) leave()               { r.afterCommands() }

// afterCommands gives each password its token, in place of whatever a masked command has set.
func (r *replayer) afterCommands() {
	for secret, ok := r.take(journal.Secret); ok; secret, ok = r.take(journal.Secret) {
		r.tokens = append(slices.DeleteFunc(r.tokens, func(old journal.Record) bool { return old.Field(0) == secret.Field(0) }), secret)
	}
	for _, secret := range r.tokens {
		if v := r.host.Console.Lookup(secret.Field(0)); v != nil {
			v.Set(secret.Field(1))
		}
	}
}

func (r *replayer) ask(func() (string, error)) (string, error) {
	answer, ok := r.take(journal.Answer)
	switch {
	case !ok:
		r.astray = true
		return "", errors.New("not in the journal")
	case answer.Field(1) == fs.ErrNotExist.Error():
		return "", fs.ErrNotExist
	case answer.Field(1) != "":
		return "", errors.New(answer.Field(1))
	}
	return answer.Field(0), nil
}
