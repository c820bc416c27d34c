// Package journal is the file that holds everything that entered an engine in one run,
// so that the run can be repeated. docs/protocol.md gives its layout.
package journal

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"net/netip"
	"time"

	"github.com/q2vk/q2vk/event"
)

const (
	magic = "q2vk journal\n"
	// Version is the format that is written. Every earlier one is read.
	Version = 1

	// MaxField bounds one packet, line or file in a journal, in bytes.
	MaxField = 8 << 20
	// MaxFields bounds the words of one record.
	MaxFields = 4096
)

// Kind says what a [Record] is. Files store these numbers.
type Kind uint8

// The kinds of record, with what their Fields hold.
const (
	Header  Kind = iota + 1 // the build, "client" or "server", the data folder, the mod, a file on disk
	Event                   // none: see Record.Event
	Call                    // the words of a command
	File                    // the name and text of a config file that is run
	History                 // the lines that the console remembers
	Answer                  // what a look-up gave during the record before, and its error
	Secret                  // a variable's name, and the token of the password that it now holds
	Check                   // a sum of the engine's state after the record before, if that has changed
	End                     // the game's state hash
)

// Record is one entry of a journal.
type Record struct {
	Kind   Kind
	Event  event.Event
	Fields []string
}

// Field returns one of the Fields, or "" if there are not so many.
func (r *Record) Field(i int) string {
	if i >= len(r.Fields) {
		return ""
	}
	return r.Fields[i]
}

// The parts of an event that follow its kind and time. Those that are zero are left out.
const (
	hasKey = 1 << iota
	isDown
	isRepeat
	hasRune
	hasPoint
	hasPacket
	hasText
	hasSeed
)

// Writer writes a journal. After an error it does nothing, and Flush returns the error.
type Writer struct {
	w      *bufio.Writer
	record []byte
	time   time.Duration
}

// NewWriter starts a journal. Its first record must be a Header.
func NewWriter(w io.Writer) *Writer {
	writer := &Writer{w: bufio.NewWriterSize(w, 64<<10)}
	_, _ = writer.w.Write(append([]byte(magic), Version)) // the buffer keeps the error
	return writer
}

// Write adds a record.
func (w *Writer) Write(record Record) {
	w.record = append(w.record[:0], byte(record.Kind))
	if record.Kind == Event {
		w.event(&record.Event)
	} else {
		w.number(uint64(len(record.Fields)))
		for _, field := range record.Fields {
			w.text(field)
		}
	}
	_, _ = w.w.Write(w.record) // the buffer keeps the error
}

// Flush hands all that has been written to the file.
func (w *Writer) Flush() error { return w.w.Flush() }

func (w *Writer) number(n uint64) { w.record = binary.AppendUvarint(w.record, n) }

func (w *Writer) text(text string) {
	w.number(uint64(len(text)))
	w.record = append(w.record, text...)
}

func (w *Writer) event(e *event.Event) {
	var parts byte
	for i, present := range [...]bool{e.Key != 0, e.Down, e.Repeat, e.Rune != 0, e.X != 0 || e.Y != 0, e.Data != nil, e.Text != "", e.Seed != 0} {
		if present {
			parts |= 1 << i
		}
	}
	w.record = append(w.record, byte(e.Kind), parts)
	w.number(uint64(e.Time - w.time))
	w.time = e.Time
	if parts&hasKey != 0 {
		w.number(uint64(e.Key))
	}
	if parts&hasRune != 0 {
		w.number(uint64(uint32(e.Rune)))
	}
	if parts&hasPoint != 0 {
		w.number(uint64(math.Float32bits(e.X))<<32 | uint64(math.Float32bits(e.Y)))
	}
	if parts&hasPacket != 0 {
		var buffer [64]byte
		address, _ := e.Address.AppendBinary(buffer[:0]) // which cannot fail
		w.text(string(address))
		w.number(uint64(len(e.Data)))
		w.record = append(w.record, e.Data...)
	}
	if parts&hasText != 0 {
		w.text(e.Text)
	}
	if parts&hasSeed != 0 {
		w.number(e.Seed)
	}
}

// Reader reads a journal.
type Reader struct {
	r    *bufio.Reader
	time time.Duration
	err  error
}

// NewReader checks the start of a journal.
func NewReader(r io.Reader) (*Reader, error) {
	reader := &Reader{r: bufio.NewReader(r)}
	start := make([]byte, len(magic)+1)
	if _, err := io.ReadFull(reader.r, start); err != nil || string(start[:len(magic)]) != magic {
		return nil, errors.New("not a q2vk journal")
	}
	if version := start[len(magic)]; version > Version {
		return nil, fmt.Errorf("journal format %d is newer than this build's %d: use a later q2vk", version, Version)
	}
	return reader, nil
}

// Next returns the next record. Where the file stops, the error is [io.ErrUnexpectedEOF],
// since a whole journal ends with an End.
func (r *Reader) Next() (record Record, err error) {
	record.Kind = Kind(r.byte())
	switch {
	case r.err != nil:
	case record.Kind == Event:
		record.Event = r.event()
	case record.Kind >= Header && record.Kind <= End:
		for range r.count(MaxFields) {
			record.Fields = append(record.Fields, string(r.bytes()))
		}
	default:
		r.fail(fmt.Errorf("there is no record of kind %d", record.Kind))
	}
	return record, r.err
}

func (r *Reader) fail(err error) {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if r.err == nil {
		r.err = err
	}
}

func (r *Reader) byte() byte {
	b, err := r.r.ReadByte()
	r.fail(err)
	return b
}

func (r *Reader) number() uint64 {
	n, err := binary.ReadUvarint(r.r)
	r.fail(err)
	return n
}

func (r *Reader) count(limit uint64) uint64 {
	n := r.number()
	if n > limit {
		r.fail(fmt.Errorf("a size of %d is over the limit of %d", n, limit))
	}
	if r.err != nil {
		return 0
	}
	return n
}

func (r *Reader) bytes() []byte {
	size := r.count(MaxField)
	data, err := io.ReadAll(io.LimitReader(r.r, int64(size))) // which grows only as the bytes prove to be there
	r.fail(err)
	if uint64(len(data)) < size {
		r.fail(io.EOF)
	}
	return data
}

func (r *Reader) event() (e event.Event) {
	e.Kind = event.Kind(r.byte())
	parts := r.byte()
	r.time += time.Duration(r.count(uint64(math.MaxInt64/2 - r.time)))
	e.Time, e.Down, e.Repeat = r.time, parts&isDown != 0, parts&isRepeat != 0
	if parts&hasKey != 0 {
		e.Key = event.Key(r.count(uint64(event.KeyCount - 1)))
	}
	if parts&hasRune != 0 {
		e.Rune = rune(r.number())
	}
	if parts&hasPoint != 0 {
		point := r.number()
		e.X, e.Y = math.Float32frombits(uint32(point>>32)), math.Float32frombits(uint32(point))
	}
	if parts&hasPacket != 0 {
		var address netip.AddrPort
		r.fail(address.UnmarshalBinary(r.bytes()))
		e.Address, e.Data = address, r.bytes()
	}
	if parts&hasText != 0 {
		e.Text = string(r.bytes())
	}
	if parts&hasSeed != 0 {
		e.Seed = r.number()
	}
	return e
}
