package models

import (
	"image"
	"strings"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/picture"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/solid"
)

// uniforms gives each skin its enamel, plate and visor. They have the names of the
// original's skins, so that none is left over to be laid on the original's mesh.
var uniforms = map[string][3]uint32{
	"grunt":    {0x3f9a52, 0xcfc5b0, 0xffa028},
	"cipher":   {0x2aa6a0, 0xcfc5b0, 0xffffff},
	"claymore": {0xe0a93c, 0x59616c, 0x30e8dc},
	"flak":     {0xf07a26, 0xcfc5b0, 0x30e8dc},
	"howitzer": {0x8b5a3c, 0xd9c08a, 0xffa028},
	"major":    {0xd63632, 0xcfc5b0, 0xffe08a},
	"nightops": {0x39425a, 0x7c8698, 0x84f04e},
	"pointman": {0x3570e0, 0xcfc5b0, 0x30e8dc},
	"psycho":   {0xe04fa8, 0xcfc5b0, 0x84f04e},
	"rampage":  {0xb82a30, 0x59616c, 0xffa028},
	"razor":    {0x8d55e0, 0xcfc5b0, 0x30e8dc},
	"recon":    {0x6fb8ee, 0x59616c, 0xffffff},
	"scout":    {0xf2d83a, 0xcfc5b0, 0x3f8cff},
	"sniper":   {0xe6e6ea, 0x8d98a3, 0xff5a26},
	"viper":    {0x9ad630, 0x59616c, 0xff5a26},
}

func addPlayers(files catalog.Files) {
	const folder = "players/male/"
	files[folder+"tris.md2"] = func() []byte {
		return solid.MD2(perform(len(animations), warden().posed), 0, houseSkin)
	}
	files[folder+"weapon.md2"] = heldModel(machinegun)
	for _, w := range weapons {
		files[folder+w.held+".md2"] = heldModel(w.build)
	}
	for name, colors := range uniforms {
		dress := func(l *solid.Livery) {
			l[enamel], l[ceramic], l[aqua] = paint.Hex(colors[0]), paint.Hex(colors[1]), paint.Hex(colors[2])
		}
		addLivery(files, folder+name+".png", dress)
		picture.AddPic(files, folder+name+"_i", func() paint.Canvas { return portrait(livery(dress)) })
	}
}

func heldModel(build func(action) shape) func() []byte {
	return func() []byte {
		gun := build(action{})
		return solid.MD2(perform(len(animations)-deaths, func(p pose) shape { return gun.Place(p.hand()) }), 0, houseSkin)
	}
}

func livery(change func(*solid.Livery)) *solid.Livery {
	l := solid.House
	change(&l)
	return &l
}

func addLivery(files catalog.Files, name string, change func(*solid.Livery)) {
	files[name] = func() []byte { return picture.PNG(livery(change).Skin()) }
	stem := strings.TrimSuffix(name, ".png")
	files[stem+"_n.png"] = func() []byte { return picture.PNG(solid.NormalMap()) }
	files[stem+"_r.png"] = func() []byte { return picture.PNG(solid.RoughnessMap()) }
	files[stem+"_light.png"] = func() []byte { return picture.PNG(livery(change).EmissionMap()) }
}

// portrait is a player's head and shoulders, for the scoreboard.
func portrait(l *solid.Livery) paint.Canvas {
	const size, scale = 32, 4
	canvas := paint.NewCanvas(size, size, scale)
	frame := paint.Plate(0.5, 0.5, size-0.5, size-0.5, 3)
	canvas.Fill(frame, paint.Fade(0, size, paint.Night, l[enamel].Times(0.45)))
	bust := join(chest(), helmet(ceramic).Scale(1.2).Move(0.5, 0, 14.5)).Turn(0, -24, 0).Turn(8, 0, 0)
	const drawn = 44 * scale // larger than the frame, which crops it to the shoulders
	icon := picture.Shrink(bust.Icon(l, 2*drawn), 2)
	corner := image.Pt((drawn-size*scale)/2, -2*scale)
	canvas.Fill(frame, func(x, y float64) (paint.RGB, float64) {
		return paint.Split(icon.NRGBAAt(int(x*scale)+corner.X, int(y*scale)+corner.Y))
	})
	canvas.Fill(frame.Outline(0.8), paint.Solid(paint.Brass))
	return canvas
}
