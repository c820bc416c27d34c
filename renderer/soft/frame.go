package soft

import (
	"image"
	"math"
	"time"

	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/internal/expand"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/soft/internal/span"
	"github.com/q2vk/q2vk/renderer/soft/internal/workers"
)

// path is what [renderer.Stats] calls the one way in which this renderer draws.
const path renderer.Path = "software"

// frame is a scene on its way to pixels. Its memory is reused, so a steady frame allocates nothing.
type frame struct {
	pool     *workers.Pool
	painters []*painter
	jobs     struct{ setUp, findPieces, fill, drawBand, finishBand workers.Job } // made once, since a method value allocates
	loops    span.Loops

	settings renderer.Settings
	look     *look.Look
	gamma    [256]uint8
	assets   *assets
	level    *level // the last that a scene had
	cache    surfaceCache
	movie    movie
	expander expand.Expander

	number    uint64
	scene     *renderer.Scene
	picture   []uint32
	size      image.Point
	clocks    look.Clocks
	wavePhase float32 // in turns

	eye, weapon lens
	culling     cull.View // stays behind while the PVS is locked
	locked      bool
	sky         sky

	lights         []pointLight
	faces          faceLists
	entities       entityLists
	shadows, beams []flat
	particles      []dot
	quads          []shownQuad
	bands          []band
	bandRows       int

	resampled, ripples bool
	view               span.Image // what is resampled
	viewSampler        span.Sampler

	triangles  int
	timings    renderer.Timings
	stageStart time.Time
}

func newFrame(threads int, loops span.Loops) *frame {
	f := &frame{pool: workers.New(threads), loops: loops, cache: surfaceCache{limit: mostCache}}
	f.jobs.setUp, f.jobs.findPieces, f.jobs.fill, f.jobs.drawBand, f.jobs.finishBand = f.setUpBatch, f.findPieces, f.fillSurface, f.drawBand, f.finishBand
	for range threads {
		f.painters = append(f.painters, newPainter(f))
	}
	// Room for an ordinary fight, so that none allocates.
	f.lights, f.particles, f.quads = make([]pointLight, 0, 64), make([]dot, 0, 4096), make([]shownQuad, 0, 1024)
	f.faces.all, f.cache.fills = make([]shownFace, 0, 2048), make([]fill, 0, 2048)
	f.entities.all, f.entities.lights = make([]shownEntity, 0, 256), make([]pointLight, 0, 256)
	return f
}

func (f *frame) draw(scene *renderer.Scene, picture []uint32, size image.Point) renderer.Stats {
	f.number++
	f.scene, f.picture, f.size, f.clocks = f.expander.Expand(scene), picture, size, look.ClocksOf(scene)
	f.wavePhase, f.resampled = f.clocks.Wave/(2*math.Pi), false
	f.triangles, f.timings, f.stageStart = 0, renderer.Timings{}, clock.Now()
	f.load()
	f.findQuads()
	if scene.View.FOV > 0 {
		f.drawView()
	}
	if hasView := scene.View.FOV > 0; !hasView || f.resampled {
		height := f.bandHeight(size.Y)
		f.pool.Run((size.Y+height-1)/height, f.jobs.finishBand)
		f.endStage("overlay")
	}
	f.scene, f.picture = nil, nil
	return renderer.Stats{Path: path, Look: f.settings.Look, Triangles: f.triangles, Timings: f.timings}
}

// load converts the scene's level and assets, if they are new.
func (f *frame) load() {
	if f.assets == nil || f.assets.listed != f.scene.Assets {
		f.assets = newAssets(f.scene.Assets, &f.settings)
	}
	switch world := f.scene.World; {
	case world == nil:
		f.level = nil
	case f.level == nil || f.level.mesh != world:
		f.level, f.locked = newLevel(world, &f.settings), false
		f.cache.flush()
	}
}

func (f *frame) drawView() {
	f.aim()
	f.prepareResampling()
	f.divideView()
	f.gatherLights()
	f.findFaces()
	f.entities.reset()
	f.findEntities(f.scene.Entities)
	f.entities.sort()
	f.findFlats()
	f.particles = f.particles[:0]
	f.findParticles(f.scene.Particles)
	f.setUpFaces()
	f.endStage("setup")

	f.pool.Run(len(f.bands), f.jobs.findPieces)
	f.endStage("spans")

	if f.level != nil {
		f.level.mixer.SetStyles(&f.scene.Styles)
		f.cache.fit(f.eye.Size.X * f.eye.Size.Y)
		f.prepareSurfaces()
	}
	f.endStage("surfaces")

	f.pool.Run(len(f.bands), f.jobs.drawBand)
	f.endStage("shading")
}

func (f *frame) aim() {
	view, aspect := &f.scene.View, float32(f.size.Y)/float32(f.size.X)
	c := camera.New(view.Origin, view.Angles, view.FOV, aspect, f.viewSize())
	f.eye = newLens(c, camera.Near)
	if view.WeaponFOV > 0 {
		c = camera.New(view.Origin, view.Angles, view.WeaponFOV, aspect, c.Size)
	}
	f.weapon = newLens(c, camera.Near/4)
}

func (f *frame) endStage(name string) {
	if f.settings.TimePasses {
		now := clock.Now()
		f.timings.Add(name, now.Sub(f.stageStart))
		f.stageStart = now
	}
}
