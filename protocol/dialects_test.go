package protocol_test

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/internal/engine/zpacket"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

const r1q2, q2pro protocol.Version = 35, 36

func variant(of *dialect.Dialect, minor uint16, extension dialect.Extension) protocol.Version {
	d, _ := of.Variant(minor, extension)
	return protocol.Version(d.ID)
}

var (
	moreFiles   = variant(dialect.Q2PRO, 1024, dialect.MoreFiles)
	largeLevels = variant(dialect.Q2PRO, 1026, dialect.LargeLevels)
	// enhanced has a version on either side of every change of encoding.
	enhanced = []protocol.Version{
		variant(dialect.R1Q2, 1903, 0), variant(dialect.R1Q2, 1904, 0), r1q2,
		variant(dialect.Q2PRO, 1015, 0), variant(dialect.Q2PRO, 1018, 0), variant(dialect.Q2PRO, 1023, 0), q2pro,
		moreFiles, variant(dialect.Q2PRO, 1025, dialect.LargeLevels), largeLevels, 3434, 3435, 3436,
	}
	everyVersion = slices.Concat(versions, enhanced)
)

// decodeAll returns copies of a block's messages, and why there are no more.
func decodeAll(version protocol.Version, block string) ([]protocol.Message, error) {
	decoder := protocol.NewDecoder(version)
	decoder.Feed([]byte(block))
	return collect(decoder.Next)
}

func collect(next func() (protocol.Message, error)) (all []protocol.Message, err error) {
	for {
		message, err := next()
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return all, err
		}
		kept := reflect.New(reflect.TypeOf(message).Elem())
		if snapshot, ok := message.(*protocol.Snapshot); ok {
			kept.Interface().(*protocol.Snapshot).CopyFrom(snapshot)
		} else {
			kept.Elem().Set(reflect.ValueOf(message).Elem())
		}
		all = append(all, kept.Interface().(protocol.Message))
	}
}

func TestMessagesSurviveEveryDialect(t *testing.T) {
	for _, version := range enhanced {
		for _, example := range examples {
			if got := decodeOne(t, version, version.Append(nil, example.message)); !reflect.DeepEqual(got, example.message) {
				t.Errorf("version %#x: %+v became %+v", version, example.message, got)
			}
		}
	}
}

func TestServerDataNamesTheMinorVersionAndTheTweaks(t *testing.T) {
	const start, flying = "\x07\x00\x00\x00\x00\x00\x01\x00a\x00", sim.FastFlight | sim.GlidingFlight
	for wire, want := range map[string]protocol.ServerData{
		"\x23\x00\x00\x00" + start + "\x00\x70\x07\x00\x01":     {Version: variant(dialect.R1Q2, 1904, 0), Tweaks: sim.FastFlight | sim.NoLandingDelay},
		"\x24\x00\x00\x00" + start + "\xff\x03\x02\x00\x01\x00": {Version: variant(dialect.Q2PRO, 1023, 0), Tweaks: flying | sim.QuakeWorld},
		"\x24\x00\x00\x00" + start + "\x02\x04\x02\x05\x00":     {Version: q2pro, Tweaks: flying | sim.NoLandingDelay | sim.NoWaterStroke},
		"\x24\x00\x00\x00" + start + "\x00\x04\x02\x08\x00":     {Version: moreFiles, Tweaks: flying},
		"\x24\x00\x00\x00" + start + "\x02\x04\x02\x18\x00":     {Version: largeLevels, Tweaks: flying | sim.MillisecondTimer},
	} {
		want.Serial, want.Player, want.Title, want.Tick = 7, 2, "a", protocol.ClassicTick
		if got := decodeOne(t, protocol.Classic, []byte("\x0c"+wire)); !reflect.DeepEqual(got, &want) {
			t.Errorf("% x is %+v, want %+v", wire, got, want)
		}
		if got := want.Version.Append(nil, &want); string(got[1:]) != wire {
			t.Errorf("%+v is % x, want % x", want, got[1:], wire)
		}
	}
	if _, err := decodeAll(q2pro, "\x0c\x24\x00\x00\x00"+start+"\xe8\x03\x02\x00\x00\x00"); !errors.Is(err, protocol.ErrUnsupported) {
		t.Errorf("minor version 1000: %v", err)
	}
}

