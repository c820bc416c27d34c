//go:build linux && cgo

package mutation

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export"
	"github.com/q2vk/q2vk/world/mesh"
)

// One in so many of the mutants that load goes on to the stages that are slow.
const (
	playOneIn = 3
	drawOneIn = 8
	// fullBakeOneIn is prime, so that it falls on every kind.
	fullBakeOneIn = 101
)

func (r *rig) useMap(m *mutant) error {
	m.name = "maps/" + path.Base(m.name)
	return r.useLevel(r.around(m.gameDir, map[string][]byte{m.name: m.data}), m.name, m, m.random.IntN(playOneIn) == 0)
}

func (r *rig) useEntityFile(m *mutant) error {
	m.name = "maps/" + path.Base(m.name)
	level := strings.TrimSuffix(m.name, ".ent") + ".bsp"
	return r.useLevel(r.around(m.gameDir, map[string][]byte{m.name: m.data, level: m.intact}), level, m, true)
}

func (r *rig) useLevel(files fs.FS, name string, m *mutant, play bool) error {
	level, err := world.Load(files, name)
	if err != nil {
		return err
	}
	library := asset.NewLibrary(files, asset.Options{})
	built, err := mesh.Build(level, library)
	if err != nil {
		return err
	}
	probe(level, m)
	options := export.Options{
		Lighting:  pick(m.random, []export.Lighting{export.Baked, export.UV2, export.Unlit}),
		MaxTexels: 1 << 16, Lights: true, Collision: m.random.IntN(4) == 0,
	}
	if m.number%fullBakeOneIn == fullBakeOneIn-1 {
		options = export.Options{}
	}
	if err := r.export(export.Level(context.Background(), built, library, options)); err != nil || !play {
		return err
	}

	h := engine(files, m)
	defer func() { must(h.Close()) }()
	if level.Family == world.Quake2 {
		must(h.Console.Execute(pick(m.random, []string{"skill 2", "coop 1", "deathmatch 1", "deathmatch 1; bots 2"})))
		err = h.Call("map", level.Name)
	} else {
		err = h.Call("explore", name)
	}
	if err == nil {
		r.play(h, m)
	}
	return err
}

// probe asks a level what movement, sight and lighting would.
func probe(level *world.Level, m *mutant) {
	from, _ := level.Start()
	styles, areas, placements := level.StartStyles(), world.NewAreas(level), level.Placements()
	player := world.Box{Mins: mgl32.Vec3{-16, -16, -24}, Maxs: mgl32.Vec3{16, 16, 32}}
	for range 32 {
		stride := mgl32.Vec3{m.random.Float32() - 0.5, m.random.Float32() - 0.5, m.random.Float32() - 0.5}.Mul(2048)
		sweep := world.Sweep{Start: from, End: from.Add(stride), Box: pick(m.random, []world.Box{{}, player}), Mask: world.AnyContents}
		for _, p := range placements {
			level.TraceModel(p.Model, p.Origin, p.Angles, sweep)
		}
		from = from.Add(stride.Mul(level.Trace(sweep).Fraction))
		level.Contents(from)
		level.LightAt(from, &styles)
		leaf := level.Leaves[level.LeafAt(from)]
		level.PVS(leaf.Cluster)
		level.PHS(leaf.Cluster)
		areas.Visible(nil, leaf.Area)
	}
}

func (r *rig) export(scene *export.Scene, err error) error {
	if err == nil {
		must(scene.WriteGLB(io.Discard))
		r.reach("exported")
	}
	return err
}

// play runs and shoots for two seconds.
func (r *rig) play(h *host.Host, m *mutant) {
	must(h.Console.Execute("+forward; +left; +attack"))
	for range 40 {
		h.Step(50 * time.Millisecond)
		h.Client.Scene()
	}
	r.reach("played")
	r.draw(h.Client.Scene(), m)
}

// useMaterial makes the file the material of every face of a small Source map.
func (r *rig) useMaterial(m *mutant) error {
	level, err := world.Load(r.around("source", nil), "test_physcollide.bsp")
	must(err)
	replaced := map[string][]byte{}
	for _, surface := range level.Surfaces {
		replaced["materials/"+strings.ToLower(surface.Texture)+".vmt"] = m.data
	}
	_, err = mesh.Build(level, asset.NewLibrary(r.around("source", replaced), asset.Options{}))
	return err
}

