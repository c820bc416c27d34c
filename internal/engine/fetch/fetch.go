// Package fetch is how a client, which opens no socket and never waits, has web pages
// fetched and names looked up. It hands a [Request] to the program around it, and each
// [Reply] comes back as an event, so that a journal holds it.
package fetch

import (
	"encoding/json"
	"io"
	"net/netip"

	"github.com/q2vk/q2vk/event"
)

// A Fetcher works on requests in the background. A client finds one in its
// [event.Sender], if that can do so.
type Fetcher interface {
	Fetch(Request)
	// Cancel stops an owner's requests. Replies that are on their way may still arrive.
	Cancel(Owner)
}

// Owner is the part of the client that has asked.
type Owner uint8

// The owners. Journals store these numbers.
const (
	Downloads Owner = iota
	Browser
	Redirect
)

// ID pairs a reply with its request. Each owner numbers its own.
type ID struct {
	Owner  Owner
	Number int
}

// MaxList bounds a body that is not stored, in bytes.
const MaxList = 1 << 20

// Request asks for the address of Host, or else for what is at URL.
type Request struct {
	ID
	Host string
	URL  string
	// Server is the game server that named the URL, or zero if the user did. It may not
	// send the client into a network more private than its own.
	Server netip.AddrPort
	// Store, if not nil, takes a body of up to Limit bytes, on another goroutine. It
	// returns how much it wrote. Without it, the body comes back in the reply.
	Store func(body io.Reader) (stored int64, err error)
	Limit int64
}

// Outcome is how a request stands.
type Outcome uint8

// The outcomes. Journals store these numbers.
const (
	Running  Outcome = iota // more replies follow
	Done                    // and whole
	Absent                  // the web server says that it has no such file
	Rejected                // what it sent is not the file
	Failed                  // it is dead, slow or broken, or the name is unknown
)

// Reply is the progress of a request, or its end.
type Reply struct {
	ID
	Outcome  Outcome
	Problem  string     `json:",omitempty"`
	Received int64      `json:",omitempty"`
	Size     int64      `json:",omitempty"` // 0 if it is not known
	Stored   int64      `json:",omitempty"`
	Body     []byte     `json:",omitempty"`
	Address  netip.Addr `json:",omitzero"`
}

// Event wraps the reply. It travels as Text, since a full queue drops events with Data.
func (r Reply) Event() event.Event {
	text, _ := json.Marshal(r) // every field can be
	return event.Event{Kind: event.Fetched, Text: string(text)}
}

// ReplyIn unwraps a reply, if an event holds one for the owner.
func ReplyIn(e event.Event, owner Owner) (Reply, bool) {
	if e.Kind != event.Fetched {
		return Reply{}, false
	}
	var r Reply // declared late, since it escapes and every packet comes here
	err := json.Unmarshal([]byte(e.Text), &r)
	return r, err == nil && r.Owner == owner
}
