package soft_test

import (
	"image"
	"image/color"
	"io/fs"
	"math"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/soft"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

func open(t testing.TB, options soft.Options) *soft.Renderer {
	t.Helper()
	r, err := soft.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func picture(t testing.TB, r *soft.Renderer, scene *renderer.Scene) *image.NRGBA {
	t.Helper()
	drawn, err := r.Picture(scene)
	if err != nil {
		t.Fatal(err)
	}
	return drawn
}

func loadScene(files fs.FS, name string) (*renderer.Scene, error) {
	level, err := world.Load(files, "maps/"+name+".bsp")
	if err != nil {
		return nil, err
	}
	library, scene := asset.NewLibrary(files, asset.Options{}), &renderer.Scene{}
	scene.Reset()
	scene.Sky.Sides, scene.View.FOV = mesh.LevelSky(level, library), 90
	scene.World, err = mesh.Build(level, library)
	return scene, err
}

var loadArena = sync.OnceValues(func() (*renderer.Scene, error) { return loadScene(builtin.FS(), "arena") })

// arena returns a scene of the built-in map, from one of its spawn points in any direction.
func arena(t testing.TB, random *rand.Rand) *renderer.Scene {
	t.Helper()
	loaded, err := loadArena()
	if err != nil {
		t.Fatal(err)
	}
	scene := *loaded
	var spawns []mgl32.Vec3
	for _, entity := range scene.World.Level.Entities {
		if entity.Get("classname") == "info_player_deathmatch" {
			spawns = append(spawns, entity.Vec3("origin"))
		}
	}
	scene.View.Origin = spawns[random.IntN(len(spawns))].Add(vector(random, 8)).Add(mgl32.Vec3{0, 0, 22})
	scene.View.Angles = mgl32.Vec3{60 * (random.Float32() - 0.5), 360 * random.Float32(), 20 * (random.Float32() - 0.5)}
	return &scene
}

func vector(random *rand.Rand, reach float32) mgl32.Vec3 {
	return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(2 * reach)
}

func randomColor(random *rand.Rand) color.NRGBA {
	bits := random.Uint32()
	return color.NRGBA{uint8(bits), uint8(bits >> 8), uint8(bits >> 16), uint8(bits >> 24)}
}

func noise(random *rand.Rand) *asset.Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, 1+random.IntN(40), 1+random.IntN(40)))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(random.Uint32())
	}
	return asset.NewTexture("noise", picture)
}

// tangle is a model of random triangles, in two poses.
func tangle(random *rand.Rand) *asset.Model {
	const vertices, reach = 12, 30
	part := asset.Mesh{Skins: []*asset.Texture{noise(random)}}
	for range vertices {
		part.UVs = append(part.UVs, vector(random, 2).Vec2())
		part.Positions = append(part.Positions, vector(random, reach), vector(random, reach))
		part.Normals = append(part.Normals, vector(random, 1).Normalize(), vector(random, 1).Normalize())
		part.Indices = append(part.Indices, random.Uint32N(vertices), random.Uint32N(vertices), random.Uint32N(vertices))
	}
	frame := asset.Frame{Mins: mgl32.Vec3{-reach, -reach, -reach}, Maxs: mgl32.Vec3{reach, reach, reach}}
	return &asset.Model{Meshes: []asset.Mesh{part}, Frames: []asset.Frame{frame, frame}}
}

// fight is a view of the arena with some of everything that a scene can hold.
func fight(t testing.TB, random *rand.Rand) *renderer.Scene {
	t.Helper()
	s := arena(t, random)
	near := func() mgl32.Vec3 { return s.View.Origin.Add(vector(random, 120)) }
	s.Time, s.View.Underwater, s.View.WeaponFOV = time.Duration(random.Int64N(1e11)), random.IntN(4) == 0, 70
	s.Styles[0], s.Tint = 0.5+random.Float32(), vector(random, 1).Vec4(random.Float32()-0.5)
	s.Sky.Axis, s.Sky.Rotation = vector(random, 1), 10
	sprite := &asset.Model{Sprite: []asset.SpriteFrame{{Texture: noise(random), Size: mgl32.Vec2{30, 20}}}}
	for i := range 12 {
		s.Entities = append(s.Entities, renderer.Entity{
			Model: []*asset.Model{tangle(random), tangle(random), sprite}[i%3], Origin: near(), Angles: vector(random, 180),
			Frame: 1, Back: random.Float32(), Light: vector(random, 0.5).Add(mgl32.Vec3{0.5, 0.5, 0.5}), Alpha: min(2*random.Float32(), 1),
			GroundZ: s.View.Origin[2] - 40, Flags: renderer.EntityFlags(random.Uint32() & random.Uint32()),
		})
		s.Particles = append(s.Particles, renderer.Particle{Origin: near(), Color: randomColor(random), Size: 10 * random.Float32()})
	}
	for range 3 {
		s.Brushes = append(s.Brushes, renderer.Brush{Model: 1 + random.Int32N(2), Origin: vector(random, 200), Angles: vector(random, 20), Alpha: min(2*random.Float32(), 1)})
		s.Lights = append(s.Lights, renderer.Light{Origin: near(), Radius: 300 * random.Float32(), Color: vector(random, 2)})
		s.Beams = append(s.Beams, renderer.Beam{Start: near(), End: near(), Width: 4, Color: randomColor(random)})
		s.Lines = append(s.Lines, renderer.Line{Start: near(), End: near(), Color: randomColor(random)})
		s.Overlay = append(s.Overlay, renderer.Quad{
			Texture: []*asset.Texture{nil, noise(random)}[random.IntN(2)], Min: vector(random, 60).Vec2(), Max: vector(random, 60).Vec2(),
			UVMax: mgl32.Vec2{1, 1}, Color: randomColor(random), Smooth: random.IntN(2) == 0,
		})
	}
	return s
}

func randomSettings(random *rand.Rand) renderer.Settings {
	return renderer.Settings{
		Look: renderer.Look(random.IntN(2)), Filter: renderer.Filter(random.IntN(3)), Picmip: random.IntN(8) - 5, Shadows: true,
		Scale: []float32{1, 1, 1, 0.6, 1.5}[random.IntN(5)], Gamma: []float32{1, 1.3}[random.IntN(2)],
	}
}

func psnr(a, b *image.NRGBA) float64 {
	var squares float64
	for i := range a.Pix {
		difference := float64(a.Pix[i]) - float64(b.Pix[i])
		squares += difference * difference
	}
	return 10 * math.Log10(255*255*float64(len(a.Pix)/4*3)/squares)
}