func (r *rig) usePicture(m *mutant) error {
	texture, err := asset.DecodeTexture(m.name, m.data)
	if err == nil && m.random.IntN(drawOneIn) == 0 {
		scene := emptyScene()
		scene.Overlay = []renderer.Quad{{Texture: texture, Max: mgl32.Vec2{32, 32}}}
		r.draw(scene, m)
	}
	return err
}

func emptyScene() *renderer.Scene {
	scene := new(renderer.Scene)
	scene.Reset()
	scene.View.FOV = 90
	return scene
}

func (r *rig) useModel(m *mutant) error {
	library := asset.NewLibrary(r.around(m.gameDir, nil), asset.Options{})
	model, err := library.DecodeModel(m.name, m.data)
	if err != nil {
		return err
	}
	if m.random.IntN(drawOneIn) == 0 {
		scene := emptyScene()
		scene.Entities = []renderer.Entity{{Model: model, Origin: mgl32.Vec3{60, 0, 0}, Alpha: 1}}
		r.draw(scene, m)
	}
	if len(model.Sprite) > 0 {
		return nil
	}
	return r.export(export.Model(context.Background(), model, library, export.Options{}))
}

func (r *rig) useSound(m *mutant) error {
	if _, err := asset.DecodeSound(m.name, m.data); err != nil {
		return err
	}
	h := engine(r.around(m.gameDir, map[string][]byte{"sound/mutant.wav": m.data}), m)
	must(h.Call("play", "mutant.wav"))
	h.Client.Mix(make([]float32, 1<<14))
	r.reach("played")
	return h.Close()
}

// standInMaps gives a demo the arena for each map that the data lacks, so that it plays.
func standInMaps(demo []byte, files fs.FS) map[string][]byte {
	maps, reader := map[string][]byte{}, protocol.NewDemoReader(demo)
	for message, err := reader.Next(); err == nil; message, err = reader.Next() {
		if config, ok := message.(*protocol.ConfigString); ok && config.Index == protocol.ConfigMap {
			if _, err := fs.Stat(files, config.Value); err != nil {
				maps[config.Value], err = fs.ReadFile(files, "maps/arena.bsp")
				must(err)
			}
		}
	}
	return maps
}

func (r *rig) useDemo(m *mutant) error {
	h := engine(r.around(m.gameDir, standInMaps(m.intact, r.around(m.gameDir, nil))), m)
	defer func() { must(h.Close()) }()
	if err := h.Client.PlayDemo(m.name, m.data); err != nil {
		return err
	}
	for samples := make([]float32, 64); h.Client.StepDemo(); {
		h.Client.Scene()
		h.Client.Mix(samples)
	}
	if err := h.Client.Status().Err; err != nil {
		return err
	}
	r.reach("played")
	_, length := h.Client.DemoTime()
	err := h.Client.SeekDemo(time.Duration(m.random.Float64() * float64(length)))
	if err == nil && m.random.IntN(drawOneIn) == 0 {
		r.draw(h.Client.Scene(), m)
	}
	return err
}

// useArchive reads every file that is listed.
func (r *rig) useArchive(m *mutant) error {
	file := filepath.Join(r.scratch, m.name)
	must(os.WriteFile(file, m.data, 0o600))
	archive, err := asset.OpenArchive(file)
	if err != nil {
		return err
	}
	return errors.Join(fs.WalkDir(archive, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			_, err = archive.ReadFile(name)
		}
		return err
	}), archive.Close())
}

// useConfig runs the file, and then presses whatever it has bound.
func (r *rig) useConfig(m *mutant) error {
	h := engine(r.around(m.gameDir, nil), m)
	err := h.ExecuteFile(m.name, m.data)
	for key := range event.Key(event.KeyCount) {
		for _, down := range []bool{true, false} {
			h.Handle(event.Event{Kind: event.Button, Key: key, Down: down})
		}
		h.Step(10 * time.Millisecond)
	}
	h.Client.Scene()
	must(h.Close())
	return err
}
