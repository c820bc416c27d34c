package dialect

import (
	"fmt"
	"math"

	"github.com/q2vk/q2vk/sim"
)

// Classic is Quake 2's protocol 34, which every engine speaks.
var Classic = recordedAsItself(&Dialect{
	ID: 34, Number: 34, Name: "34", Framing: classicFraming,
	Entities: 1024, VisibleEntities: 128, Files: 256, TextBytes: classicText, AreaBytes: 32, History: 16, MoveCommands: 3, DownloadBytes: 1280,
	CoordinateBits: 16, AngleBits: 8, OffsetBits: 8, FileBits: 8, GunFrameBits: 8,
})

// Wide lifts those limits between two q2vk ends.
var Wide = &Dialect{
	ID: 7101, Number: 7101, Name: "wide", Framing: wideFraming, Recorded: Classic, Opening: TickOpening,
	Entities: sim.MaxEntities, VisibleEntities: math.MaxInt, Files: 8192, TextBytes: wideText, AreaBytes: 255, History: 64, MoveCommands: 8, DownloadBytes: 16000,
	CoordinateBits: 32, AngleBits: 16, OffsetBits: 16, FileBits: 16, GunFrameBits: 16,
	EveryTick: true, CountedMoves: true, LongConfigs: true, SoundChannelByte: true, InterruptsLoading: true, AlternativeFormats: true,
}

// The newest minor versions of protocols 35 and 36, with the usual limits.
var (
	R1Q2  = r1q2(newestR1Q2)
	Q2PRO = q2pro(newestQ2PRO, Unextended)
)

// Spoken is the dialects that a client may ask for, from worst to best.
var Spoken = [...]*Dialect{Classic, R1Q2, Q2PRO, Wide}

// Limits that docs/limits.md states.
const (
	classicText, q2proText, wideText = 1023, 2047, 4095
	extendedEntities                 = 8192
)

// The minor versions that are spoken.
const (
	oldestR1Q2, newestR1Q2   = 1903, 1905
	oldestQ2PRO, newestQ2PRO = 1015, 1026
)

// Extension is a step of Q2PRO's extended limits. Each includes those before it.
type Extension uint8

// The steps.
const (
	Unextended Extension = iota
	MoreFiles
	LargeLevels
	withFog
)

func recordedAsItself(d *Dialect) *Dialect {
	d.Recorded = d
	return d
}

func variantID(number int32, minor uint16, extension Extension) int32 {
	return number | int32(minor)<<16 | int32(extension)<<28
}

// enhanced has what protocols 35 and 36 share.
func enhanced(number int32, minor, newest uint16, extension Extension) *Dialect {
	d := *Classic
	d.ID, d.Number, d.Minor, d.Name = number, number, minor, fmt.Sprint(number)
	if minor != newest || extension != Unextended {
		d.ID = variantID(number, minor, extension)
	}
	d.Framing = r1q2Framing
	d.Tweaks, d.OptionalTweaks = sim.FastFlight, sim.NoLandingDelay
	d.Settings, d.UncheckedMoves, d.Deflated, d.ShortFrames, d.OmitsViewAngles = true, true, true, true, true
	return &d
}

func r1q2(minor uint16) *Dialect {
	d := enhanced(35, minor, newestR1Q2, Unextended)
	d.Opening, d.KeepsBeamEnds, d.CompactCommands = R1Q2Opening, true, minor >= 1904
	if minor >= 1905 {
		d.Solids = TallSolids
	}
	return d
}

func q2pro(minor uint16, extension Extension) *Dialect {
	d := enhanced(36, minor, newestQ2PRO, extension)
	d.Opening, d.Framing, d.Solids, d.DownloadBytes, d.ViewerBits = Q2PROOpening, q2proFraming, TallSolids, 16000, 8
	d.Tweaks |= sim.GlidingFlight
	d.OptionalTweaks |= sim.NoWaterStroke | sim.QuakeWorld
	d.AgreedTick, d.BatchedMoves, d.UserinfoKeys = true, true, true
	d.DownloadStreams, d.GamestateLists, d.FrameFlags, d.OmitsOwnEntity, d.Unsigned16 = true, true, true, true, true
	d.KeepsBeamEnds, d.FineBrushAngles = minor >= 1017, minor >= 1018
	if minor >= 1020 {
		d.TextBytes, d.RecordsDeflated = q2proText, true
	}
	if minor >= 1022 {
		d.ViewerBits = 16
	}
	if d.HasFlagsWord() {
		d.VisibleEntities = 512
	}
	if extension == LargeLevels && minor >= 1026 {
		extension = withFog
	}
	return d.extend(extension)
}

// HasFlagsWord reports whether a Q2PROOpening has a word of flags, or a byte for each tweak.
func (d *Dialect) HasFlagsWord() bool { return d.Minor >= 1024 }

