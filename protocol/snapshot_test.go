package protocol_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// scene is a crowd of entities that change at random, in steps that both encodings hold exactly.
type scene struct {
	*rand.Rand
	slots    []sim.EntityState // Number is zero in an empty one
	snapshot protocol.Snapshot
}

func newScene(seed uint64, slots int) *scene {
	return &scene{Rand: rand.New(rand.NewPCG(seed, 0)), slots: make([]sim.EntityState, slots)}
}

func (s *scene) position() mgl32.Vec3 {
	return mgl32.Vec3{float32(s.IntN(65536)-32768) / 8, float32(s.IntN(4000)) / 8, float32(s.IntN(8))}
}

func (s *scene) change(e *sim.EntityState) {
	switch s.IntN(10) {
	case 0:
		e.Angles[s.IntN(3)] = float32(s.IntN(256)-128) * 360 / 256
	case 1:
		e.Models[s.IntN(4)] = sim.ModelIndex(s.IntN(256))
	case 2:
		e.Frame, e.Skin = uint16(s.IntN(512)), s.Uint32()>>s.IntN(32)
	case 3:
		e.Effects, e.Render = sim.Effects(s.Uint32()>>s.IntN(32)), sim.RenderFlags(s.Uint32()>>s.IntN(32))
	case 4:
		e.Solid, e.Sound = sim.Solid(s.Uint32()), sim.SoundIndex(s.IntN(256))
	default:
		e.Origin = s.position()
	}
}

// next makes a number of changes, and returns the snapshot.
func (s *scene) next(changes int) *protocol.Snapshot {
	for range changes {
		number := 1 + s.IntN(len(s.slots)-1)
		if e := &s.slots[number]; s.IntN(10) == 0 {
			*e = sim.EntityState{}
		} else {
			e.Number = sim.EntityID(number)
			s.change(e)
		}
	}
	s.snapshot.Frame++
	s.snapshot.Areas, s.snapshot.Entities = []byte{byte(s.Uint32())}, s.snapshot.Entities[:0]
	p := &s.snapshot.PlayerState
	p.Motion.Velocity[s.IntN(3)], p.Motion.Flags, p.Stats[s.IntN(32)] = int32(int16(s.Uint32())), sim.MoveFlags(s.Uint32()), int16(s.Uint32())
	p.GunOffset[s.IntN(3)], p.KickAngles[s.IntN(3)], p.FOV = float32(s.IntN(256)-128)/4, float32(s.IntN(9))/4, float32(s.IntN(180))
	p.Tint[s.IntN(4)], p.ViewAngles[1] = float32(s.IntN(256))/255, float32(s.IntN(8))*22.5
	for _, e := range s.slots {
		if e.Number != 0 {
			s.snapshot.Entities = append(s.snapshot.Entities, e)
		}
	}
	return &s.snapshot
}

// sameSnapshot ignores old origins, which a client guesses for itself.
func sameSnapshot(a, b *protocol.Snapshot) bool {
	return a.Frame == b.Frame && a.PlayerState == b.PlayerState && reflect.DeepEqual(a.Areas, b.Areas) &&
		slices.EqualFunc(a.Entities, b.Entities, func(x, y sim.EntityState) bool {
			x.OldOrigin = y.OldOrigin
			return x == y
		})
}

func decodeSnapshot(t testing.TB, decoder *protocol.Decoder, data []byte) *protocol.Snapshot {
	t.Helper()
	decoder.Feed(data)
	message, err := decoder.Next()
	must(t, err)
	return message.(*protocol.Snapshot)
}

func TestSnapshotsArriveWholeWhateverIsLost(t *testing.T) {
	for seed := range uint64(20) {
		version, world := versions[seed%2], newScene(seed, 100)
		decoder := protocol.NewDecoder(version)
		for _, e := range world.next(50).Entities {
			decoder.Gamestate().Apply(&protocol.Baseline{State: e})
		}
		encoder := protocol.NewSnapshotEncoder(version, decoder.Gamestate())
		for range 200 {
			want := world.next(10)
			data := encoder.Append(nil, want, 1<<16)
			if outage := want.Frame%100 > 20 && seed < 4; outage || world.IntN(4) == 0 {
				continue
			}
			if got := decodeSnapshot(t, decoder, data); !sameSnapshot(got, want) {
				t.Fatalf("seed %d, frame %d:\n%+v, want\n%+v", seed, want.Frame, got, want)
			}
			if world.IntN(2) == 0 {
				encoder.Acknowledge(decoder.LastFrame())
			}
		}
	}
}

