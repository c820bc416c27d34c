package world_test

import (
	"bytes"
	"errors"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsptest"
)

func parsed(t testing.TB, data []byte) *world.Level {
	t.Helper()
	level, err := world.Parse("maps/room.bsp", data)
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func inEveryFormat(t *testing.T, scene *bsptest.Scene, test func(*testing.T, *world.Level)) {
	t.Helper()
	for _, sample := range scene.Samples() {
		t.Run(sample.Name, func(t *testing.T) { test(t, parsed(t, sample.Data)) })
	}
}

func TestFormatsAreRecognisedByContent(t *testing.T) {
	want := []string{
		"Quake 2 (IBSP 38)", "Quake 2 (QBSP)", "Quake 2 (QBSP)", "Quake (BSP29)", "Quake (BSP2)", "Half-Life (BSP30)",
		"Quake 3 (IBSP 46)", "Source (VBSP 19)", "Source (VBSP 20)", "Source (VBSP 21)",
	}
	for i, sample := range bsptest.Room(128).Samples() {
		level := parsed(t, sample.Data)
		if level.Format != want[i] || level.Name != "room" || len(level.Warnings) > 0 {
			t.Errorf("%s: %q is %s, with warnings %q", sample.Name, level.Name, level.Format, level.Warnings)
		}
		if len(level.Entities) != 3 || len(level.Models) != 2 || len(level.Faces) != bsptest.WorldFaces+6 {
			t.Errorf("%s: %d entities, %d models, %d faces", sample.Name, len(level.Entities), len(level.Models), len(level.Faces))
		}
	}
}

func TestWallsAndDoorsStopTraces(t *testing.T) {
	inEveryFormat(t, bsptest.Room(128), func(t *testing.T, level *world.Level) {
		box := world.Box{Mins: mgl32.Vec3{-8, -8, -8}, Maxs: mgl32.Vec3{8, 8, 8}}
		east := world.Sweep{Start: mgl32.Vec3{-64, 0, 32}, End: mgl32.Vec3{500, 0, 32}, Box: box, Mask: world.BlocksPlayer}
		if end := level.Trace(east).End; math.Abs(float64(end[0])-120) > 0.1 {
			t.Errorf("the wall stops a box at %v, want x = 120", end)
		}
		if end := level.TraceModel(1, bsptest.DoorOrigin, mgl32.Vec3{}, east).End; math.Abs(float64(end[0])-40) > 0.1 {
			t.Errorf("the door stops a box at %v, want x = 40", end)
		}
		if inside, wall := level.Contents(east.Start), level.Contents(mgl32.Vec3{136, 0, 32}); inside != 0 || wall != world.Solid {
			t.Errorf("contents are %#x in the room and %#x in its wall", inside, wall)
		}
		if room, door := level.ModelBrushes(0), level.ModelBrushes(1); len(room) != 6 || len(door) != 1 || slices.Contains(room, door[0]) {
			t.Errorf("the room has brushes %v and the door %v", room, door)
		}
	})
}

func TestTheLevelDoesNotKeepItsFile(t *testing.T) {
	for _, sample := range bsptest.Room(128).Samples() {
		level, spot := parsed(t, sample.Data), mgl32.Vec3{-64, 32, 24}
		light, texture := level.LightAt(spot, nil), slices.Clone(level.Embedded("floor"))
		clear(sample.Data)
		if level.LightAt(spot, nil) != light || level.PVS(1).Has(0) || !bytes.Equal(level.Embedded("floor"), texture) {
			t.Errorf("%s: the level changed with the bytes it came from", sample.Name)
		}
	}
}

func TestUnsupportedFilesSayWhatTheyAre(t *testing.T) {
	for found, data := range map[string][]byte{
		`"IBSP" version 4`:  bsptest.Pack("IBSP", 4, 0),
		`"VBSP" version 23`: bsptest.Pack("VBSP", 23, 0),
		`"RBSP" version 1`:  bsptest.Pack("RBSP", 1, 0),
		"BSP version 28":    bsptest.Pack(28, 0, 0),
		`"<html><b"`:        []byte("<html><body>"),
	} {
		_, err := world.Parse("maps/odd.bsp", data)
		if !errors.Is(err, world.ErrUnsupported) || !containsAll(err, "maps/odd.bsp", found, "VBSP 19 to 21") {
			t.Errorf("%s: got %v", found, err)
		}
	}
}

func containsAll(err error, parts ...string) bool {
	return err != nil && !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(err.Error(), part) })
}

func TestTruncatedFilesAreRefused(t *testing.T) {
	for _, sample := range bsptest.Room(128).Samples() {
		for _, length := range []int{0, 7, 60, len(sample.Data) / 3} {
			_, err := world.Parse("cut.bsp", sample.Data[:length])
			if !errors.Is(err, world.ErrCorrupt) || !containsAll(err, "cut.bsp", "truncated") {
				t.Errorf("%s cut to %d bytes: got %v", sample.Name, length, err)
			}
		}
	}
}