func TestSnapshotsSurviveEveryDialect(t *testing.T) {
	for seed, version := range enhanced {
		d, _ := dialect.Of(version)
		crowd, decoder := newScene(uint64(seed), 100), protocol.NewDecoder(version)
		encoder := protocol.NewSnapshotEncoder(version, decoder.Gamestate())
		for range 200 {
			want := crowd.next(10)
			want.PlayerState.Motion.Origin[crowd.IntN(3)] = int32(crowd.IntN(1<<d.CoordinateBits) - 1<<(d.CoordinateBits-1))
			want.Viewer = sim.EntityID(min(d.ViewerBits, 1+crowd.IntN(3)))
			for i := range want.Entities {
				fitToDialect(&want.Entities[i], d)
			}
			if d.ExtendedPlayer {
				want.PlayerState.MoreStats[crowd.IntN(32)]++
			}
			data := encoder.Append(nil, want, 1<<16)
			if crowd.IntN(4) == 0 {
				continue
			}
			if got := decodeSnapshot(t, decoder, data); !sameSnapshot(got, want) || got.Viewer != want.Viewer {
				t.Fatalf("version %#x, frame %d:\n%+v, want\n%+v", version, want.Frame, got, want)
			}
			if crowd.IntN(2) == 0 {
				encoder.Acknowledge(decoder.LastFrame())
			}
		}
	}
}

// fitToDialect gives an entity the fields that only some dialects have.
func fitToDialect(e *sim.EntityState, d *dialect.Dialect) {
	if d.Solids != dialect.CoarseSolids && e.Solid != 0 && e.Solid != sim.SolidBrush {
		e.Extent = sim.ExtentOf(world.Box{Mins: mgl32.Vec3{2: -float32(e.Solid % 251)}, Maxs: mgl32.Vec3{float32(e.Solid % 253), 0, float32(e.Solid % 211)}})
		e.Solid = sim.PackSolid(e.Box())
	}
	if d.ExtendedLimits {
		e.Alpha, e.Scale, e.Models[1], e.Sound = uint8(e.Skin), uint8(e.Frame), e.Models[1]*30, e.Sound*8
	}
}

func TestAShortFrameHasProtocol36sBytes(t *testing.T) {
	want := &protocol.Snapshot{Frame: 5, Suppressed: 1, Viewer: 3, Areas: []byte{2}, Entities: []sim.EntityState{
		{Number: 1, Solid: 0x2062, Extent: sim.Extent{X: 16, Y: 16, Below: 24, Above: 32}},
		{Number: 2, Solid: sim.SolidBrush, Angles: mgl32.Vec3{1: 360.0 / 65536}},
	}}
	want.PlayerState.Motion.Origin[2], want.PlayerState.FOV, want.PlayerState.Stats[1] = 9, 90, 100
	const wire = "\xd4" + "\x05\x00\x00\xf8" + "\x81" + "\x01\x02" + // stats and viewer; no base; height and suppressed; areas
		"\x00\x08" + "\x09\x00" + "\x5a" + "\x02\x00\x00\x00\x64\x00" + "\x02\x00" +
		"\x80\x80\x80\x08\x01\x10\x18\x20\x80" + "\x84\xa0\x80\x08\x02\x01\x00\x1f\x00\x00\x00" + "\x00\x00"
	if got := protocol.NewSnapshotEncoder(q2pro, new(protocol.Gamestate)).Append(nil, want, 1400); string(got) != wire {
		t.Errorf("wrote\n% x, want\n% x", got, wire)
	}
	if got := decodeOne(t, q2pro, []byte(wire)); !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v", got)
	}
}

