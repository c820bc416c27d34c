package mesh_test

import (
	"image/color"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsptest"
	"github.com/q2vk/q2vk/world/mesh"
)

// summary is what a test expects of the face that it changes.
type summary struct {
	texture, second string
	blend           mesh.Blend
	flags           mesh.Flags
	alpha           float32
	lightmap        bool
}

var notDrawn summary

func summarize(m *mesh.Mesh, face int) summary {
	if m.Faces[face].Indices.Count == 0 {
		return notDrawn
	}
	material := materialOf(m, face)
	s := summary{material.Texture.Name, "", material.Blend, material.Flags &^ mesh.Brightened, material.Alpha, m.Faces[face].Page != mesh.NoPage}
	if material.Second != nil {
		s.second = material.Second.Name
	}
	return s
}

func TestQuake2FlagsDecideTheMaterial(t *testing.T) {
	const name = "textures/floor"
	for flags, want := range map[world.SurfaceFlags]summary{
		0:                                        {name, "", mesh.Opaque, 0, 1, true},
		world.SurfaceTrans33:                     {name, "", mesh.Translucent, 0, 0.33, false},
		world.SurfaceTrans66 | world.SurfaceWarp: {name, "", mesh.Translucent, mesh.Warp, 0.66, false},
		world.SurfaceAlphaTest:                   {name, "", mesh.Masked, 0, 1, true},
		world.SurfaceFlowing:                     {name, "", mesh.Opaque, mesh.Flowing, 1, true},
		world.SurfaceSky | world.SurfaceNoDraw:   {"color_ffffff", "", mesh.Sky, 0, 1, false},
		world.SurfaceNoDraw:                      notDrawn,
		world.SurfaceHint:                        notDrawn,
		world.SurfaceSkip:                        notDrawn,
	} {
		scene := bsptest.Room(32)
		scene.Faces[1].Flags, scene.Faces[2].Texture = uint32(flags), "e1u1/TRIGGER"
		m := built(t, scene.Quake2(false).Bytes(), nil)
		if got := summarize(m, 1); got != want || summarize(m, 2) != notDrawn {
			t.Errorf("flags %#x: got %+v, want %+v", flags, got, want)
		}
	}
}

func frames(m *mesh.Mesh, face int) (names []string) {
	for at := m.Faces[face].Material; len(names) == 0 || at != m.Faces[face].Material; at = m.Materials[at].Next {
		names = append(names, m.Materials[at].Name)
	}
	return names
}

func TestAnimationsAreRings(t *testing.T) {
	scene := bsptest.Room(32)
	for i, name := range []string{"+0lamp", "+1lamp", "+2lamp"} {
		scene.Faces[wallFace+i].Texture, scene.Faces[wallFace+i].Next = name, int32(wallFace+(i+1)%3)
	}
	for _, file := range []*bsptest.File{scene.Quake2(false), scene.Quake1(false)} {
		m := built(t, file.Bytes(), nil)
		if got := frames(m, wallFace+1); !slices.Equal(got, []string{"+1lamp", "+2lamp", "+0lamp"}) || materialOf(m, wallFace).Next != m.Faces[wallFace+1].Material {
			t.Errorf("%s: got %q", m.Level.Format, got)
		}
	}
}

func TestAMissingTextureGetsAStandInAndOneWarning(t *testing.T) {
	level, err := world.Parse("room.bsp", bsptest.Room(32).Quake2(false).Bytes())
	if err != nil {
		t.Fatal(err)
	}
	var warnings []string
	files := fstest.MapFS{"TEXTURES/Floor.png": grey(8, 50), "textures/door.png": grey(8, 50)}
	m, err := mesh.Build(level, asset.NewLibrary(files, asset.Options{Warn: func(message string) { warnings = append(warnings, message) }}))
	if err != nil {
		t.Fatal(err)
	}
	if missing := m.MissingTextures(); !slices.Equal(missing, []string{"textures/wall"}) || len(warnings) != 1 {
		t.Errorf("missing %q, with warnings %q", missing, warnings)
	}
	for _, v := range verticesOf(m, 0) {
		if v.UV != v.Position.Vec2().Mul(1.0/8) {
			t.Errorf("at %v the UV is %v", v.Position, v.UV)
		}
	}
}

