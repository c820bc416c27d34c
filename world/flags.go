package world

// Contents says what fills a volume. The bits are those of Quake 2's map format.
type Contents uint32

// What a brush or an entity's box can be made of.
const (
	Solid        Contents = 0x1
	Window       Contents = 0x2
	Lava         Contents = 0x8
	Slime        Contents = 0x10
	Water        Contents = 0x20
	Mist         Contents = 0x40
	AreaPortal   Contents = 0x8000
	PlayerClip   Contents = 0x10000
	MonsterClip  Contents = 0x20000
	CurrentEast  Contents = 0x40000
	CurrentNorth Contents = 0x80000
	CurrentWest  Contents = 0x100000
	CurrentSouth Contents = 0x200000
	CurrentUp    Contents = 0x400000
	CurrentDown  Contents = 0x800000
	Monster      Contents = 0x2000000 // anything alive, players too
	Corpse       Contents = 0x4000000
	Ladder       Contents = 0x20000000
)

// Masks for sweeps and for tests of contents.
const (
	AnyContents   = ^Contents(0)
	Liquid        = Water | Lava | Slime
	AnyCurrent    = CurrentEast | CurrentNorth | CurrentWest | CurrentSouth | CurrentUp | CurrentDown
	BlocksAll     = Solid | Window
	BlocksSight   = Solid | Slime | Lava
	BlocksShot    = BlocksAll | Monster | Corpse
	BlocksCorpse  = BlocksAll | PlayerClip
	BlocksPlayer  = BlocksAll | PlayerClip | Monster
	BlocksMonster = BlocksAll | MonsterClip | Monster
)

// SurfaceFlags says how a surface looks and feels. The bits are those of Quake 2's
// map format.
type SurfaceFlags uint32

// The properties of a surface.
const (
	SurfaceLight     SurfaceFlags = 0x1
	SurfaceSlick     SurfaceFlags = 0x2
	SurfaceSky       SurfaceFlags = 0x4
	SurfaceWarp      SurfaceFlags = 0x8
	SurfaceTrans33   SurfaceFlags = 0x10
	SurfaceTrans66   SurfaceFlags = 0x20
	SurfaceFlowing   SurfaceFlags = 0x40
	SurfaceNoDraw    SurfaceFlags = 0x80
	SurfaceHint      SurfaceFlags = 0x100
	SurfaceSkip      SurfaceFlags = 0x200
	SurfaceAlphaTest SurfaceFlags = 0x2000000
)
