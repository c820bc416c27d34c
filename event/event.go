// Package event is the engine's one door to the outside world. Keys, mouse, pad,
// packets, console lines, random seeds and the clock all arrive as an [Event], so
// the same events in the same order always give the same game.
package event

import (
	"net/netip"
	"time"
)

// Kind says which fields of an [Event] hold its content.
type Kind uint8

// The kinds of event. Journals store these numbers, so new kinds go at the end.
const (
	Clock        Kind = iota // time has advanced to Time: run whatever is due
	Button                   // Key went Down or up
	Char                     // Rune was typed
	MouseMotion              // the captured mouse moved by X, Y counts
	Pointer                  // the free pointer is at X, Y in framebuffer pixels
	LeftStick                // the stick is at X, Y, each -1 to 1, right and down positive
	RightStick               // as LeftStick
	ClientPacket             // Data reached the client from Address
	ServerPacket             // Data reached the server from Address
	Line                     // Text is a console line from the operator
	Paste                    // Text is the clipboard
	Seed                     // Seed starts the random sources
	Focus                    // the window gained focus (Down) or lost it
	Resize                   // the picture is now X by Y pixels
	Quit                     // the user or the system asks the program to end
	Fetched                  // Text is news of a download or a look-up that the client has asked for
)

// Key is a key, mouse button, wheel notch or pad button.
type Key uint16

// Event is one thing that happened outside the engine.
type Event struct {
	Kind    Kind
	Time    time.Duration // since the engine started; never decreases
	Key     Key
	Down    bool
	Repeat  bool // Down comes from holding the key
	Rune    rune
	X, Y    float32
	Address netip.AddrPort // the zero value is the other end of the in-memory link
	Data    []byte         // valid only while the event is handled
	Text    string
	Seed    uint64
}

// A Sender carries packets away from a client or a server. Like UDP it may lose
// them. It copies the packet before it returns.
type Sender interface {
	Send(to netip.AddrPort, packet []byte)
}
