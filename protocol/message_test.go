package protocol_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

var versions = []protocol.Version{protocol.Classic, protocol.Wide}

func decodeOne(t testing.TB, version protocol.Version, data []byte) protocol.Message {
	t.Helper()
	decoder := protocol.NewDecoder(version)
	decoder.Feed(data)
	message, err := decoder.Next()
	must(t, err)
	if _, err := decoder.Next(); !errors.Is(err, io.EOF) {
		t.Fatalf("% x: after the message: %v", data, err)
	}
	return message
}

var (
	here  = mgl32.Vec3{1, -2, 0.125}
	there = mgl32.Vec3{32, 0, 0}
	up    = mgl32.Vec3{0, 0, 1}
)

const hereBytes, thereBytes = "\x08\x00\xf0\xff\x01\x00", "\x00\x01\x00\x00\x00\x00"

// examples pair messages with their bytes in protocol 34, worked out from its layout.
var examples = []struct {
	message protocol.Message
	classic string
}{
	{&protocol.MuzzleFlash{Entity: 258, Kind: protocol.FlashRailgun, Silenced: true}, "\x01\x02\x01\x86"},
	{&protocol.MonsterFlash{Entity: 9, Muzzle: 210}, "\x02\x09\x00\xd2"},
	{&protocol.TempEntity{Kind: protocol.TempBlood, Origin: here, Direction: up}, "\x03\x01" + hereBytes + "\x05"},
	{&protocol.TempEntity{Kind: protocol.TempRailTrail, Origin: here, End: there}, "\x03\x03" + hereBytes + thereBytes},
	{&protocol.TempEntity{Kind: protocol.TempSplash, Count: 8, Origin: here, Direction: up, Color: protocol.SplashLava}, "\x03\x0a\x08" + hereBytes + "\x05\x05"},
	{&protocol.TempEntity{Kind: protocol.TempBossTeleport, Origin: here}, "\x03\x16" + hereBytes},
	{&protocol.TempEntity{Kind: protocol.TempGrappleCable, Entity: 1, Origin: here, End: there, Offset: here}, "\x03\x18\x01\x00" + hereBytes + thereBytes + hereBytes},
	{&protocol.TempEntity{Kind: protocol.TempLightning, Entity: 1, Target: 2, Origin: here, End: there}, "\x03\x21\x01\x00\x02\x00" + hereBytes + thereBytes},
	{&protocol.TempEntity{Kind: protocol.TempFlashlight, Entity: 1, Origin: here}, "\x03\x24" + hereBytes + "\x01\x00"},
	{&protocol.TempEntity{Kind: protocol.TempForceWall, Origin: here, End: there, Color: 7}, "\x03\x25" + hereBytes + thereBytes + "\x07"},
	{&protocol.TempEntity{Kind: protocol.TempSteam, ID: -1, Count: 2, Origin: here, Direction: up, Color: 3, Magnitude: 4}, "\x03\x28\xff\xff\x02" + hereBytes + "\x05\x03\x04\x00"},
	{&protocol.TempEntity{Kind: protocol.TempSteam, ID: 1, Origin: here, Direction: up, Duration: time.Second}, "\x03\x28\x01\x00\x00" + hereBytes + "\x05\x00\x00\x00\xe8\x03\x00\x00"},
	{&protocol.TempEntity{Kind: protocol.TempWidowBeamOut, ID: 3, Origin: here}, "\x03\x32\x03\x00" + hereBytes},
	{&protocol.TempEntity{Kind: protocol.TempFlechette, Origin: here, Direction: up}, "\x03\x37" + hereBytes + "\x05"},
	{&protocol.Layout{Text: "xv 0"}, "\x04xv 0\x00"},
	{&protocol.Inventory{Counts: [256]int16{1: 200}}, "\x05\x00\x00\xc8" + strings.Repeat("\x00", 509)},
	{&protocol.Disconnect{}, "\x07"},
	{&protocol.Reconnect{}, "\x08"},
	{&protocol.Sound{Index: 3, Entity: 2, Channel: protocol.ChannelWeapon, Volume: 1, Attenuation: 1}, "\x09\x08\x03\x11\x00"},
	{&protocol.Sound{Index: 3, Volume: 0.2, Attenuation: 3, Delay: 50 * time.Millisecond, Positioned: true, Origin: here}, "\x09\x1f\x03\x33\xc0\x32\x00\x00" + hereBytes},
	{&protocol.Print{Level: protocol.PrintChat, Text: "any \xff\x80\x01 byte\n"}, "\x0a\x03any \xff\x80\x01 byte\n\x00"},
	{&protocol.StuffText{Text: "precache\n"}, "\x0bprecache\n\x00"},
	{&protocol.ConfigString{Index: protocol.PlayerConfig(0), Value: "a"}, "\x0d\x20\x05a\x00"},
	{&protocol.Baseline{State: sim.EntityState{Number: 300, Origin: there, OldOrigin: here, Angles: mgl32.Vec3{0, 90, 0}, Models: [4]sim.ModelIndex{7}, Skin: 0x01020304}},
		"\x0e\x85\x89\x81\x03\x2c\x01\x07\x04\x03\x02\x01\x00\x01\x40" + hereBytes},
	{&protocol.CenterPrint{Text: "hi"}, "\x0fhi\x00"},
	{&protocol.Download{Percent: 50, Data: []byte{1, 2}}, "\x10\x02\x00\x32\x01\x02"},
	{&protocol.Download{Refused: true, Data: []byte{}}, "\x10\xff\xff\x00"},
}

