// Package dialect lists the variants of the network protocol, and the properties in
// which they differ. Other code asks for a property, never for a dialect's name.
package dialect

import (
	"math"

	"github.com/q2vk/q2vk/sim"
)

// Dialect is one variant of the protocol.
type Dialect struct {
	Number  int32
	Name    string // for the status command
	Offer   string // the word that announces it in a server's challenge
	Framing Framing

	Entities        sim.EntityID // in a level
	VisibleEntities int          // in a snapshot
	Files           int          // in each of the lists of models, sounds and images
	TextBytes       int
	AreaBytes       int
	History         int32 // snapshots kept for deltas: a power of two, up to MaxHistory
	MoveCommands    int   // in one move
	DownloadBytes   int   // in one piece of a file

	// A coordinate of 16 bits counts eighths of a unit; one of 32 is a float.
	CoordinateBits, AngleBits, OffsetBits, FileBits, GunFrameBits int

	EveryTick          bool // snapshots come at the server's tick rate, not at 10 Hz
	CountedMoves       bool // a move says how many commands it holds, and may hold fewer
	LongConfigs        bool // a config string is as long as any text, not 63 bytes
	SoundChannelByte   bool // a sound's channel is not packed with its entity
	InterruptsLoading  bool // a client heeds a level change while it loads or downloads
	AlternativeFormats bool // a server is worth asking for a picture in other formats

	NoSuppressedCount, OldTempEntities bool // only in old demos
}

// Framing is how a channel puts payloads in packets.
type Framing struct {
	Fragmented                     bool // the server cuts payloads into fragments
	Client, Server, InMemoryServer Limits
}

// Limits is the most bytes in a payload that one end sends, and in its reliable part.
type Limits struct{ Payload, Reliable int }

// Bounds that hold for every dialect.
const (
	MaxHistory     = 64
	MaxFragments   = 255
	FragmentSize   = 1200 // passes any link whole
	ClassicPayload = 1390
)

// A client's reliable messages leave room for its move.
var clientLimits = Limits{FragmentSize, FragmentSize - 160}

// Classic is Quake 2's protocol 34, which every engine speaks.
var Classic = &Dialect{
	Number: 34, Name: "34", Offer: "p=34",
	Framing:  Framing{Client: clientLimits, Server: Limits{ClassicPayload, ClassicPayload}, InMemoryServer: Limits{ClassicPayload, ClassicPayload}},
	Entities: 1024, VisibleEntities: 128, Files: 256, TextBytes: 1023, AreaBytes: 32, History: 16, MoveCommands: 3, DownloadBytes: 1280,
	CoordinateBits: 16, AngleBits: 8, OffsetBits: 8, FileBits: 8, GunFrameBits: 8,
}

// Wide lifts those limits between two q2vk ends.
var Wide = &Dialect{
	Number: 7101, Name: "wide", Offer: "q2vk=1",
	Framing: Framing{
		Fragmented: true, Client: clientLimits, Server: Limits{16 * FragmentSize, 8 * FragmentSize},
		InMemoryServer: Limits{MaxFragments * FragmentSize, 32 * FragmentSize}, // no fragment is lost
	},
	Entities: sim.MaxEntities, VisibleEntities: math.MaxInt, Files: 8192, TextBytes: 4095, AreaBytes: 255, History: 64, MoveCommands: 8, DownloadBytes: 16000,
	CoordinateBits: 32, AngleBits: 16, OffsetBits: 16, FileBits: 16, GunFrameBits: 16,
	EveryTick: true, CountedMoves: true, LongConfigs: true, SoundChannelByte: true, InterruptsLoading: true, AlternativeFormats: true,
}

// Spoken is the dialects of connections. A client takes the last that is offered.
var Spoken = [...]*Dialect{Classic, Wide}

// OldestDemo is the first protocol number whose demos are read.
const OldestDemo = 26

// Of returns the dialect with a protocol number, and whether it is spoken. Any other
// number is taken for a demo's, in some form of Classic.
func Of[Number ~int32](number Number) (d *Dialect, spoken bool) {
	for _, d := range Spoken {
		if d.Number == int32(number) {
			return d, true
		}
	}
	demo := *Classic
	demo.NoSuppressedCount, demo.OldTempEntities = number == OldestDemo, number < 32
	return &demo, false
}
