// Package gameapi runs a mod that was written for Quake 2's game API 3, as a [server.Game].
//
// It knows the mod only as [Code]: some memory, and functions to call. The packages native
// and wasm provide that for a shared library and for a WebAssembly module. Every address and
// index that the mod hands over is checked; a bad one is a [Fault], which ends the game.
package gameapi

import (
	"fmt"
	"io/fs"
)

// Address is a place in a mod's memory. Zero is null.
type Address uint64

// Arguments are those of an import: integers and addresses as they are, and floats as their bits.
type Arguments []uint64

// Host serves the calls that a mod makes. It may panic with a [Fault].
type Host func(function Import, args Arguments) uint64

// Program is a mod's file, which can be started any number of times.
type Program interface {
	// Kind is "native" or "wasm".
	Kind() string
	// PointerSize is in bytes: 4 or 8.
	PointerSize() int
	// Sandboxed reports whether the mod is not to be trusted with the console.
	Sandboxed() bool
	// Start loads the mod with fresh static data, and runs none of its exports.
	Start(host Host) (Code, error)
	// Files is the mod's working directory.
	Files() Folder
}

// Folder is the part of an [os.Root] through which saved games pass.
type Folder interface {
	FS() fs.FS
	MkdirAll(name string, perm fs.FileMode) error
	RemoveAll(name string) error
	WriteFile(name string, data []byte, perm fs.FileMode) error
}

// Code is a loaded mod. Its methods panic with a [Fault] when the mod does wrong.
type Code interface {
	// Bytes returns the mod's memory itself, which is valid until the next Call.
	Bytes(at Address, size int) []byte
	// Text is Bytes for a string that ends in a zero, without the zero.
	Text(at Address) []byte
	// Call runs one of the mod's functions. An import may call those after ServerCommand.
	Call(function Export, args ...uint64) uint64
	// Interrupt asks a Call that is running to give up. Any goroutine may use it.
	Interrupt()
	Close()
}

// Fault is something that a mod did wrong, as the rest of a sentence that starts with its name.
type Fault string

func (f Fault) Error() string { return string(f) }

// Interrupted is the fault of a call that gave up because it was asked to.
const Interrupted Fault = "was interrupted"

// Faultf panics with a [Fault].
func Faultf(format string, args ...any) { panic(Fault(fmt.Sprintf(format, args...))) }

// Export is a function of a mod. Those from Init to ServerCommand have the numbers of their
// places in the API's export table; the others are provided by the glue around the mod.
type Export uint8

// The exports.
const (
	GetGameAPI Export = iota // returns the address of the export table
	Init
	Shutdown
	SpawnEntities
	WriteGame
	ReadGame
	WriteLevel
	ReadLevel
	ClientConnect
	ClientBegin
	ClientUserinfoChanged
	ClientDisconnect
	ClientCommand
	ClientThink
	RunFrame
	ServerCommand
	Allocate      // size: returns zeroed memory, or null
	Free          // address
	PmoveTrace    // function, start, mins, maxs, end, result: calls a pmove_t's trace
	PmoveContents // function, point: calls its pointcontents

	ExportCount = iota
)

// Signature describes a function in WebAssembly's terms: a letter for each parameter and
// result, which is i for an integer or address and f for a float.
type Signature struct{ Name, Parameters, Results string }

// Exports has the signature of each [Export].
var Exports = [ExportCount]Signature{
	{"GetGameAPI", "", "i"}, {"Init", "", ""}, {"Shutdown", "", ""}, {"SpawnEntities", "iii", ""},
	{"WriteGame", "ii", ""}, {"ReadGame", "i", ""}, {"WriteLevel", "i", ""}, {"ReadLevel", "i", ""},
	{"ClientConnect", "ii", "i"}, {"ClientBegin", "i", ""}, {"ClientUserinfoChanged", "ii", ""},
	{"ClientDisconnect", "i", ""}, {"ClientCommand", "i", ""}, {"ClientThink", "ii", ""},
	{"RunFrame", "", ""}, {"ServerCommand", "", ""},
	{"Allocate", "i", "i"}, {"Free", "i", ""}, {"PmoveTrace", "iiiiii", ""}, {"PmoveContents", "ii", "i"},
}

func (e Export) String() string { return Exports[e].Name }

// Import is a function of the engine, numbered by its place in the API's import table. The
// glue formats the text of the five variadic ones, and gives trace the address of its result last.
type Import uint8

const (
	importBprintf Import = iota
	importDprintf
	importCprintf
	importCenterprintf
	importSound
	importPositionedSound
	importConfigstring
	importError
	importModelindex
	importSoundindex
	importImageindex
	importSetmodel
	importTrace
	importPointcontents
	importInPVS
	importInPHS
	importSetAreaPortalState
	importAreasConnected
	importLinkentity
	importUnlinkentity
	importBoxEdicts
	importPmove
	importMulticast
	importUnicast
	importWriteChar
	importWriteByte
	importWriteShort
	importWriteLong
	importWriteFloat
	importWriteString
	importWritePosition
	importWriteDir
	importWriteAngle
	importTagMalloc
	importTagFree
	importFreeTags
	importCvar
	importCvarSet
	importCvarForceset
	importArgc
	importArgv
	importArgs
	importAddCommandString
	importDebugGraph

	importCount = iota
)

// Imports has the signature of each [Import].
var Imports = [importCount]Signature{
	{"bprintf", "ii", ""}, {"dprintf", "i", ""}, {"cprintf", "iii", ""}, {"centerprintf", "ii", ""},
	{"sound", "iiifff", ""}, {"positioned_sound", "iiiifff", ""}, {"configstring", "ii", ""}, {"error", "i", ""},
	{"modelindex", "i", "i"}, {"soundindex", "i", "i"}, {"imageindex", "i", "i"}, {"setmodel", "ii", ""},
	{"trace", "iiiiiii", ""}, {"pointcontents", "i", "i"}, {"inPVS", "ii", "i"}, {"inPHS", "ii", "i"},
	{"SetAreaPortalState", "ii", ""}, {"AreasConnected", "ii", "i"},
	{"linkentity", "i", ""}, {"unlinkentity", "i", ""}, {"BoxEdicts", "iiiii", "i"}, {"Pmove", "i", ""},
	{"multicast", "ii", ""}, {"unicast", "ii", ""},
	{"WriteChar", "i", ""}, {"WriteByte", "i", ""}, {"WriteShort", "i", ""}, {"WriteLong", "i", ""}, {"WriteFloat", "f", ""},
	{"WriteString", "i", ""}, {"WritePosition", "i", ""}, {"WriteDir", "i", ""}, {"WriteAngle", "f", ""},
	{"TagMalloc", "ii", "i"}, {"TagFree", "i", ""}, {"FreeTags", "i", ""},
	{"cvar", "iii", "i"}, {"cvar_set", "ii", "i"}, {"cvar_forceset", "ii", "i"},
	{"argc", "", "i"}, {"argv", "i", "i"}, {"args", "", "i"}, {"AddCommandString", "i", ""}, {"DebugGraph", "fi", ""},
}

func (i Import) String() string { return Imports[i].Name }
