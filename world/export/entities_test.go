package export_test

import (
	"bytes"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/lightspunctual"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
	"github.com/q2vk/q2vk/world/export"
	"github.com/q2vk/q2vk/world/internal/bsptest"
)

func TestEntitiesKeepTheirKeys(t *testing.T) {
	b := room(t, "{ \"classname\" \"trigger_once\" \"model\" \"*1\" \"targetname\" \"../a-col\" \"on\" \"1\" \"on\" \"caf\xe9\" \"origin\" \"nan inf 1e39\" }")
	d := reread(t, b.export(t, export.Options{Lighting: export.Unlit}))
	node := d.node("trigger_once__a_col_node")
	if extras, _ := node.Extras.(map[string]any); node.Mesh != nil || extras["targetname"] != "../a-col" || extras["on"] != "1" || extras["on#2"] != "café" {
		t.Errorf("the trigger is %+v", node)
	}
	if extras, _ := d.node("worldspawn").Extras.(map[string]any); extras["sky"] != "day" {
		t.Errorf("the world's keys are %v", extras)
	}
}

func TestSpawnPointIsACamera(t *testing.T) {
	const name = "info_player_start_camera"
	d := reread(t, room(t, "").export(t, export.Options{Lighting: export.Unlit}))
	if d.node(name).Camera == nil || !near(d.origin(name), mgl32.Vec3{-64, 0, 46}, 0.01) || !near(d.ahead(name), mgl32.Vec3{0, 1, 0}, 1e-5) {
		t.Errorf("it is at %v and looks along %v", d.origin(name), d.ahead(name))
	}
	if len(d.Nodes) != 6 || len(d.ExtensionsUsed) > 0 {
		t.Errorf("without options there are %d nodes, and the extensions %q", len(d.Nodes), d.ExtensionsUsed)
	}
}

func TestProps(t *testing.T) {
	found := 0
	for _, file := range bsptest.Room(128).Samples() {
		if b := build(t, file.Name, file.Data, game()); len(b.Level.Props) > 0 {
			d, prop := reread(t, b.export(t, export.Options{Lighting: export.Unlit})), b.Level.Props[0]
			forward, _, _ := exact.AngleVectors(prop.Angles)
			found++
			if !near(d.origin("barrel"), prop.Origin, 0.01) || !near(quake(d.placed["barrel"].Col(0).Vec3()).Mul(inch), forward.Mul(prop.Scale), 1e-4) {
				t.Errorf("%s: %+v is placed by %v", file.Name, prop, d.placed["barrel"])
			}
		}
	}
	if found == 0 {
		t.Error("no sample has props")
	}
}

func TestLights(t *testing.T) {
	b := room(t, `{ "classname" "light" "targetname" "red" "light" "200" "_color" "255 0 0" }
		{ "classname" "light" "targetname" "spot" "target" "aim" "origin" "0 0 100" "_cone" "30" }
		{ "classname" "info_null" "targetname" "aim" "origin" "0 100 0" }
		{ "classname" "light_environment" "_light" "255 255 255 510" "pitch" "-90" }
		{ "classname" "light" "targetname" "off" "style" "33" "spawnflags" "1" }
		{ "classname" "light" "light" "-100" }`)
	d := reread(t, b.export(t, export.Options{Lighting: export.Unlit, Lights: true}))
	lights, _ := d.Extensions[lightspunctual.ExtensionName].(lightspunctual.Lights)
	if len(lights) != 3 {
		t.Fatalf("%d lights, want 3", len(lights))
	}
	if red := lights[0]; red.Type != "point" || *red.Color != [3]float64{1, 0, 0} || math.Abs(*red.Range-200*inch) > 1e-4 {
		t.Errorf("the red light is %+v", red)
	}
	if spot := lights[1].Spot; spot == nil || math.Abs(*spot.OuterConeAngle-math.Pi/6) > 1e-4 ||
		!near(d.ahead("light_spot_light"), mgl32.Vec3{0, 1, -1}.Normalize(), 1e-4) {
		t.Errorf("the spot is %+v, along %v", spot, d.ahead("light_spot_light"))
	}
	if sun := lights[2]; sun.Type != "directional" || !near(d.ahead("light_environment_light"), mgl32.Vec3{0, 0, -1}, 1e-4) {
		t.Errorf("the sun is %+v, along %v", sun, d.ahead("light_environment_light"))
	}
}

func TestItemsFallAndShareTheirShape(t *testing.T) {
	b := room(t, `{ "classname" "item_quad" "origin" "-64 64 60" }{ "classname" "item_quad" "origin" "-64 -64 30" }
		{ "classname" "item_quad" "spawnflags" "1" }{ "classname" "misc_model" "model" "absent.md2" }`)
	scene := b.export(t, export.Options{Models: true})
	d := reread(t, scene)
	shape := func(node string) int { return d.Meshes[*d.node(node).Mesh].Primitives[0].Attributes[gltf.POSITION] }
	if !near(d.origin("item_quad_model"), mgl32.Vec3{-64, 64, 15}, 0.1) || shape("item_quad_model") != shape("item_quad_2_model") {
		t.Errorf("the first is at %v", d.origin("item_quad_model"))
	}
	if len(d.node("item_quad_3").Children) > 0 || !slices.Contains(scene.Summary.LeftOut, "1 model that could not be loaded (absent.md2)") {
		t.Errorf("left out: %q", scene.Summary.LeftOut)
	}
}