func (d *Dialect) extend(extension Extension) *Dialect {
	if extension == Unextended {
		return d
	}
	d.ExtendedLimits, d.ExtendedPlayer, d.Fog = true, extension >= LargeLevels, extension >= withFog
	d.Entities, d.VisibleEntities, d.Files, d.TextBytes, d.Solids = extendedEntities, 512, 8192, q2proText, OblongSolids
	d.KeepsBeamEnds, d.FineBrushAngles, d.Unsigned16 = true, true, true
	if d.ExtendedPlayer {
		d.CoordinateBits = 23
		d.Tweaks |= sim.MillisecondTimer
	}
	d.Recorded = extendedDemos[min(extension, LargeLevels)-1] // fog is not kept
	return d
}

// extendedDemos has protocol 34's snapshots with each step of the extended limits.
var extendedDemos = [withFog]*Dialect{new(Dialect), new(Dialect), new(Dialect)}

// NarrowEffects is how effects are coded in a demo that only claims to be of a large level.
// Q2PRO of July 2025 writes such for every game with MoreFiles.
var NarrowEffects = extendedDemos[0]

// variants has, by ID, all that are neither in Spoken nor old demos'.
var variants = listVariants()

func listVariants() map[int32]*Dialect {
	all := map[int32]*Dialect{}
	add := func(d *Dialect) { all[d.ID] = d }
	for i, d := range extendedDemos {
		*d = *Classic
		d.ID, d.Number, d.Framing = 3434+int32(i), 3434+int32(i), q2proFraming
		add(d.extend(Extension(i + 1)))
	}
	for minor := uint16(oldestR1Q2); minor <= newestR1Q2; minor++ {
		add(r1q2(minor))
	}
	for minor := uint16(oldestQ2PRO); minor <= newestQ2PRO; minor++ {
		for extension := Unextended; extension <= LargeLevels && (extension == Unextended || minor >= 1023+uint16(extension)); extension++ {
			add(q2pro(minor, extension))
		}
	}
	return all
}

// OldestDemo is the first protocol number whose demos are read.
const OldestDemo = 26

// Of returns the dialect with an ID, and whether there is one. Any other number is taken
// for an old demo's, in some form of Classic.
func Of[ID ~int32](id ID) (d *Dialect, known bool) {
	for _, d := range Spoken {
		if d.ID == int32(id) {
			return d, true
		}
	}
	if d := variants[int32(id)]; d != nil {
		return d, true
	}
	demo := *Classic
	demo.ID, demo.Number = int32(id), int32(id)
	demo.NoSuppressedCount, demo.OldTempEntities = id == OldestDemo, id < 32
	return &demo, id >= OldestDemo && int32(id) < Classic.ID
}

// Variant returns another minor version of a protocol, or false if there is no such. One
// that is newer than ours speaks ours.
func (d *Dialect) Variant(minor uint16, extension Extension) (*Dialect, bool) {
	newest, _ := Of(d.Number)
	minor = min(minor, newest.Minor)
	if minor == newest.Minor && extension == Unextended {
		return newest, true
	}
	variant := variants[variantID(d.Number, minor, extension)]
	return variant, variant != nil
}

// Extension is the step of the extended limits that a server's flags announce for it.
func (d *Dialect) Extension() Extension {
	switch {
	case d.ExtendedPlayer:
		return LargeLevels
	case d.ExtendedLimits:
		return MoreFiles
	}
	return Unextended
}

// MultiViewNumber is the protocol number in a multi-view demo.
const MultiViewNumber = 37

// MultiView returns the dialect of the fields in a multi-view demo, or false for a
// version that is not read.
func MultiView(version, flags uint16) (*Dialect, bool) {
	const oldest, newest, moreFiles, largeLevels = 2009, 2013, 4, 8
	switch {
	case version < oldest || version > newest:
		return nil, false
	case version < 2011 || flags&moreFiles == 0:
		return multiViews[Unextended], true
	case version < 2012 || flags&largeLevels == 0:
		return multiViews[MoreFiles], true
	case version < 2013:
		return multiViews[LargeLevels], true
	}
	return multiViews[withFog], true
}

// MultiViewHasFlagsWord reports whether a version's flags follow it, or lie in the opcode.
func MultiViewHasFlagsWord(version uint16) bool { return version >= 2012 }

var multiViews = func() (all [withFog + 1]*Dialect) {
	for extension := range all {
		d := *Classic
		d.ID, d.Number = variantID(MultiViewNumber, 0, Extension(extension)), MultiViewNumber
		d.KeepsBeamEnds, d.Unsigned16 = true, true
		all[extension] = d.extend(Extension(extension))
		variants[d.ID] = &d
	}
	return all
}()