func TestQuakeTexturesComeFromTheMapOrItsWADs(t *testing.T) {
	scene := bsptest.Room(32)
	scene.Faces[1].Texture, scene.Faces[2].Texture = "{fence", "*lava"
	for ink, file := range map[color.NRGBA]*bsptest.File{{0x3f, 0x3f, 0x3f, 255}: scene.Quake1(false), {4, 5, 6, 255}: scene.HalfLife()} {
		m := built(t, file.Bytes(), fstest.MapFS{
			"another.wad": {Data: bsptest.WAD("door", ink.R != 4)}, "art.wad": {Data: bsptest.WAD("door", ink.R == 4)}, "broken.wad": text("WAD2"),
		})
		floor, fence, door := materialOf(m, 0), materialOf(m, 1), materialOf(m, doorFace)
		if floor.Texture.Image.At(1, 0) != ink || door.Texture.Image.At(1, 0) != ink || len(m.MissingTextures()) > 0 {
			t.Errorf("%s: the floor is %v and the door %v", m.Level.Format, floor.Texture.Image.At(1, 0), door.Texture.Image.At(1, 0))
		}
		if fence.Blend != mesh.Masked || !fence.Texture.HasAlpha || floor.Texture.HasAlpha || materialOf(m, 2).Flags != mesh.Warp {
			t.Errorf("%s: the fence is %+v and the lava %+v", m.Level.Format, fence, materialOf(m, 2))
		}
		if v := verticesOf(m, 0)[0]; v.UV != v.Position.Vec2().Mul(1.0/bsptest.EmbeddedSide) {
			t.Errorf("%s: at %v the UV is %v", m.Level.Format, v.Position, v.UV)
		}
	}
}

func TestASkyIsKnownWithoutItsTexture(t *testing.T) {
	const textureLump = 2
	file := bsptest.Room(32).Quake1(false)
	file.Lumps[textureLump] = bsptest.Pack(1, -1)
	if m := built(t, file.Bytes(), nil); materialOf(m, bsptest.SkyFace).Blend != mesh.Sky || !materialOf(m, 0).Texture.Missing {
		t.Errorf("got %+v", m.Materials)
	}
}

func TestHalfLifeEntitiesMakeTheirModelsTranslucent(t *testing.T) {
	scene := bsptest.Room(32)
	scene.Entities = `{ "classname" "func_wall" "model" "*1" "rendermode" "2" "renderamt" "51" }`
	if got := summarize(built(t, scene.HalfLife().Bytes(), nil), doorFace); got != (summary{"textures/door", "", mesh.Translucent, 0, 0.2, false}) {
		t.Errorf("got %+v", got)
	}
}

const lightmapStage = "{\nmap $lightmap\nblendFunc filter\n}\n"

var shaderCases = map[string]summary{
	"{\nmap $lightmap\n}\n{\nmap a.tga\nblendFunc GL_DST_COLOR GL_ZERO\n}\n{\nmap glow.jpg\nblendFunc add\n}": {"a", "", mesh.Opaque, 0, 1, true},

	"{\nmap env.tga\ntcGen environment\n}\n{\nmap A.TGA\nblendFunc blend\n}" + lightmapStage:   {"a", "", mesh.Opaque, 0, 1, true},
	"cull none\n{ map a.tga\nalphaFunc GE128 }" + lightmapStage:                                {"a", "", mesh.Masked, mesh.TwoSided, 1, true},
	"{\nmap a.tga\n}\n{\nmap b.tga\nblendFunc blend\nalphaGen vertex\n}" + lightmapStage:       {"a", "b", mesh.Opaque, 0, 1, true},
	"{\nmap a.tga // { \nblendFunc GL_SRC_ALPHA GL_ONE_MINUS_SRC_ALPHA\nalphaGen const .25\n}": {"a", "", mesh.Translucent, 0, 0.25, false},

	"q3map_surfacelight 90\n{\nmap a.tga\ntcMod turb 0 .1 0 .1\n}": {"a", "", mesh.Opaque, mesh.Glowing | mesh.Warp, 1, false},
	"{\nanimMap 10 a.tga b.tga\nblendFunc GL_ONE GL_ONE\n}":        {"a", "", mesh.Additive, 0, 1, false},
	"{\nmap a.tga\nrgbGen vertex\n}":                               {"a", "", mesh.Opaque, mesh.VertexLit, 1, false},
	"polygonOffset\n{\nmap a.tga\nblendFunc filter\n}":             {"a_shade", "", mesh.Translucent, 0, 1, false},
	"skyParms env/day - -":                                         {"color_ffffff", "", mesh.Sky, 0, 1, false},
	"surfaceparm fog\nfogParms ( 1 0 0 ) 256":                      notDrawn,
	"surfaceparm nodraw\n{\nmap a.tga\n}":                          notDrawn,
}

func shaderFiles(body string) fstest.MapFS {
	return fstest.MapFS{
		"scripts/a.shader": text("textures/floor\n{\n{\nmap overridden.tga\n}\n}"),
		"scripts/b.shader": text("// floors\r\ntextures/other { { map x.tga } }\r\nTextures/Floor\r\n{\r\n" + body + "\r\n}"),
		"a.png":            grey(2, 50),
	}
}

