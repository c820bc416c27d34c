package host

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"math"
	"net/netip"
	"strings"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/journal"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
)

// A journalHook sees all that enters a host. One kind writes it to a journal, and another
// checks it against one.
type journalHook interface {
	// enter and leave come before and after each input.
	enter(input journal.Record)
	leave()
	// afterCommands follows console commands, which may have changed a password.
	afterCommands()
	// ask looks something up in the world outside.
	ask(lookUp func() (string, error)) (string, error)
	sent(packet event.Event)
}

// noJournal is the journalHook of a run without a journal.
type noJournal struct{}

func (noJournal) enter(journal.Record)                              {}
func (noJournal) leave()                                            {}
func (noJournal) afterCommands()                                    {}
func (noJournal) ask(lookUp func() (string, error)) (string, error) { return lookUp() }
func (noJournal) sent(event.Event)                                  {}

// Call runs a console command that comes from outside, such as the command line.
func (h *Host) Call(words ...string) error {
	h.journalHook.enter(journal.Record{Kind: journal.Call, Fields: words})
	defer h.journalHook.leave()
	return h.Console.Call(words...)
}

// ExecuteFile runs a config file.
func (h *Host) ExecuteFile(name string, content []byte) error {
	h.journalHook.enter(journal.Record{Kind: journal.File, Fields: []string{name, string(content)}})
	defer h.journalHook.leave()
	return h.Console.ExecuteFile(name, content)
}

// Remember gives the console the history of earlier runs.
func (h *Host) Remember(lines []string) {
	h.journalHook.enter(journal.Record{Kind: journal.History, Fields: lines})
	defer h.journalHook.leave()
	for _, line := range lines {
		h.Console.Remember(line)
	}
}

func (h *Host) resolve(name string) (netip.Addr, error) {
	address, err := h.journalHook.ask(func() (string, error) {
		if h.config.Resolve == nil {
			return "", errors.New("names cannot be looked up")
		}
		address, err := h.config.Resolve(name)
		return address.String(), err
	})
	if err != nil {
		return netip.Addr{}, err
	}
	return netip.ParseAddr(address)
}

// recall fetches names or contents from the user's folders, which a replay no longer has as they were.
// They pass through as hex, which the hiding of passwords leaves alone.
func (h *Host) recall(list func() []string) (names []string) {
	answer, _ := h.journalHook.ask(func() (string, error) {
		var words strings.Builder
		for _, name := range list() {
			words.WriteString(hex.EncodeToString([]byte(name)) + " ")
		}
		return words.String(), nil
	})
	for word := range strings.FieldsSeq(answer) {
		name, _ := hex.DecodeString(word) // a damaged journal shows as a run that differs
		names = append(names, string(name))
	}
	return names
}

// StateHash sums up the game's state, or is empty if there is no game that can.
func (h *Host) StateHash() string {
	if game, ok := h.config.Game.(interface{ StateHash() string }); ok && h.Server.Running() {
		return game.StateHash()
	}
	return ""
}

// fingerprint is a running sum of what a host does: the game's state as a map starts and
// after each tick, what the server sends, and where the player is. No password affects it.
type fingerprint struct {
	host   *Host
	sum    uint32
	ticks  int64
	level  string
	player [8]uint32
}

func (f *fingerprint) add(data []byte) { f.sum = crc32.Update(f.sum, crc32.IEEETable, data) }

func (f *fingerprint) sent(packet event.Event) {
	if _, outOfBand := protocol.OutOfBandText(packet.Data); packet.Kind == event.ClientPacket && !outOfBand {
		f.add(packet.Data)
	}
}

// current brings the sum up to date.
func (f *fingerprint) current() string {
	h := f.host
	if h.Server != nil {
		if ticks, level := h.Server.Ticks(), h.Console.Lookup(cvar.MapName).String(); ticks != f.ticks || level != f.level {
			f.ticks, f.level = ticks, level
			f.add([]byte(h.StateHash()))
		}
	}
	if h.Client != nil {
		status := h.Client.Status()
		player := [8]uint32{6: uint32(status.State), 7: uint32(status.Misses)}
		for i := range 3 {
			player[i], player[3+i] = math.Float32bits(status.Origin[i]), math.Float32bits(status.View.Angles[i])
		}
		if player != f.player {
			data, _ := binary.Append(nil, binary.LittleEndian, player) // which cannot fail
			f.player = player
			f.add(data)
		}
	}
	return string(binary.LittleEndian.AppendUint32(nil, f.sum))
}