func TestSkyFacesInward(t *testing.T) {
	d := reread(t, room(t, "").export(t, export.Options{Lighting: export.Unlit, Sky: true}))
	sky := slices.DeleteFunc(d.triangles, func(t triangle) bool { return t.node != "sky_box" })
	for _, triangle := range sky {
		if triangle.facing().Dot(triangle.corner[0]) >= 0 || quake(triangle.corner[0]).Len() < 1000 {
			t.Errorf("%v is near or faces outward", triangle.corner)
		}
	}
	if len(sky) != 12 {
		t.Errorf("%d triangles", len(sky))
	}
}

func TestCollisionHullsAreClosedAndSolid(t *testing.T) {
	b := build(t, "arena", must(fs.ReadFile(builtin.FS(), "maps/arena.bsp")), fstest.MapFS{})
	d := reread(t, b.export(t, export.Options{Lighting: export.Unlit, Collision: true}))
	hulls := map[string][]triangle{}
	for _, triangle := range d.triangles {
		hulls[triangle.node] = append(hulls[triangle.node], triangle)
	}
	for _, index := range d.node("collision").Children {
		name := d.Nodes[index].Name
		var middle, opening mgl32.Vec3
		var area, volume float32
		for _, triangle := range hulls[name] {
			middle = middle.Add(triangle.corner[0].Add(triangle.corner[1]).Add(triangle.corner[2]).Mul(1 / float32(3*len(hulls[name]))))
			opening, area = opening.Add(triangle.facing()), area+triangle.facing().Len()
			volume += triangle.facing().Dot(triangle.corner[0].Sub(hulls[name][0].corner[0]))
		}
		inside := b.Level.Trace(world.Sweep{Start: quake(middle), End: quake(middle), Mask: world.BlocksPlayer | world.Liquid}).StartSolid
		if opening.Len() > 0.002*area || volume <= 0 || !inside && b.Level.Contents(quake(middle))&world.Solid == 0 {
			t.Errorf("%s has the volume %v, an opening of %v in %v, and a middle that stops a player: %v", name, volume, opening.Len(), area, inside)
		}
	}
}

func TestCollisionTakesPlayerClipsAndMarksVolumes(t *testing.T) {
	b := room(t, `{ "classname" "trigger_once" "model" "*1" }`)
	for i := range b.Level.Brushes {
		b.Level.Brushes[i].Contents = world.Water
	}
	b.Level.Brushes[b.Level.ModelBrushes(1)[0]].Contents = world.PlayerClip
	scene := b.export(t, export.Options{Lighting: export.Unlit, CollisionApart: true})
	d := reread(t, scene.Collision)
	first := func(node string) string { return d.Nodes[d.node(node).Children[0]].Name }
	d.wantBounds(first("func_door"), bsptest.DoorOrigin.Sub(bsptest.DoorReach), bsptest.DoorOrigin.Add(bsptest.DoorReach))
	for node, pattern := range map[string]string{"func_door": `^playerclip_\d+-convcolonly$`, "collision": `^water_\d+$`, "trigger_once": `^trigger_\d+$`} {
		if !regexp.MustCompile(pattern).MatchString(first(node)) {
			t.Errorf("the hull of %s is %s", node, first(node))
		}
	}
	if bare := b.export(t, export.Options{Lighting: export.Unlit}); !bytes.Equal(glb(t, scene), glb(t, bare)) {
		t.Error("hulls that go apart change the scene")
	}
}

// A path tracer that meets a hull and a wall at one place shows speckles.
func TestHullsInTheSceneLieJustBehindTheFaces(t *testing.T) {
	d := reread(t, room(t, "").export(t, export.Options{Lighting: export.Unlit, Collision: true}))
	door := world.Box{Mins: bsptest.DoorReach.Mul(-1), Maxs: bsptest.DoorReach}.Shift(bsptest.DoorOrigin).Grow(-1.0 / 32)
	d.wantBounds(d.Nodes[d.node("func_door").Children[0]].Name, door.Mins, door.Maxs)
}

func TestNoNameEndsInOneOfGodotsHints(t *testing.T) {
	d := reread(t, room(t, `{ "classname" "func_vehicle" }{ "classname" "a" "targetname" "Wheel01" }
		{ "classname" "b" "targetname" "x-noimp_" }{ "classname" "c" "targetname" "wheels" }`).export(t, export.Options{Lighting: export.Unlit}))
	for _, name := range []string{"func_vehicle_node", "a_Wheel01_node", "b_x_noimp__node", "c_wheels"} {
		d.node(name)
	}
}

func TestLossesThatOptionsBringAreNamed(t *testing.T) {
	b := room(t, `{ "classname" "monster_soldier" "spawnflags" "2" }{ "classname" "light" "light" "-50" }
		{ "classname" "func_door_secret" "model" "*1" }{ "classname" "func_wall" "model" "*1" }{ "classname" "infodecal" }`)
	losses := b.export(t, export.Options{Lighting: export.Unlit, Models: true, Lights: true, Animate: true}).Summary.LeftOut
	for _, want := range []string{
		"1 model absent at the start (monster_soldier)", "1 light switched off or negative",
		"1 motion of a kind that is not animated (func_door_secret)", "1 decal that the game paints later",
	} {
		if !slices.Contains(losses, want) {
			t.Errorf("%q lacks %q", losses, want)
		}
	}
}