func TestMessagesHaveProtocol34sBytes(t *testing.T) {
	for _, example := range examples {
		if got := protocol.Classic.Append(nil, example.message); string(got) != example.classic {
			t.Errorf("%+v is\n% x, want\n% x", example.message, got, example.classic)
		}
	}
}

func TestMessagesSurviveBothEncodings(t *testing.T) {
	for _, version := range versions {
		for _, example := range examples {
			if got := decodeOne(t, version, version.Append(nil, example.message)); !reflect.DeepEqual(got, example.message) {
				t.Errorf("protocol %d: %+v became %+v", version, example.message, got)
			}
		}
	}
}

func TestEveryEffectOf320IsCoded(t *testing.T) {
	const unusedFlame = 32
	for kind := range protocol.TempFlechette + 2 {
		data := protocol.Classic.Append(nil, &protocol.TempEntity{Kind: kind, Origin: here})
		if kind == unusedFlame || kind > protocol.TempFlechette {
			if len(data) > 0 {
				t.Errorf("effect %d does not exist, and was written", kind)
			}
		} else if got := decodeOne(t, protocol.Classic, data).(*protocol.TempEntity); got.Kind != kind || got.Origin != here {
			t.Errorf("effect %d became %+v", kind, got)
		}
	}
}

func TestACutMessageIsAnError(t *testing.T) {
	for _, version := range versions {
		for _, example := range examples {
			data := version.Append(nil, example.message)
			for size := 1; size < len(data); size++ {
				decoder := protocol.NewDecoder(version)
				decoder.Feed(data[:size])
				if _, err := decoder.Next(); err == nil || errors.Is(err, io.EOF) {
					t.Fatalf("%d bytes of %+v gave %v", size, example.message, err)
				}
			}
		}
	}
}

func TestWhatProtocol34CannotSayIsLeftOut(t *testing.T) {
	for _, message := range []protocol.Message{
		&protocol.MuzzleFlash{Entity: 1024},
		&protocol.Sound{Index: 256},
		&protocol.Sound{Index: 1, Entity: 5000},
		&protocol.ConfigString{Index: protocol.ModelConfig(256), Value: "x"},
		&protocol.Baseline{State: sim.EntityState{Number: 32767}},
	} {
		if data := protocol.Classic.Append([]byte("kept"), message); string(data) != "kept" {
			t.Errorf("%+v was written as % x", message, data)
		}
		if got := decodeOne(t, protocol.Wide, protocol.Wide.Append(nil, message)); !reflect.DeepEqual(got, message) {
			t.Errorf("wide: %+v became %+v", message, got)
		}
	}
}

func TestCoordinatesOutOfRange(t *testing.T) {
	far := &protocol.TempEntity{Kind: protocol.TempExplosion1, Origin: mgl32.Vec3{100000.3, -5000, float32(math.NaN())}}
	for version, want := range map[protocol.Version]mgl32.Vec3{protocol.Classic: {4095.875, -4096, 0}, protocol.Wide: {100000.3, -5000, 0}} {
		if got := decodeOne(t, version, version.Append(nil, far)).(*protocol.TempEntity).Origin; got != want {
			t.Errorf("protocol %d: %v, want %v", version, got, want)
		}
	}
}

