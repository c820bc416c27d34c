package servertest

import (
	"errors"
	"io"
	"net/netip"
	"strings"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// CommandTime is the time between a scripted client's commands.
const CommandTime = 25 * time.Millisecond

// Client is a scripted player: the least that speaks the protocol.
type Client struct {
	// Command is sent every CommandTime while the client is in a level. A zero Msec
	// stands for the true one.
	Command sim.Command
	// Silent stops it from sending anything.
	Silent bool
	// OnMessage, if set, sees every message.
	OnMessage func(protocol.Message)
	// Ignores, if set, picks the server's commands that are not obeyed.
	Ignores func(command string) bool
	// OnFault, if set, hears of a packet that cannot be decoded.
	OnFault func(error)

	Snapshot protocol.Snapshot // the latest
	Printed  strings.Builder   // prints, centre prints and refusals
	InLevel  bool
	Dropped  bool // or refused

	sender   event.Sender
	server   netip.AddrPort
	version  protocol.Version
	qport    uint16
	userinfo protocol.Userinfo
	channel  *protocol.Channel
	decoder  *protocol.Decoder
	due      time.Duration
	history  []sim.Command
	data     []byte
}

// NewClient returns a client that connects once it is handed the clock.
func NewClient(sender event.Sender, server netip.AddrPort, version protocol.Version, qport uint16, userinfo protocol.Userinfo) *Client {
	spoken, _ := dialect.Of(version)
	return &Client{
		sender: sender, server: server, version: version, qport: spoken.Framing.Qport(qport), userinfo: userinfo,
		decoder: protocol.NewDecoder(version), history: make([]sim.Command, version.MoveCommands()),
	}
}

// Dial adds a client at an address, and leaves it to connect as the rig runs.
func (r *Rig) Dial(address netip.AddrPort, version protocol.Version, userinfo protocol.Userinfo) *Client {
	c := NewClient(nil, Address, version, uint16(1000+len(r.peers)), userinfo)
	c.sender, c.due = r.Attach(address, c.Handle), r.Now
	c.OnFault = func(err error) { r.t.Errorf("%s got a bad packet: %v", userinfo.Get("name"), err) }
	return c
}

// Join adds a client, and runs until it is in the level.
func (r *Rig) Join(name string, version protocol.Version) *Client {
	r.t.Helper()
	c := r.Dial(r.NewAddress(), version, protocol.Userinfo(`\skin\male/grunt\rate\250000\fov\90\hand\2`).With("name", name))
	r.Until(name+" has joined", func() bool { return c.InLevel })
	return c
}

// Gamestate is what the client knows of the level.
func (c *Client) Gamestate() *protocol.Gamestate { return c.decoder.Gamestate() }

// Entity is the client's own.
func (c *Client) Entity() sim.EntityID { return c.Gamestate().ServerData.Player }

// Do sends a console command to the server.
func (c *Client) Do(command string) { c.request(protocol.RequestCommand, command) }

// SetUserinfo changes one of the client's settings.
func (c *Client) SetUserinfo(key, value string) {
	c.userinfo = c.userinfo.With(key, value)
	c.request(protocol.RequestUserinfo, string(c.userinfo))
}

// Set sends one of the numbered settings of protocols 35 and 36.
func (c *Client) Set(setting, value int16) {
	c.Request(protocol.Request{Kind: protocol.RequestSetting, Setting: setting, Value: value})
}

// Request sends any request that must arrive.
func (c *Client) Request(request protocol.Request) {
	c.fault(c.channel.Queue(c.version.AppendRequest(nil, &request, 0)))
}

func (c *Client) request(kind protocol.RequestKind, text string) {
	c.Request(protocol.Request{Kind: kind, Text: text})
}

func (c *Client) fault(err error) {
	if err != nil && c.OnFault != nil {
		c.OnFault(err)
	}
}

// Handle takes the clock and the client's packets.
func (c *Client) Handle(e event.Event) {
	text, outOfBand := protocol.OutOfBandText(e.Data)
	switch {
	case c.Dropped:
	case e.Kind == event.Clock:
		for ; c.due <= e.Time; c.due += CommandTime {
			c.send()
		}
	case outOfBand && c.channel == nil:
		c.handshake(strings.Fields(string(text)))
	case !outOfBand && c.channel != nil:
		if arrival, ok := c.channel.Receive(e.Data); ok {
			c.read(arrival.Payload)
		}
	}
}

func (c *Client) send() {
	switch {
	case c.Silent:
		return
	case c.channel == nil:
		c.sender.Send(c.server, protocol.OutOfBand("getchallenge\n"))
		c.due += time.Second
		return
	}
	var command sim.Command
	if c.InLevel {
		command = c.Command
		if command.Msec == 0 {
			command.Msec = uint8(CommandTime.Milliseconds())
		}
	}
	c.history = append(c.history[:copy(c.history, c.history[1:])], command)
	move := protocol.Request{Kind: protocol.RequestMove, LastFrame: c.decoder.LastFrame(), Commands: c.history}
	c.data = c.version.AppendRequest(c.data[:0], &move, c.channel.Sequence())
	c.channel.Transmit(c.data)
}

func (c *Client) handshake(words []string) {
	switch words[0] {
	case "challenge":
		spoken, _ := dialect.Of(c.version)
		c.sender.Send(c.server, protocol.OutOfBand("connect %d %d %s \"%s\"%s\n", spoken.Number, c.qport, words[1], c.userinfo, spoken.Terms()))
	case "client_connect":
		c.channel = protocol.NewChannel(c.sender, c.server, c.version, protocol.ClientEnd, c.qport)
		c.due -= time.Second
		c.Do("new")
	case "print":
		c.Printed.WriteString(strings.Join(words[1:], " "))
		c.Dropped = true
	}
}

func (c *Client) read(payload []byte) {
	c.decoder.Feed(payload)
	for {
		message, err := c.decoder.Next()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				c.fault(err)
			}
			return
		}
		switch m := message.(type) {
		case *protocol.Snapshot:
			c.Snapshot.CopyFrom(m)
			c.InLevel = true
		case *protocol.Print:
			c.Printed.WriteString(m.Text)
		case *protocol.CenterPrint:
			c.Printed.WriteString(m.Text + "\n")
		case *protocol.Disconnect:
			c.InLevel, c.Dropped = false, true
		case *protocol.StuffText:
			c.obey(strings.TrimSpace(m.Text))
		}
		if c.OnMessage != nil {
			c.OnMessage(message)
		}
	}
}

func (c *Client) obey(command string) {
	if c.Ignores != nil && c.Ignores(command) {
		return
	}
	switch name, rest, _ := strings.Cut(command, " "); name {
	case "cmd":
		c.Do(rest)
	case "precache":
		c.Do("begin " + rest)
	case "changing":
		c.InLevel = false
	case "reconnect":
		c.Do("new")
	}
}
