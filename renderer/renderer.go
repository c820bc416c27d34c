// Package renderer describes a frame as plain data, the [Scene], and the small
// interface that draws one. It knows no graphics API.
package renderer

import (
	"errors"
	"image"
	"iter"
	"slices"
	"time"
)

// A Renderer draws scenes to a window or to an image. One goroutine uses it at a time.
type Renderer interface {
	// Configure applies settings at once. On an error the old ones stay.
	Configure(Settings) error
	// Draw submits a frame and may return before the device has finished it.
	Draw(*Scene) (Stats, error)
	// Picture draws a frame, waits for it and reads it back.
	Picture(*Scene) (*image.NRGBA, error)
	// Finish waits until every submitted frame is done.
	Finish() error
	// Size is the picture's size in pixels.
	Size() image.Point
	// Close frees everything. With validation on, it reports what the layer found.
	Close() error
}

// ErrUnsupported is wrapped by the error for a path or setting that the device
// cannot run.
var ErrUnsupported = errors.New("not supported by this device")

// ErrOutOfMemory is wrapped by the error of a renderer whose device is full. Close it, and
// make another that asks for less.
var ErrOutOfMemory = errors.New("out of memory")

// Settings are the choices that outlast a frame. The zero value is the default.
type Settings struct {
	Path       Path
	Look       Look
	Filter     Filter
	Anisotropy int     // up to 1 is off
	Picmip     int     // how many of the finest mipmaps of walls and skins are left out
	Samples    int     // for MSAA; up to 1 is off
	Scale      float32 // of the view's resolution; zero is 1
	Gamma      float32 // above 1 brightens; zero is 1
	Present    PresentMode
	Shadows    bool // a simple one under each model, in the classic and modern looks

	// These apply to the enhanced and traced looks, which ignore Samples.
	Quality  Quality
	Disabled Effects
	// LightOnly leaves the look with its light and shadows alone, shown through the classic look's curve.
	LightOnly bool

	Wireframe    bool
	LightmapOnly bool
	LockPVS      bool // keep culling from where the view was when this was set
	TimePasses   bool // fill in Stats.GPU, Stats.Passes and Stats.Timings
}

// Path names a way to draw the world. Every path gives the same picture.
type Path string

// AutoPath, like the empty path, picks the fastest path for the device.
const AutoPath Path = "auto"

// Look is a style of picture.
type Look uint8

// The looks.
const (
	Modern   Look = iota // brighter, with light that goes past full
	Classic              // the OpenGL picture of 1997
	Enhanced             // high dynamic range, with shadows, materials and effects
	Traced               // the same, with light traced from the level's own lights
)

func (l Look) String() string {
	return [...]string{"modern", "classic", "enhanced", "traced", "unknown"}[min(l, Traced+1)]
}

// Quality trades the detail of the enhanced and traced looks for speed.
type Quality uint8

// The qualities.
const (
	MediumQuality Quality = iota
	LowQuality
	HighQuality
)

func (q Quality) String() string {
	return [...]string{"medium", "low", "high", "unknown"}[min(q, HighQuality+1)]
}

// Effects is a set of the parts of the enhanced and traced looks. One that is off costs nothing.
type Effects uint16

// The effects.
const (
	EffectShadows   Effects = 1 << iota // of models and doors, and from dynamic lights
	EffectMaterials                     // normal, roughness and glow maps
	EffectOcclusion                     // ambient occlusion
	EffectBloom
	EffectReflections // and refraction, in water and glass
	EffectFog
	EffectAntialiasing
	EffectPuffs // fire, smoke and sparks
	EffectMarks
)

// Filter is how textures are sampled.
type Filter uint8

// The filters.
const (
	Trilinear Filter = iota
	Bilinear
	Nearest
)

// PresentMode is how frames reach a window. A mode that the window lacks falls back
// to the most similar one that does not tear.
type PresentMode uint8

// The present modes.
const (
	VSync     PresentMode = iota
	Immediate             // uncapped, and may tear
	Mailbox               // uncapped, and never tears
	Adaptive              // VSync, but a late frame tears
)

// Stats counts the work of one frame.
type Stats struct {
	Path      Path // the one that drew it, never AutoPath
	Look      Look // likewise, since a device may lack the one that was asked for
	Skipped   bool // the window has no area, so nothing was drawn
	Draws     int
	Triangles int
	Wait      time.Duration // of Draw's time, what went on waiting for the device or the display
	// Latency is from reading input until the frame was finished and, with vsync,
	// shown. The main loop fills it in.
	Latency time.Duration
	// GPU, Passes and Timings belong to the latest frame that the device has finished.
	GPU     time.Duration
	Passes  [PassCount]time.Duration
	Timings Timings
}

// Timings divide a frame's time among the passes of its look, which differ between looks and releases.
type Timings struct {
	count   int
	names   [24]string
	lengths [24]time.Duration
}

// Add counts time toward a pass. Past 24 names, it goes to the last.
func (t *Timings) Add(name string, length time.Duration) {
	i := slices.Index(t.names[:t.count], name)
	if i < 0 {
		i = min(t.count, len(t.names)-1)
		t.names[i], t.count = name, i+1
	}
	t.lengths[i] += length
}

// All yields the passes in the order in which they began.
func (t *Timings) All() iter.Seq2[string, time.Duration] {
	return func(yield func(string, time.Duration) bool) {
		for i := range t.count {
			if !yield(t.names[i], t.lengths[i]) {
				return
			}
		}
	}
}

// Pass is a stretch of a frame's work on the device.
type Pass uint8

// The passes, in order.
const (
	PassPrepare Pass = iota // uploads and compute
	PassModels
	PassWorld
	PassEffects // all that is translucent
	PassOverlay
	PassCount
)

func (p Pass) String() string {
	return [...]string{"prepare", "models", "world", "effects", "overlay", "none"}[min(p, PassCount)]
}

// Device describes a graphics device.
type Device struct {
	Index    int
	Name     string
	Kind     string // "discrete", "integrated", "virtual", "software" or "other"
	Driver   string
	API      string
	Software bool
	Memory   uint64 // in bytes
}