func TestLargeLevelsCodeCoordinatesAsDifferences(t *testing.T) {
	const rest = "\x00\x00" // no flags and no areas
	all, err := decodeAll(largeLevels, ""+
		"\x14\x01\x00\x00\xf8"+rest+"\x00\x00"+"\x01\x01\x01\x00\x10"+"\x00\x00"+ // X is 65,536 units
		// Fog and a second tint, which are skipped, and X a unit less.
		"\x14\x02\x00\x00\x08"+rest+"\x00\x84\x01"+"\x18\xff\x07"+"\x41abc\x02\x00"+"\x01\x01\xf0\xff"+"\x00\x00")
	must(t, err)
	if last := all[1].(*protocol.Snapshot); last.Entities[0].Origin[0] != 65535 || last.PlayerState.Tint[3] != 1 {
		t.Errorf("got %+v", last)
	}
}

func TestExtendedConfigStringsKeepTheirMeaning(t *testing.T) {
	for wire, own := range map[uint16]protocol.ConfigIndex{
		61: protocol.ConfigMapChecksum, 63: protocol.ConfigMap, 62 + 8191: protocol.ModelConfig(8191), 8254 + 255: protocol.SoundConfig(255),
		8254 + 2047: protocol.SoundConfig(2047), 10302 + 256: protocol.ImageConfig(256), 12350: protocol.LightConfig(0),
		12606: protocol.ItemConfig(0), 12862: protocol.PlayerConfig(0), 13629: protocol.GeneralConfig(511),
	} {
		want, encoded := &protocol.ConfigString{Index: own, Value: "a"}, append(binary.LittleEndian.AppendUint16([]byte{13}, wire), 'a', 0)
		if got := decodeOne(t, moreFiles, encoded); !reflect.DeepEqual(got, want) || !bytes.Equal(moreFiles.Append(nil, want), encoded) {
			t.Errorf("%d is %+v, want %d", wire, got, own)
		}
	}
	var pieces string
	for number := range byte(50) {
		pieces += string([]byte{13, 5 + number, 0}) + strings.Repeat("x", 64) + "\x00"
	}
	all, err := decodeAll(moreFiles, pieces)
	must(t, err)
	if bar := all[49].(*protocol.ConfigString); bar.Index != protocol.ConfigStatusBar || len(bar.Value) != 50*64 {
		t.Errorf("the status bar is string %d, of %d bytes", bar.Index, len(bar.Value))
	}
}

func deflate(t testing.TB, plain string) string {
	var packed bytes.Buffer
	writer, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, err := io.WriteString(writer, plain)
	must(t, errors.Join(err, writer.Close()))
	return packed.String()
}

func word(n int) string { return string(binary.LittleEndian.AppendUint16(nil, uint16(n))) }

func compressed(t testing.TB, plain string, claimedSize int) string {
	packed := deflate(t, plain)
	return "\x15" + word(len(packed)) + word(claimedSize) + packed
}

const gamestateLists = "\x17\x02\x00sky\x00\x20\x08\x10\x03\x07\x00\x00" + "\x19\x01\x00cd\x00\x20\x08" + "\x1a\x10\x04\x08\x00\x00"

func TestListsAndCompressedMessagesAreReadOneByOne(t *testing.T) {
	long := &protocol.Layout{Text: strings.Repeat("xv 0 ", 100)}
	packed := new(zpacket.Packer).Pack(q2pro.Append(nil, long))
	got, err := decodeAll(q2pro, compressed(t, gamestateLists, len(gamestateLists))+"\x18\x00\x00\x00\x00\x01\x00\x00\x00"+string(packed)+"\x18\x01\x00\x00\x00\x1e\x00\x00\x00")
	want := []protocol.Message{
		&protocol.ConfigString{Index: protocol.ConfigSky, Value: "sky"}, &protocol.Baseline{State: sim.EntityState{Number: 3, Frame: 7}},
		&protocol.ConfigString{Index: protocol.ConfigMusic, Value: "cd"}, &protocol.Baseline{State: sim.EntityState{Number: 4, Frame: 8}},
		long, &protocol.TickRate{Tick: 33 * time.Millisecond},
	}
	if err != nil || !reflect.DeepEqual(got, want) || len(packed) > 50 {
		t.Errorf("got %+v, %v, with a layout of %d bytes", got, err, len(packed))
	}
}