func TestConfigIndicesSplitBack(t *testing.T) {
	seen := map[protocol.ConfigIndex]bool{}
	check := func(index protocol.ConfigIndex, list protocol.ConfigList, place int) {
		if gotList, gotPlace := index.Split(); gotList != list || gotPlace != place || seen[index] || index >= protocol.MaxConfigs {
			t.Fatalf("index %d is place %d of list %d, want %d of %d, once", index, gotPlace, gotList, place, list)
		}
		seen[index] = true
	}
	for i := range protocol.MaxFiles {
		check(protocol.ModelConfig(sim.ModelIndex(i)), protocol.ListModels, i)
		check(protocol.SoundConfig(sim.SoundIndex(i)), protocol.ListSounds, i)
		check(protocol.ImageConfig(sim.ImageIndex(i)), protocol.ListImages, i)
	}
	for i := range 256 {
		check(protocol.LightConfig(i), protocol.ListLights, i)
		check(protocol.ItemConfig(i), protocol.ListItems, i)
		check(protocol.PlayerConfig(i), protocol.ListPlayers, i)
		check(protocol.GeneralConfig(i), protocol.ListGeneral, i)
	}
}

func TestUserinfoHoldsOnlyText(t *testing.T) {
	info := protocol.Userinfo("").With("name", "a\"b;c\\d\ne$f").With("skin", strings.Repeat("x", 100))
	if info.Get("name") != "abcde$f" || len(info.Get("skin")) != 63 || info.Validate() != nil {
		t.Errorf("got %q", info)
	}
	info = info.With("name", "")
	if strings.Contains(string(info), "name") {
		t.Errorf("name is still in %q", info)
	}
	for _, bad := range []protocol.Userinfo{`\name\a"b`, "\\name\\a\nb", `\name\a;b`, protocol.Userinfo(strings.Repeat(`\a\b`, 200))} {
		if bad.Validate() == nil {
			t.Errorf("%q passes", bad)
		}
	}
}

func TestOnlyGameDataIsDownloadable(t *testing.T) {
	for _, name := range []string{"maps/q2dm1.bsp", "textures/e1u1/+0btn.wal", "Players/Male/Grunt.PCX", "sound/world/comp1.wav"} {
		if !protocol.Downloadable(name) {
			t.Errorf("%q is refused", name)
		}
	}
	for _, name := range []string{
		"", "x.bsp", "config.cfg", "maps/x.cfg", "maps/x.ent", "game.so", "maps/x.bsp.dll", "pak9.pak", "save/x.png",
		"/maps/x.bsp", "maps/../../x.bsp", `maps\..\x.bsp`, "maps//x.bsp", "maps/.ssh/x.bsp", "maps/c:x.bsp",
		"maps/nul.bsp", "maps/COM1.bsp", "maps/a./x.bsp", "maps/a b.bsp", "maps/a\n.bsp", "maps/$password.bsp",
	} {
		if protocol.Downloadable(name) {
			t.Errorf("%q is allowed", name)
		}
	}
}

func TestMovesSurviveAndAreTiedToTheirPacket(t *testing.T) {
	commands := []sim.Command{
		{Msec: 8, Angles: [3]int16{1, -2, 3}, Forward: 400, LightLevel: 9},
		{Msec: 9, Angles: [3]int16{1, 5, 3}, Side: -200, Up: 200, Buttons: sim.ButtonAttack, Impulse: 4},
		{Msec: 250},
	}
	for _, version := range versions {
		sent := protocol.Request{Kind: protocol.RequestMove, LastFrame: 77, Commands: commands}
		data := version.AppendRequest(nil, &sent, 1000)
		var got protocol.Request
		if rest, err := version.ReadRequest(append(data, 1), &got, 1000); err != nil || !bytes.Equal(rest, []byte{1}) || !reflect.DeepEqual(got, sent) {
			t.Errorf("protocol %d: got %+v, % x, %v", version, got, rest, err)
		}
		if _, err := version.ReadRequest(data, &got, 5); err == nil {
			t.Errorf("protocol %d: a move passes in another packet", version)
		}
	}
}

func TestACommandMayLackItsLastByte(t *testing.T) {
	var got protocol.Request
	if _, err := protocol.Classic.ReadRequest([]byte("\x04disconnect"), &got, 1); err != nil || got.Text != "disconnect" {
		t.Errorf("got %q, %v", got.Text, err)
	}
}

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]string{
		"127.0.0.1": "127.0.0.1:27910", "localhost:5": "127.0.0.1:5", "::1": "[::1]:27910", "[::1]": "[::1]:27910",
		"[::ffff:127.0.0.2]:9": "127.0.0.2:9", "127.0.0.1:70000": "invalid AddrPort", "unresolved": "invalid AddrPort",
	} {
		if got, err := protocol.ParseAddress(text, protocol.DefaultPort, nil); got.String() != want || got.IsValid() != (err == nil) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}
