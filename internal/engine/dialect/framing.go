package dialect

// Framing is how a channel puts payloads in packets.
type Framing struct {
	Fragments Fragments
	Piece     int // the bytes of payload in a fragment
	// QportBytes is the size of the number in a client's packets. With one byte, a qport of
	// zero is left out.
	QportBytes int
	Deflated   bool // the server may compress messages

	Client, Server, InMemoryServer Limits
}

// Fragments is how a payload that is too large for a packet is cut up.
type Fragments uint8

// The ways.
const (
	NoFragments Fragments = iota
	// IndexedFragments come from the server alone, in any order, and even a small payload is one.
	IndexedFragments
	// OffsetFragments come from either end, and say where in the payload they belong.
	OffsetFragments
)

// Limits is the most bytes in a payload that one end sends, and in its reliable part.
type Limits struct {
	Payload, Reliable int
	// Messages is the most reliable ones in a payload, if not zero.
	Messages int
}

// Bounds that hold for every dialect.
const (
	MaxFragments   = 255
	FragmentSize   = 1200 // passes any link whole
	ClassicPayload = 1390
	// MaxMessage bounds a payload of OffsetFragments, and what a compressed message holds.
	MaxMessage = 32 << 10
)

var (
	// A client's reliable messages leave room for its move. Q2PRO drops a packet's ninth command.
	clientLimits = Limits{Payload: FragmentSize, Reliable: FragmentSize - 160, Messages: 8}
	onePacket    = Limits{Payload: ClassicPayload, Reliable: ClassicPayload}
	longPayload  = Limits{Payload: 16 * FragmentSize, Reliable: 8 * ClassicPayload}

	classicFraming = Framing{QportBytes: 2, Client: clientLimits, Server: onePacket, InMemoryServer: onePacket}
	r1q2Framing    = Framing{QportBytes: 1, Deflated: true, Client: clientLimits, Server: onePacket, InMemoryServer: onePacket}
	q2proFraming   = Framing{
		Fragments: OffsetFragments, Piece: ClassicPayload, QportBytes: 1, Deflated: true,
		Client: clientLimits, Server: longPayload, InMemoryServer: longPayload,
	}
	wideFraming = Framing{
		Fragments: IndexedFragments, Piece: FragmentSize, QportBytes: 2,
		Client:         Limits{Payload: clientLimits.Payload, Reliable: clientLimits.Reliable},
		Server:         Limits{Payload: 16 * FragmentSize, Reliable: 10 * FragmentSize},
		InMemoryServer: Limits{Payload: MaxFragments * FragmentSize, Reliable: 32 * FragmentSize}, // no fragment is lost
	}
)

// Qport makes a number fit the framing, and never be the one that is left out.
func (f Framing) Qport(number uint16) uint16 {
	if f.QportBytes == 1 {
		return number%255 + 1
	}
	return number
}