func TestCompressedMessagesAreLimited(t *testing.T) {
	nothings := strings.Repeat("\x06", dialect.MaxMessage)
	inner := compressed(t, "\x06", 1)
	for want, block := range map[string]string{
		"holds another":     compressed(t, inner, len(inner)),
		"more than it may":  compressed(t, nothings, 10),
		"32 KiB each":       compressed(t, nothings+"\x06", len(nothings)+1),
		"256 KiB together":  strings.Repeat(compressed(t, nothings, len(nothings)), 9),
		"data is damaged":   "\x15\x02\x00\x09\x00\xff\xff",
		"message ends earl": "\x15\x09\x00\x09\x00\xff",
	} {
		if _, err := decodeAll(q2pro, block); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := decodeAll(protocol.Classic, inner); err == nil {
		t.Error("protocol 34 takes a compressed message")
	}
}

func TestCompressedDownloadsArriveWhole(t *testing.T) {
	content := strings.Repeat("a map ", 100)
	packed := deflate(t, content)
	abandoned := "\x16\x02\x00\x01zz" + "\x10\xff\xff\x00"
	for version, block := range map[protocol.Version]string{
		r1q2:  "\x16" + word(len(packed)) + "\x64" + word(len(content)) + packed,
		q2pro: abandoned + "\x16\x05\x00\x32" + packed[:5] + "\x16" + word(len(packed)-5) + "\x64" + packed[5:],
	} {
		all, err := decodeAll(version, block)
		must(t, err)
		var got []byte
		for _, piece := range all {
			got = append(got, piece.(*protocol.Download).Data...)
		}
		if string(got) != content {
			t.Errorf("protocol %d: got %q", version, got)
		}
	}
}

func TestTheRemastersEffectsAreReadAsTheNearest(t *testing.T) {
	got, err := decodeAll(q2pro, "\x03\x80\x01\x00"+"\x03\x3f"+hereBytes+"\x03\x3c\x01\x00\x01")
	if want := []protocol.Message{&protocol.TempEntity{Kind: protocol.TempExplosion2, Origin: here}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRequestsHaveTheBytesOfProtocols35And36(t *testing.T) {
	still, running := sim.Command{Msec: 8, LightLevel: 9}, sim.Command{Msec: 8, LightLevel: 9, Forward: 400, Angles: [3]int16{0, 3, 0}, Buttons: sim.ButtonAttack}
	for _, example := range []struct {
		version protocol.Version
		request protocol.Request
		wire    string
	}{
		{r1q2, protocol.Request{Kind: protocol.RequestSetting, Setting: 2, Value: 1}, "\x05\x02\x00\x01\x00"},
		{q2pro, protocol.Request{Kind: protocol.RequestUserinfoKey, Text: `\fov\`}, "\x0cfov\x00\x00"},
		{r1q2, protocol.Request{Kind: protocol.RequestMove, LastFrame: 7, Commands: []sim.Command{still, still, running}},
			"\x02\x07\x00\x00\x00" + "\x00\x08\x09" + "\x00\x08\x09" + "\x4a\x3d\x03\x00\x50\x08\x09"},
		// A count of 0, a count of 2, a command that changes its length, and one that is the same.
		{q2pro, protocol.Request{Kind: protocol.RequestMove, LastFrame: protocol.NoFrame, Commands: []sim.Command{still, still}, Batches: []uint8{0, 2}},
			"\x2a\x09" + "\x40\x04\x44\x00"},
	} {
		var got protocol.Request
		rest, err := example.version.ReadRequest([]byte(example.wire), &got, 1)
		if err != nil || len(rest) > 0 || !reflect.DeepEqual(got, example.request) {
			t.Errorf("% x is %+v, %v", example.wire, got, err)
		}
		if got := example.version.AppendRequest(nil, &example.request, 1); string(got) != example.wire {
			t.Errorf("%+v is % x, want % x", example.request, got, example.wire)
		}
	}
}

func TestAnyMoveSurvivesProtocols35And36(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 2000 {
		version, want := enhanced[round%7], protocol.Request{Kind: protocol.RequestMove, LastFrame: int32(random.IntN(9) - 1)}
		count := 3
		if d, _ := dialect.Of(version); d.BatchedMoves && round%2 == 0 {
			for count = 0; len(want.Batches) <= round/2%4; count += int(want.Batches[len(want.Batches)-1]) {
				want.Batches = append(want.Batches, uint8(random.IntN(32)))
			}
		}
		command := sim.Command{LightLevel: 5}
		for range count {
			command.Angles[random.IntN(3)] += int16(random.Uint32()>>random.IntN(33)) << random.IntN(9)
			*[...]*int16{&command.Forward, &command.Side, &command.Up}[random.IntN(3)] = int16(random.IntN(801) - 400)
			command.Buttons, command.Msec = sim.Buttons(random.Uint32())&(sim.ButtonAttack|sim.ButtonUse|sim.ButtonAny), uint8(random.IntN(2))
			want.Commands = append(want.Commands, command)
		}
		var got protocol.Request
		rest, err := version.ReadRequest(append(version.AppendRequest(nil, &want, 1), 1), &got, 1)
		if err != nil || len(rest) != 1 || !reflect.DeepEqual(got, want) {
			t.Fatalf("version %#x: %+v became %+v, %v", version, want, got, err)
		}
	}
}

func TestAnExtendedConnectionIsRecordedWithItsLimits(t *testing.T) {
	for version, recorded := range map[protocol.Version]protocol.Version{q2pro: protocol.Classic, moreFiles: 3434, largeLevels: 3435} {
		var file bytes.Buffer
		writer := protocol.NewDemoWriter(&file, &protocol.Gamestate{ServerData: protocol.ServerData{Version: version, Player: 1, Tick: protocol.ClassicTick}})
		far := sim.EntityState{Number: 5000, Models: [4]sim.ModelIndex{3000}, Alpha: 9}
		must(t, errors.Join(writer.Write(&protocol.Snapshot{Frame: 1, Entities: []sim.EntityState{far}}), writer.Close()))
		all, err := collect(protocol.NewDemoReader(file.Bytes()).Next)
		must(t, err)
		kept := slices.Contains(all[len(all)-1].(*protocol.Snapshot).Entities, far)
		if got := all[0].(*protocol.ServerData).Version; got != recorded || kept != (version != q2pro) {
			t.Errorf("version %#x is recorded as %d; entity kept: %v", version, got, kept)
		}
	}
}

func TestADemoThatOnlyClaimsLargeCoordinatesPlays(t *testing.T) {
	explosion := &protocol.TempEntity{Kind: protocol.TempExplosion1, Origin: mgl32.Vec3{0.125, 0.125, 0.125}}
	for _, effects := range []protocol.Version{3434, 3436} {
		all, err := collect(protocol.NewDemoReader(demoOf(string(protocol.Version(3436).Append(nil, &protocol.ServerData{Player: 1})) + string(effects.Append(nil, explosion)))).Next)
		if err != nil || !reflect.DeepEqual(all[1], explosion) {
			t.Errorf("effects of %d: got %+v, %v", effects, all, err)
		}
	}
}

// A few hundred bytes of them could take a second each to inflate.
func TestADemoHoldsNoCompressedDownload(t *testing.T) {
	packed := deflate(t, "a map")
	block := string(q2pro.Append(nil, &protocol.ServerData{Version: q2pro, Tick: protocol.ClassicTick})) + "\x16" + word(len(packed)) + "\x64" + packed
	demo := word(len(block)) + "\x00\x00" + block + "\xff\xff\xff\xff"
	err := readDemo(protocol.NewDemoReader([]byte(demo)), func(protocol.Message) {})
	if !strings.Contains(err.Error(), "message 22") {
		t.Errorf("the demo ends with %v", err)
	}
}