func TestCorruptRecordsAreNamed(t *testing.T) {
	const nodeSize, faceSize, leafSize = 44, 28, 52
	nan := float32(math.NaN())
	for _, c := range []struct {
		lump, at int
		value    any
		want     string
	}{
		{bsptest.Nodes, 2 * nodeSize, 999, "node 2 names plane 999"},
		{bsptest.Nodes, 4, 999, "node 0 names node 999"},
		{bsptest.Nodes, 4, ^999, "node 0 names leaf 999"},
		{bsptest.Nodes, 6*nodeSize + 4, 3, "node 3 has two parents"},
		{bsptest.Nodes, 6*nodeSize + 4, 0, "model 0 starts at node 0, which lies under another"},
		{bsptest.Nodes, 40, 999, "node 0 names 999 faces"},
		{bsptest.Faces, faceSize, 999, "face 1 names plane 999"},
		{bsptest.Faces, faceSize + 12, math.MaxInt32, "face 1 names 2147483647 edges"},
		{bsptest.Faces, faceSize + 16, -1, "face 1 names texinfo -1"},
		{bsptest.FaceEdges, 8, math.MinInt32, "face edge 2 names edge 2147483648"},
		{bsptest.Edges, 8, 999, "face edge 0 names vertex 999"},
		{bsptest.Vertices, 12, nan, "vertex 1 lies at"},
		{bsptest.Planes, 20, nan, "plane 1 has"},
		{bsptest.Leaves, leafSize + 8, 3, "leaf 1 names area 3 of 3"},
		{bsptest.Leaves, leafSize + 48, 99, "leaf 1 names 99 brushes"},
		{bsptest.LeafFaces, 0, 99, "leaf face 0 names face 99"},
		{bsptest.LeafBrushes, 0, 99, "leaf brush 0 names brush 99"},
		{bsptest.Brushes, 0, 99, "brush 0 names 6 sides from number 99"},
		{bsptest.BrushSides, 4, 99, "brush side 0 names texinfo 99"},
		{bsptest.Models, 48 + 44, 99, "model 1 names 99 faces"},
		{bsptest.Areas, 8, 99, "area 1 names 99 portals"},
		{bsptest.AreaPortals, 4, 99, "area portal 0 names area 99"},
		{bsptest.Entities, 0, "!", "entity text: line 1"},
	} {
		file := bsptest.Room(128).Quake2(true)
		copy(file.Lumps[c.lump][c.at:], bsptest.Pack(c.value))
		if _, err := world.Parse("bad.bsp", file.Bytes()); !errors.Is(err, world.ErrCorrupt) || !containsAll(err, "bad.bsp", c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}

func TestTreesMustBeShallowAndFreeOfLoops(t *testing.T) {
	const existing = 13
	chain := func(length, last int) error {
		file := bsptest.Room(128).Quake2(true)
		for i := range length {
			next := existing + i + 1
			if i == length-1 {
				next = last
			}
			file.Lumps[bsptest.Nodes].Put(0, next, ^0, [8]int32{})
		}
		_, err := world.Parse("deep.bsp", file.Bytes())
		return err
	}
	if err := chain(1024, ^0); err != nil {
		t.Error(err)
	}
	if err := chain(1025, ^0); !containsAll(err, "limit of 1024 levels") {
		t.Errorf("a deep tree: got %v", err)
	}
	if err := chain(3, existing); !containsAll(err, "loop") {
		t.Errorf("a loop: got %v", err)
	}
}

func TestBrokenExtrasOnlyWarn(t *testing.T) {
	for want, spoil := range map[string]func(*bsptest.File){
		"ignoring the visibility lump": func(f *bsptest.File) { copy(f.Lumps[bsptest.Visibility], bsptest.Pack(1<<30)) },
		"names cluster 1 of 1":         func(f *bsptest.File) { copy(f.Lumps[bsptest.Visibility], bsptest.Pack(1)) },
		"ignoring DECOUPLED_LM":        func(f *bsptest.File) { f.Extensions["DECOUPLED_LM"] = make([]byte, 40) },
		"ignoring the light grid":      func(f *bsptest.File) { f.Extensions["LIGHTGRID_OCTREE"] = f.Extensions["LIGHTGRID_OCTREE"][:130] },
		"are left unlit":               func(f *bsptest.File) { f.Lumps[bsptest.Lighting] = f.Lumps[bsptest.Lighting][:2000] },
	} {
		file := bsptest.Room(128).Decoupled()
		spoil(file)
		if warnings := parsed(t, file.Bytes()).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], want) {
			t.Errorf("want a warning of %q, got %q", want, warnings)
		}
	}
}

