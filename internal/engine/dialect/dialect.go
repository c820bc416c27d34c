// Package dialect lists the variants of the network protocol, and the properties in
// which they differ. Other code asks for a property, never for a dialect's name.
package dialect

import "github.com/q2vk/q2vk/sim"

// Dialect is one variant of the protocol.
type Dialect struct {
	// ID tells it from every other, and is what a protocol.Version holds. It is the Number,
	// except in the older minor versions and the extensions of a protocol.
	ID     int32
	Number int32
	Minor  uint16
	Name   string // for the status command
	// Framing is the channel's, unless the ends agree on another.
	Framing Framing
	// Recorded is the dialect in which its connections are written to demos.
	Recorded *Dialect

	Entities        sim.EntityID // in a level
	VisibleEntities int          // in a snapshot
	Files           int          // in each of the lists of models, sounds and images
	TextBytes       int
	AreaBytes       int
	History         int32 // snapshots kept for deltas: a power of two, up to MaxHistory
	MoveCommands    int   // in one move
	DownloadBytes   int   // in one piece of a file

	// A coordinate of 16 or 23 bits counts eighths of a unit; one of 32 is a float.
	CoordinateBits, AngleBits, OffsetBits, FileBits, GunFrameBits int
	// ViewerBits is the size of the number of the player whose view a snapshot shows, if it has one.
	ViewerBits int
	Solids     Solids
	Opening    Opening

	// Tweaks to movement hold for every client, and OptionalTweaks if the server says so.
	Tweaks, OptionalTweaks sim.Tweaks

	// How a connection goes.
	EveryTick          bool // snapshots come at the server's tick rate, not at 10 Hz
	AgreedTick         bool // they do so once the client asks, and repeat events until the next tenth of a second
	InterruptsLoading  bool // a client heeds a level change while it loads or downloads
	AlternativeFormats bool // a server is worth asking for a picture in other formats
	Settings           bool // each end may send the other numbered settings

	// What a client sends.
	UncheckedMoves  bool // a move has no checksum
	CountedMoves    bool // a move says how many commands it holds, and may hold fewer
	CompactCommands bool // a command's buttons come first, and may shorten its other fields
	BatchedMoves    bool // a packet may hold any number of commands
	UserinfoKeys    bool // one key of the userinfo may be sent alone

	// What a server sends.
	LongConfigs      bool // a config string is as long as any text, not 63 bytes
	SoundChannelByte bool // a sound's channel is not packed with its entity
	Deflated         bool // messages and downloads may be compressed
	RecordsDeflated  bool // even to a client that records a demo
	DownloadStreams  bool // a compressed download is one stream, not one for each piece
	GamestateLists   bool // one message may hold many config strings and baselines
	ShortFrames      bool // a snapshot has a short header, and a player's state finer changes
	FrameFlags       bool // it has flags in place of the count of suppressed snapshots
	OmitsViewAngles  bool // it may leave out the angles of a player who steers
	OmitsOwnEntity   bool // and that player's entity's origin and angles
	KeepsBeamEnds    bool // a beam's far end stays until it is changed
	FineBrushAngles  bool // an entity's angles may have 16 bits
	Unsigned16       bool // a field of 16 bits is not sign-extended

	// Q2PRO's extended limits, in their three steps.
	ExtendedLimits bool // more config strings, indices of 16 bits where flagged, alpha and scale
	ExtendedPlayer bool // 64 stats, two tints, and 16 bits of timer and of flags
	Fog            bool

	NoSuppressedCount, OldTempEntities bool // only in old demos
}

// Solids is how an entity's box is packed.
type Solids uint8

// The packings.
const (
	CoarseSolids Solids = iota // 16 bits, in steps of 8 units
	TallSolids                 // 32 bits: a radius, a depth, and 16 for the top
	OblongSolids               // 32 bits: two radii, a depth and a top
)

// Opening is what follows protocol 34's fields in the message that opens a level.
type Opening uint8

// The openings.
const (
	PlainOpening Opening = iota
	TickOpening          // the milliseconds between snapshots
	R1Q2Opening          // the minor version and one tweak
	Q2PROOpening         // the minor version, the server's state, tweaks and extensions
)

// MaxHistory bounds every dialect's History.
const MaxHistory = 64

// The settings that a client may send.
const (
	SettingNoGun       = 0 // 1 hides it, and 2 keeps its model
	SettingNoTint      = 1
	SettingRecording   = 2 // nothing that a demo needs may be left out
	SettingTickRate    = 4 // snapshots a second, or 0 for the most
	SettingNoGibs      = 10
	SettingNoFootsteps = 11
	SettingCount       = 12
)
