package export_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/q2vk/q2vk/internal/test/mdltest"
	"github.com/q2vk/q2vk/world/export"
	"github.com/q2vk/q2vk/world/internal/bsptest"
)

// barrel is a prop entity with a name and more keys.
func barrel(name, keys string) string {
	return fmt.Sprintf(`{ classname prop_dynamic targetname %s model "models/barrel.mdl" %s }`, name, keys)
}

// paintedGame gives the barrel a picture of some size and colour, and its material more keys.
func paintedGame(side int, paint color.NRGBA, keys string) fstest.MapFS {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	picture.Pix = slices.Repeat([]byte{paint.R, paint.G, paint.B, paint.A}, side*side)
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // fails only for an empty picture
	files := sourceGame()
	files["materials/paint.png"] = &fstest.MapFile{Data: file.Bytes()}
	files["materials/models/wood.vmt"].Data = []byte("VertexLitGeneric { $basetexture paint " + keys + " }")
	return files
}

func (b built) paintOf(prop int) color.NRGBA {
	return b.Materials[b.Props[prop].Materials[0]].Texture.Image.NRGBAAt(0, 0)
}

func TestAPropIsTintedAsItsMaterialAllows(t *testing.T) {
	paint, whole := color.NRGBA{200, 200, 200, 51}, color.NRGBA{200, 40, 0, 51}
	for _, c := range []struct {
		entity, material string
		want             color.NRGBA
		loss             string
	}{
		{`rendercolor "255 51 0"`, "", whole, ""},
		{`rendercolor "999 51 -4"`, "", whole, ""},
		{`rendercolor "0 0 0"`, "", color.NRGBA{A: 51}, ""},
		{`rendercolor "255 255 255" renderamt 9`, "", paint, ""},
		{`rendercolor "255 51 0"`, "$notint 1", paint, ""},
		{`rendercolor "255 51 0"`, "$blendtintbybasealpha 1", color.NRGBA{200, 168, 160, 51}, ""},
		{`rendercolor "255 51 0"`, "$tintmasktexture mask", paint, "1 tint through a mask texture"},
		{`rendercolor "255 51 0" rendermode 2 renderamt 9`, "", whole, "1 alpha value of a prop, which is drawn in full"},
	} {
		b := build(t, "room.bsp", sourceRoom(barrel("a", c.entity), nil).Bytes(), paintedGame(4, paint, c.material))
		if b.paintOf(0) != paint || b.paintOf(1) != c.want {
			t.Errorf("%+v: it is %v, and the static prop %v", c, b.paintOf(1), b.paintOf(0))
		}
		summary := b.export(t, export.Options{Lighting: export.Unlit}).Summary
		losses := slices.DeleteFunc(summary.LeftOut, func(s string) bool { return !strings.Contains(s, "tint") && !strings.Contains(s, "alpha") })
		if strings.Join(losses, ";") != c.loss || len(summary.MissingFiles) > 0 {
			t.Errorf("%+v: losses %q, missing %q", c, losses, summary.MissingFiles)
		}
	}
}

func TestAStaticPropsTintIsReadWhereItsGameKeepsIt(t *testing.T) {
	plain, red, unrelated := color.NRGBA{200, 200, 200, 255}, [4]byte{255, 0, 0, 255}, [4]byte{0, 255, 0, 255}
	for _, c := range []struct {
		level, props int
		tail         []byte
		tinted       bool
	}{
		{20, 6, nil, false},
		{20, 7, bsptest.Pack(red), true},
		{21, 9, bsptest.Pack(red, 0), true},
		{21, 11, bsptest.Pack(red, 0, 0, float32(1)), true},
		{20, 10, bsptest.Pack(unrelated, 0), false},
		{20, 11, bsptest.Pack(unrelated, 0, red, 0), true},
	} {
		file := bsptest.Room(128).Source(bsptest.SourceOptions{Version: c.level, PropVersion: c.props, Prop: bsptest.Pack([64]byte{}, c.tail)})
		want := plain
		if c.tinted {
			want.G, want.B = 0, 0
		}
		if got := build(t, "room.bsp", file.Bytes(), paintedGame(4, plain, "")).paintOf(0); got != want {
			t.Errorf("%+v: it is %v", c, got)
		}
	}
}

func TestCopiesInTwoTintsShareGeometryButNoPicture(t *testing.T) {
	b := buildSource(t, sourceRoom(barrel("red", `rendercolor "255 0 0"`)+barrel("blue", `rendercolor "0 0 255"`), nil))
	for _, lighting := range []export.Lighting{export.Baked, export.UV2, export.Relight, export.Unlit} {
		d, pictures := reread(t, b.export(t, export.Options{Lighting: lighting})), map[int]bool{}
		for _, node := range []string{"barrel", "prop_dynamic_red", "prop_dynamic_blue"} {
			p := d.primitive(node)
			pictures[*d.Textures[d.Materials[*p.Material].PBRMetallicRoughness.BaseColorTexture.Index].Source] = true
			if *p.Indices != *d.primitive("barrel").Indices {
				t.Errorf("%s: %s has triangles of its own", lighting, node)
			}
		}
		if len(pictures) != 3 {
			t.Errorf("%s: three props have %d pictures", lighting, len(pictures))
		}
	}
}

func TestTintsPastTheLimitAreCounted(t *testing.T) {
	var entities strings.Builder
	for i := range 4096 + 3 {
		entities.WriteString(barrel("a", fmt.Sprintf(`rendercolor "%d %d 0"`, i%256, i/256)))
	}
	b := build(t, "room.bsp", sourceRoom(entities.String(), nil).Bytes(), paintedGame(1, color.NRGBA{9, 9, 9, 255}, ""))
	if len(b.LeftOut) != 3 || b.LeftOut[0].Kind != "tint" || b.paintOf(len(b.Props)-1) != b.paintOf(0) {
		t.Errorf("left out %+v", b.LeftOut)
	}
}

func TestAPropShowsTheBodyThatItNames(t *testing.T) {
	files := sourceGame()
	for ending, data := range mdltest.Source(mdltest.SourceOptions{Version: 48, Bodies: true}) {
		files["models/barrel"+ending].Data = data
	}
	wanted := map[string]int{"body 1": 2, "body 2": 0, "body 4": 1, "SetBodyGroup 5": 1, "body 0 SetBodyGroup 4": 1, "body 6": 2, "body -4": 2}
	for keys, want := range wanted {
		b := build(t, "room.bsp", sourceRoom(barrel("chosen", keys), nil).Bytes(), files)
		d := reread(t, b.export(t, export.Options{Lighting: export.Unlit}))
		exported := len(slices.DeleteFunc(d.triangles, func(t triangle) bool { return t.node != "prop_dynamic_chosen" }))
		drawn := (len(b.WithProps(func(message string) { t.Error(message) }).Indices)-len(b.Indices))/3 - 2 // the static prop's
		if exported != want || drawn != want {
			t.Errorf("%s: %d triangles are exported and %d drawn, want %d", keys, exported, drawn, want)
		}
	}

	var entities strings.Builder
	for body := range 1024 + 2 {
		entities.WriteString(barrel("a", fmt.Sprint("body ", body+1)))
	}
	summary := build(t, "room.bsp", sourceRoom(entities.String(), nil).Bytes(), files).export(t, export.Options{Lighting: export.Unlit}).Summary
	if !slices.Contains(summary.LeftOut, "2 body choices past the limit") {
		t.Errorf("left out %q", summary.LeftOut)
	}
}