func TestCompressedLumpsCannotClaimWhatTheyLack(t *testing.T) {
	for want, size := range map[string]int{"limit of 256 MiB": 1 << 30, "compressed entities lump": 1 << 20} {
		file := bsptest.Room(128).Source(bsptest.SourceOptions{Version: 20, Compressed: true})
		copy(file.Lumps[bsptest.Entities][4:], bsptest.Pack(size))
		if _, err := world.Parse("bomb.bsp", file.Bytes()); !containsAll(err, "bomb.bsp", want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAnEntFileReplacesTheEntities(t *testing.T) {
	data := bsptest.Room(128).Quake2(false).Bytes()
	files := fstest.MapFS{"maps/room.bsp": {Data: data}, "maps/room.ent": {Data: []byte(`{ "classname" "worldspawn" "message" "new" }`)}}
	level, err := world.Load(files, "maps/room.bsp")
	if err != nil {
		t.Fatal(err)
	}
	if len(level.Entities) != 1 || level.Entities[0].Get("message") != "new" || level.Checksum != parsed(t, data).Checksum {
		t.Errorf("got entities %v and checksum %#x", level.Entities, level.Checksum)
	}
	files["maps/room.ent"].Data = []byte("{\n\"classname\"\n}")
	if _, err := world.Load(files, "maps/room.bsp"); !containsAll(err, "maps/room.ent", "line 3", "classname") {
		t.Errorf("a broken .ent file: got %v", err)
	}
	if _, err := world.Load(files, "maps/absent.bsp"); !errors.Is(err, fs.ErrNotExist) || !containsAll(err, "maps/absent.bsp") {
		t.Errorf("a missing map: got %v", err)
	}
}

func TestAnEntFileWithTheMapsCRCComesFirst(t *testing.T) {
	scene := bsptest.Room(128)
	scene.Entities = "{ \"classname\" \"worldspawn\" }\n" // its CRC-16/CCITT is 3cb2
	for _, sample := range scene.Samples() {
		files := fstest.MapFS{"room.bsp": {Data: sample.Data}}
		for _, step := range [][2]string{{"room@0000.ent", ""}, {"room.ent", "room.ent"}, {"room@3cb2.ent", "room@3cb2.ent"}} {
			files[step[0]] = &fstest.MapFile{Data: []byte("// a fix\r\n{ message " + step[0] + " }")}
			level, err := world.Load(files, "room.bsp")
			if err != nil {
				t.Fatal(err)
			}
			if got := level.Entities[0].Get("message"); got != step[1] {
				t.Errorf("%s with %s added: the entities are from %q", level.Format, step[0], got)
			}
		}
	}
}

func TestBlueShiftSwapsTwoLumps(t *testing.T) {
	file := bsptest.Room(128).HalfLife()
	file.Lumps[0], file.Lumps[1] = file.Lumps[1], file.Lumps[0]
	if level := parsed(t, file.Bytes()); len(level.Entities) != 3 {
		t.Errorf("got %d entities", len(level.Entities))
	}
}

func TestAStaticPropsFlagsAreReadWhereItsGameKeepsThem(t *testing.T) {
	const hasLightOrigin = 2
	origin := mgl32.Vec3{1, 2, 3}
	for _, c := range []struct {
		version     int
		early, late uint8
		want        mgl32.Vec3
	}{{9, hasLightOrigin, 0, origin}, {9, 0, 0xff, mgl32.Vec3{}}, {10, 0, hasLightOrigin, origin}, {10, 0xff, 0, mgl32.Vec3{}}} {
		record := bsptest.Pack([31]byte{}, c.early, [3]int32{}, origin, [2]int32{}, c.late, [7]byte{})
		file := bsptest.Room(128).Source(bsptest.SourceOptions{Version: 20, PropVersion: c.version, Prop: record})
		if got := parsed(t, file.Bytes()).Props[0].LightOrigin; got != c.want {
			t.Errorf("%+v: its light is measured at %v", c, got)
		}
	}
}

func TestStaticPropsAreNamedAndPlaced(t *testing.T) {
	want := world.Prop{Model: bsptest.PropModel, Origin: mgl32.Vec3{-32, 48, 0}, Angles: mgl32.Vec3{0, 45, 0}}
	for scale, options := range map[float32]bsptest.SourceOptions{1: {Version: 20}, bsptest.PropScale: {Version: 21, Compressed: true}} {
		want.Scale = scale
		if props := parsed(t, bsptest.Room(128).Source(options).Bytes()).Props; len(props) != 1 || props[0] != want {
			t.Errorf("%+v: got %+v", options, props)
		}
	}
}
