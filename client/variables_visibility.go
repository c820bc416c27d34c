package client

import (
	"image/color"

	"github.com/q2vk/q2vk/client/internal/colour"
	"github.com/q2vk/q2vk/client/internal/effects"
	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/renderer"
)

// visibility is what competitive players set to see better, under Q2PRO's names where it has them.
type visibility struct {
	modulate, modulateWorld, modulateModels, doubleLight *console.Var
	intensity, brightness, colouredLight, picmip         *console.Var

	noSkins, enemySkin, teamSkin, brightSkins *console.Var
	enemyColor, teamColor                     *colour.Var

	railType, railTime, railWidth, railRadius *console.Var
	railCore, railSpiral                      *colour.Var

	gunAlpha, gunRight, gunForward, gunUp *console.Var
	noExplosions, noParticles, noGlow     *console.Var
}

func declareVisibility(c *console.Console) visibility {
	kept := func(name, initial, help string) *console.Var { return c.Var(name, initial, console.Archive, help) }
	return visibility{
		modulate:       kept("gl_modulate", "1", "Multiplies the light on the level and on models.").Within(0, 1e6),
		modulateWorld:  kept("gl_modulate_world", "1", "Multiplies the light on the level.").Within(0, 1e6),
		modulateModels: kept("gl_modulate_entities", "1", "Multiplies the light on models.").Within(0, 1e6),
		doubleLight:    kept("gl_doublelight_entities", "1", "1 multiplies the light on models twice, as Q2PRO does."),
		intensity:      kept("intensity", "2", "The brightness of lit textures and skins, from 1 to 5.").Within(1, 5),
		brightness:     kept("gl_brightness", "0", "Added to the light everywhere, from -1 to 1; 0.1 opens up the shadows.").Within(-1, 1),
		colouredLight:  kept("gl_coloredlightmaps", "1", "The colour in the level's light, from 0 for grey to 1.").Within(0, 1),
		picmip:         kept("gl_picmip", "0", "How many times the detail of textures and skins is halved.").Within(0, 31),

		noSkins:     kept("cl_noskins", "0", "1 shows every player as male/grunt; 2 shows women as female/athena."),
		enemySkin:   kept("cl_enemyskin", "", "The MODEL/SKIN that all opponents wear."),
		teamSkin:    kept("cl_teamskin", "", "The MODEL/SKIN that all team-mates wear."),
		brightSkins: kept("cl_brightskins", "0", "1 shows opponents unshaded in cl_enemycolor; 2 also team-mates, in cl_teamcolor."),
		enemyColor:  colour.Declare(c, "cl_enemycolor", "green", "The colour of opponents with cl_brightskins."),
		teamColor:   colour.Declare(c, "cl_teamcolor", "white", "The colour of team-mates with cl_brightskins 2."),

		railType:   kept("cl_railtrail_type", "0", "0 is id's rail trail, 1 a beam, and 2 a beam in a spiral."),
		railTime:   kept("cl_railtrail_time", "1", "The seconds that a rail trail of type 1 or 2 lasts.").Within(0, 60),
		railWidth:  kept("cl_railcore_width", "2", "The width of the rail's beam; 0 for none.").Within(0, 64),
		railRadius: kept("cl_railspiral_radius", "3", "The radius of the spiral of a rail trail of type 2.").Within(0, 64),
		railCore:   colour.Declare(c, "cl_railcore_color", "red", "The colour of the rail's beam, by name or as #RRGGBB."),
		railSpiral: colour.Declare(c, "cl_railspiral_color", "blue", "The colour of the spiral of a rail trail of type 2."),

		gunAlpha:     kept("cl_gunalpha", "1", "The opacity of your weapon, from 0.1 to 1.").Within(0.1, 1),
		gunRight:     kept("cl_gun_x", "0", "Moves your weapon to the right.").Within(-64, 64),
		gunForward:   kept("cl_gun_y", "0", "Moves your weapon forward.").Within(-64, 64),
		gunUp:        kept("cl_gun_z", "0", "Moves your weapon up.").Within(-64, 64),
		noExplosions: kept("cl_disable_explosions", "0", "Hides fireballs, added up: 1 of grenades, 2 of rockets. Their light and sound stay."),
		noParticles:  kept("cl_disable_particles", "0", "Hides particles, added up: 1 grenade blasts, 2 grenade trails, 4 rocket blasts, 8 rocket trails, 16 blood, 32 blaster trails."),
		noGlow:       kept("cl_noglow", "0", "1 stops items from pulsing."),
	}
}

// gain is intensity as a factor: textures are loaded at Quake 2's usual 2.
func (v *visibility) gain() float32 { return v.intensity.Float() / 2 }

func (v *visibility) grade() replica.Grade {
	return replica.Grade{Lift: v.brightness.Float(), Grey: 1 - v.colouredLight.Float()}
}

// brighten scales the level's light through its styles, which every look follows.
func (v *visibility) brighten(scene *renderer.Scene) {
	const most = 16
	if scale := min(v.modulate.Float()*v.modulateWorld.Float()*v.gain(), most); scale != 1 {
		for i := range scene.Styles {
			scene.Styles[i] *= scale
		}
	}
}

func (v *visibility) models() replica.Models {
	m := replica.Models{
		Grade: v.grade(), Boost: v.modulate.Float()*v.modulateModels.Float() - 1, BoostTwice: v.doubleLight.Bool(), SkinBoost: v.gain() - 1,
		NoGlow: v.noGlow.Bool(), PlainSkins: replica.PlainSkins(clamp(v.noSkins.Int(), 0, 2)),
		Enemies: replica.Outfit{Skin: v.enemySkin.String()}, Friends: replica.Outfit{Skin: v.teamSkin.String()},
		GunVeil: 1 - v.gunAlpha.Float(), GunShift: [3]float32{v.gunRight.Float(), v.gunForward.Float(), v.gunUp.Float()},
	}
	opaque := func(paint color.NRGBA) color.NRGBA { return color.NRGBA{paint.R, paint.G, paint.B, 255} }
	if v.brightSkins.Int() >= 1 {
		m.Enemies.Bright = opaque(v.enemyColor.Color)
	}
	if v.brightSkins.Int() >= 2 {
		m.Friends.Bright = opaque(v.teamColor.Color)
	}
	return m
}

func (v *visibility) rail() effects.Rail {
	return effects.Rail{
		Kind: effects.RailKind(clamp(v.railType.Int(), 0, 2)), Seconds: v.railTime.Float(),
		Width: v.railWidth.Float(), Radius: v.railRadius.Float(), Core: v.railCore.Color, Spiral: v.railSpiral.Color,
	}
}

func (v *visibility) hidden() effects.Parts {
	return effects.Parts(v.noParticles.Int())&effects.AllParticles | effects.Parts(v.noExplosions.Int()&3)*effects.GrenadeFireball
}