func TestTrimmedSnapshotsFitAndCatchUp(t *testing.T) {
	for seed := range uint64(6) {
		version, world := versions[seed%2], newScene(seed, 120+int(seed%2)*2000)
		decoder := protocol.NewDecoder(version)
		encoder := protocol.NewSnapshotEncoder(version, decoder.Gamestate())
		var want, got *protocol.Snapshot
		for frame := range 220 {
			want = world.next(max(20-frame, 0) * 20)
			for i := range want.Entities {
				want.Entities[i].Render &^= sim.RenderBeam // a beam never stops costing
			}
			room := 500 + world.IntN(900)
			data := encoder.Append(nil, want, room)
			got = decodeSnapshot(t, decoder, data)
			if len(data) > room || !sameSnapshot(got, encoder.Last()) {
				t.Fatalf("seed %d, frame %d: %d bytes in %d, or the ends disagree", seed, frame, len(data), room)
			}
			if frame%3 != 0 {
				encoder.Acknowledge(got.Frame)
			}
		}
		if !sameSnapshot(got, want) {
			t.Errorf("seed %d: the client has %d entities of %d, long after they came to rest", seed, len(got.Entities), len(want.Entities))
		}
	}
}

func TestTrimmingKeepsWhatMatters(t *testing.T) {
	snapshot := protocol.Snapshot{Frame: 1}
	for number := range sim.EntityID(1000) {
		snapshot.Entities = append(snapshot.Entities, sim.EntityState{Number: number + 1, Origin: mgl32.Vec3{float32(1000 - number), 0, 0}})
	}
	snapshot.Entities[0].Solid = sim.SolidBrush
	snapshot.Entities[900].Solid = 8290 // a player
	for _, version := range versions {
		data := protocol.NewSnapshotEncoder(version, new(protocol.Gamestate)).Append(nil, &snapshot, 1300)
		got := decodeSnapshot(t, protocol.NewDecoder(version), data)
		if got.Entity(1) == nil || got.Entity(901) == nil || got.Entity(1000) == nil || got.Entity(2) != nil {
			t.Errorf("protocol %d kept %+v", version, got.Entities)
		}
	}
}

func TestTheWideEncodingHoldsEverySlot(t *testing.T) {
	snapshot := protocol.Snapshot{Frame: 1, Areas: []byte{1}}
	snapshot.PlayerState.Motion.Origin = [3]int32{800000, -800000, 1}
	for number := sim.EntityID(1); number < sim.MaxEntities; number++ {
		snapshot.Entities = append(snapshot.Entities, sim.EntityState{Number: number, Origin: mgl32.Vec3{float32(number) * 3.1}, Models: [4]sim.ModelIndex{8000}})
	}
	data := protocol.NewSnapshotEncoder(protocol.Wide, new(protocol.Gamestate)).Append(nil, &snapshot, 1<<20)
	if !sameSnapshot(decodeSnapshot(t, protocol.NewDecoder(protocol.Wide), data), &snapshot) {
		t.Error("the snapshot changed")
	}
}

func TestADeltaFromAnUnknownSnapshotIsSkipped(t *testing.T) {
	world, encoder := newScene(1, 20), protocol.NewSnapshotEncoder(protocol.Classic, new(protocol.Gamestate))
	encoder.Append(nil, world.next(9), 1400)
	encoder.Acknowledge(1)
	decoder := protocol.NewDecoder(protocol.Classic)
	decoder.Feed(protocol.Classic.Append(encoder.Append(nil, world.next(9), 1400), &protocol.Print{Text: "after"}))
	if message, err := decoder.Next(); !reflect.DeepEqual(message, &protocol.Print{Text: "after"}) || decoder.LastFrame() != protocol.NoFrame {
		t.Errorf("got %+v, %v and frame %d", message, err, decoder.LastFrame())
	}
}

func TestSteadyCodingAllocatesNothing(t *testing.T) {
	snapshot, decoder := newScene(1, 100).next(300), protocol.NewDecoder(protocol.Wide)
	encoder := protocol.NewSnapshotEncoder(protocol.Wide, decoder.Gamestate())
	effect, data := &protocol.TempEntity{Kind: protocol.TempBlood}, []byte(nil)
	round := func() {
		snapshot.Frame++
		snapshot.Entities[3].Origin[0]++
		data = protocol.Wide.Append(encoder.Append(data[:0], snapshot, 1<<16), effect)
		encoder.Acknowledge(decodeSnapshot(t, decoder, data).Frame)
		_, _ = decoder.Next()
	}
	for range 70 {
		round()
	}
	if allocations := allocs.Count(100, round); allocations > 0 {
		t.Errorf("%v allocations in 100 snapshots", allocations)
	}
}