func TestQuake3ShadersDecideTheMaterial(t *testing.T) {
	data := bsptest.Room(32).Quake3().Bytes()
	for body, want := range shaderCases {
		m := built(t, data, shaderFiles(body))
		if got := summarize(m, 0); got != want {
			t.Errorf("%q: got %+v, want %+v", body, got, want)
		}
		if lifted := m.Faces[0].Bounds.Mins[2] > 0; lifted != (want.texture == "a_shade") {
			t.Errorf("%q: the face is at %v", body, m.Faces[0].Bounds)
		}
	}
}

const baseTexture = "materials/stone/a.vtf"

var vmtCases = map[string]summary{
	"\ufeff\"LightmappedGeneric\"\r\n{\r\n\"$BaseTexture\" \"Stone\\A\" // \"\r\n}":   {baseTexture, "", mesh.Opaque, 0, 1, true},
	"WorldVertexTransition { $basetexture stone/a $basetexture2 b.vtf }":              {baseTexture, "materials/b.vtf", mesh.Opaque, 0, 1, true},
	"LightmappedGeneric { $basetexture stone/a $alphatest 1 $nocull 1 }":              {baseTexture, "", mesh.Masked, mesh.TwoSided, 1, true},
	"LightmappedGeneric { $basetexture stone/a $translucent 1 [$X360]\n$additive 0}":  {baseTexture, "", mesh.Opaque, 0, 1, true},
	"UnlitGeneric { Proxies { Sine { $alpha 0 } } $basetexture stone/a $additive 1 }": {baseTexture, "", mesh.Additive, 0, 1, false},
	"patch { include materials/Glass.vmt replace { $alpha .5 } }":                     {baseTexture, "", mesh.Translucent, 0, 0.5, true},
	"patch { include materials/absent.vmt }":                                          {"materials/absent.vtf", "", mesh.Opaque, 0, 1, true},
	"patch { include materials/floor.vmt }":                                           {"materials/floor.vtf", "", mesh.Opaque, 0, 1, true},
	"LightmappedGeneric { $no_draw 1 }":                                               notDrawn,
}

func TestSourceMaterialsDecideTheMaterial(t *testing.T) {
	game := fstest.MapFS{
		"materials/floor.vmt": text("LightmappedGeneric { $basetexture overridden }"),
		"materials/glass.vmt": text("LightmappedGeneric { $basetexture stone/a $alpha .1 }"),
	}
	for vmt, want := range vmtCases {
		packed := map[string][]byte{"materials/floor.vmt": []byte(vmt), baseTexture: grey(2, 50).Data}
		m := built(t, bsptest.Room(32).Source(bsptest.SourceOptions{Version: 20, Packed: packed}).Bytes(), game)
		if got := summarize(m, 0); got != want || got.texture == baseTexture && materialOf(m, 0).Texture.Missing {
			t.Errorf("%q: got %+v, want %+v", vmt, got, want)
		}
	}
}

func TestSourceWaterAndTools(t *testing.T) {
	scene := bsptest.Room(32)
	scene.Faces[0].Flags, scene.Faces[1].Texture, scene.Faces[2].Texture = uint32(world.SurfaceWarp), "tools/toolsinvisible", "tools/toolsblack"
	m := built(t, scene.Source(bsptest.SourceOptions{Version: 20}).Bytes(), fstest.MapFS{"materials/floor.vmt": text(`Water { $fogcolor "{16 32 48}" }`)})
	if got := summarize(m, 0); got != (summary{"color_102030", "", mesh.Translucent, 0, 0.7, false}) {
		t.Errorf("the water is %+v", got)
	}
	if summarize(m, 1) != notDrawn || summarize(m, 2) == notDrawn {
		t.Errorf("the tools are %+v and %+v", summarize(m, 1), summarize(m, 2))
	}
}

func TestEveryFamilyFindsItsSky(t *testing.T) {
	files := fstest.MapFS{
		"env/dayrt.png": grey(2, 10), "env/night_rt.png": grey(2, 30), "materials/blue.png": grey(2, 40),
		"scripts/sky.shader":         text("textures/sky\n{\nskyparms env/night - -\n}"),
		"materials/skybox/dayrt.vmt": text(`Sky { $basetexture blue $basetexturetransform "center 0 0 scale 1 2 rotate 0" }`),
	}
	scene := bsptest.Room(32)
	for red, file := range map[uint8]*bsptest.File{
		10: scene.Quake2(false), 30: scene.Quake3(), 40: scene.Source(bsptest.SourceOptions{Version: 20}), 0x3f: scene.Quake1(false),
	} {
		level := built(t, file.Bytes(), files).Level
		side := mesh.LevelSky(level, asset.NewLibrary(files, asset.Options{}))[0]
		if side == nil || !slices.Contains(side.Image.Pix[side.Image.PixOffset(0, side.Height-1):], red) || (side.Height == 2*side.Width) != (level.Family == world.Source) {
			t.Errorf("%s: got %+v", level.Format, side)
		}
	}
}
