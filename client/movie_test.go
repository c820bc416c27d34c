package client_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"io/fs"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
)

// The models that a movie's levels name.
const (
	rocketIndex sim.ModelIndex = iota + 2
	gunIndex
	doorIndex
	monsterIndex

	rocketModel  = "models/objects/rocket/tris.md2"
	gunModel     = "models/weapons/v_blast/tris.md2"
	monsterModel = "models/monsters/absent/tris.md2"
)

func filmFiles() fs.FS {
	level := servertest.Hall()
	level.Models = [][]servertest.Brush{{servertest.Block(mgl32.Vec3{200, -32, 0}, mgl32.Vec3{208, 32, 96})}}
	files := level.Files("test", "other")
	var skin bytes.Buffer
	_ = png.Encode(&skin, image.NewGray(image.Rect(0, 0, 4, 4))) // a buffer takes anything
	files["players/male/disguise.png"] = &fstest.MapFile{Data: skin.Bytes()}
	return asset.Stack(files, builtIn())
}

// movie writes a demo message by message, as no well-behaved recorder would.
type movie struct {
	protocol.Snapshot // the next one
	version           protocol.Version
	state             protocol.Gamestate
	encoder           *protocol.SnapshotEncoder
	data              []byte
}

func newFilm(tick time.Duration) *movie {
	f := &movie{version: protocol.Wide}
	if tick == protocol.ClassicTick {
		f.version = protocol.Classic
	}
	f.PlayerState = sim.PlayerState{FOV: 90, ViewOffset: mgl32.Vec3{0, 0, 22}}
	return f.level("test", tick)
}

func (f *movie) level(name string, tick time.Duration) *movie {
	f.say(&protocol.ServerData{Version: f.version, Demo: true, Player: 1, Title: name, Tick: tick})
	for i, model := range []string{"maps/" + name + ".bsp", rocketModel, gunModel, "*1", monsterModel} {
		f.config(protocol.ModelConfig(sim.ModelIndex(i+1)), model)
	}
	f.encoder, f.Frame = protocol.NewSnapshotEncoder(f.version, &f.state), 500 // as from mid-level
	return f
}

func (f *movie) block(content []byte) {
	f.data = append(binary.LittleEndian.AppendUint32(f.data, uint32(len(content))), content...)
}

func (f *movie) say(messages ...protocol.Message) {
	for _, message := range messages {
		f.state.Apply(message)
		f.block(f.version.Append(nil, message))
	}
}

func (f *movie) config(index protocol.ConfigIndex, value string) {
	f.say(&protocol.ConfigString{Index: index, Value: value})
}

// shoot writes a snapshot with some entities.
func (f *movie) shoot(entities ...sim.EntityState) {
	f.Frame++
	f.Entities = entities
	f.block(f.encoder.Append(nil, &f.Snapshot, 1400))
	f.encoder.Acknowledge(f.Frame)
}

func (f *movie) bytes() []byte {
	return binary.LittleEndian.AppendUint32(f.data[:len(f.data):len(f.data)], 0xffffffff)
}

func (f *movie) play(t testing.TB) *testClient {
	t.Helper()
	s := newTestClient(t, filmFiles())
	if err := s.PlayDemo("film.dm2", f.bytes()); err != nil {
		t.Fatal(err)
	}
	return s
}

func thing(number sim.EntityID, model sim.ModelIndex, x float32) sim.EntityState {
	at := mgl32.Vec3{x, 0, 40}
	return sim.EntityState{Number: number, Models: [4]sim.ModelIndex{model}, Origin: at, OldOrigin: at}
}

// busyFilm has a rocket that flies to and fro, with every kind of thing going on around it.
func busyFilm(snapshots int) *movie {
	f := newFilm(protocol.ClassicTick)
	f.config(protocol.ConfigStatusBar, "yb -24 xv 0 hnum")
	f.config(protocol.SoundConfig(1), "weapons/rockfly.wav")
	f.PlayerState.GunModel = gunIndex
	for i := range snapshots {
		rocket, door := thing(5, rocketIndex, 100+float32(i%20)*30), thing(6, doorIndex, float32(i%10))
		rocket.Effects, rocket.Sound, rocket.Frame, door.Solid = sim.EffectRocket, 1, uint16(i%3), sim.SolidBrush
		f.PlayerState.Stats[protocol.StatHealth], f.PlayerState.GunFrame = int16(i), uint16(i%8)
		f.shoot(thing(1, sim.PlayerModel, 0), rocket, door)
		f.say(&protocol.MuzzleFlash{Entity: 1, Kind: protocol.FlashMachinegun})
		if i%7 == 0 {
			f.say(&protocol.TempEntity{Kind: protocol.TempRocketExplosion, Origin: mgl32.Vec3{300, 0, 50}})
		}
	}
	return f
}

func (s *testClient) sceneAt(position time.Duration) *renderer.Scene {
	s.t.Helper()
	if err := s.SeekDemo(position); err != nil {
		s.t.Fatal(err)
	}
	return s.Scene()
}

func (s *testClient) playOut(frame time.Duration) {
	for s.Status().State == client.Watching {
		s.frame(frame)
		s.Scene()
	}
}

// text reads the overlay's characters in the order that they are drawn, without spaces.
func text(scene *renderer.Scene) string {
	var glyphs []byte
	for _, quad := range scene.Overlay {
		if quad.Texture != nil && quad.UVMax.Sub(quad.UVMin)[0] == 1.0/16 {
			glyphs = append(glyphs, byte(quad.UVMin[0]*16+quad.UVMin[1]*256)&0x7f)
		}
	}
	return string(glyphs)
}
