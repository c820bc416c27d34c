package host

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/journal"
)

// recorder is the journalHook that writes a journal.
type recorder struct {
	fingerprint
	writer  *journal.Writer
	checked string

	mask      *journal.Mask
	passwords []*console.Var
	values    []string // of the passwords, as last recorded
	ctrl      bool
	hidden    [event.KeyCount]bool // keys that went down while a password was typed
}

// Record starts a journal, after its header. The host must not have had any input yet.
// The journal is flushed once a second, and by [Host.Close].
func (h *Host) Record(w io.Writer, header []string) {
	r := &recorder{fingerprint: fingerprint{host: h}, writer: journal.NewWriter(reportingWriter{w, h.warn})}
	var names []string
	for _, v := range h.Console.Vars() {
		// A spectator gives its password in place of 1.
		if v.Flags()&console.Secret != 0 || v.Name() == "spectator" {
			r.passwords, r.values, names = append(r.passwords, v), append(r.values, v.String()), append(names, v.Name())
		}
	}
	r.mask = journal.NewMask(append(names, "spectator", "password"))
	r.writer.Write(journal.Record{Kind: journal.Header, Fields: header})
	h.journalHook = r
	flush := func() { _ = r.writer.Flush() } // the error is said at once, and returned at the end
	flush()
	h.AddPeriodicTask(flush)
}

// reportingWriter warns of a failed write, after which a journal makes no other.
type reportingWriter struct {
	io.Writer
	warn func(message string)
}

func (w reportingWriter) Write(data []byte) (int, error) {
	written, err := w.Writer.Write(data)
	if err != nil {
		w.warn("the journal has stopped: " + err.Error())
	}
	return written, err
}

// endJournal writes the game's last state, if there is a journal.
func (h *Host) endJournal() error {
	r, ok := h.journalHook.(*recorder)
	if !ok {
		return nil
	}
	h.journalHook = noJournal{}
	r.writer.Write(journal.Record{Kind: journal.End, Fields: []string{h.StateHash()}})
	return r.writer.Flush()
}

func (r *recorder) enter(input journal.Record) {
	switch input.Kind {
	case journal.Event:
		r.maskEvent(&input.Event)
	case journal.Call:
		input.Fields = r.mask.Words(input.Fields)
	case journal.File:
		input.Fields = []string{input.Field(0), r.maskFile(input.Field(1))}
	case journal.History:
		input.Fields = strings.Split(r.mask.Text(strings.Join(input.Fields, "\n")), "\n")
	}
	r.writer.Write(input)
}

// maskFile decodes a file first, since a password in UTF-16 is one too.
func (r *recorder) maskFile(content string) string {
	text, err := console.Decode([]byte(content))
	if err != nil || len(content) > console.MaxFileSize {
		return "\x01\x01\x00\x01" // as little of a text file as the original
	}
	return r.mask.Text(text)
}

func (r *recorder) maskEvent(e *event.Event) {
	switch e.Kind {
	case event.ServerPacket:
		e.Data = r.mask.Packet(e.Data)
	case event.Line:
		e.Text = r.mask.Text(e.Text)
	case event.Paste:
		typed := r.typed()
		e.Text = r.mask.Text(typed + e.Text)[len(typed):]
	case event.Char:
		if e.Rune != '"' && e.Rune != ';' && r.mask.Awaits(r.typed()) {
			e.Rune = 'x'
		}
	case event.Button:
		r.maskKey(e)
	}
}

// maskKey hides which keys type a password. Those that edit it still do.
func (r *recorder) maskKey(e *event.Event) {
	if e.Key == event.KeyCtrl {
		r.ctrl = e.Down
	}
	name := e.Key.String()
	types := e.Key > ' ' && e.Key <= '~' && e.Key != '`' || strings.HasPrefix(name, "KP_") && name != "KP_ENTER"
	if !types {
		return
	}
	if e.Down {
		r.hidden[e.Key] = !r.ctrl && r.mask.Awaits(r.typed())
	}
	if r.hidden[e.Key] {
		e.Key = 'x'
	}
}

func (r *recorder) typed() string {
	if r.host.Client == nil {
		return ""
	}
	return r.host.Client.Typed()
}

// afterCommands records the token of each new password, however it was set.
func (r *recorder) afterCommands() {
	for i, v := range r.passwords {
		if v.String() != r.values[i] {
			r.values[i] = v.String()
			r.writer.Write(journal.Record{Kind: journal.Secret, Fields: []string{v.Name(), r.mask.Token(v.String())}})
			r.warnOfCopy(v)
		}
	}
}

// warnOfCopy tells of a password that was in a script's variable, and so was written
// before it was known to be one.
func (r *recorder) warnOfCopy(password *console.Var) {
	for _, v := range r.host.Console.Vars() {
		if v.Help() == "" && v.String() == password.String() && !r.mask.Hid(v.String()) {
			r.host.warn(fmt.Sprintf("the journal may show %s, since %s held it first; set it directly", password.Name(), v.Name()))
		}
	}
}

func (r *recorder) leave() {
	r.afterCommands()
	if sum := r.current(); sum != r.checked {
		r.checked = sum
		r.writer.Write(journal.Record{Kind: journal.Check, Fields: []string{sum}})
	}
}

func (r *recorder) ask(lookUp func() (string, error)) (string, error) {
	answer, err := lookUp()
	fields := []string{r.maskFile(answer)}
	if errors.Is(err, fs.ErrNotExist) {
		fields = append(fields, fs.ErrNotExist.Error())
	} else if err != nil {
		fields = append(fields, err.Error())
	}
	r.writer.Write(journal.Record{Kind: journal.Answer, Fields: fields})
	return answer, err
}
