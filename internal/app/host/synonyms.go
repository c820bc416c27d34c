package host

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// sameVariables are other clients' names for variables that take the same values here.
var sameVariables = map[string]string{
	"gl_swapinterval": cvar.RVSync, "gl_maxfps": cvar.MaxFPS, "r_maxfps": cvar.MaxFPS,
	"gl_anisotropy": cvar.RAnisotropic, "gl_anisotropic": cvar.RAnisotropic,
	"gl_multisamples": cvar.RMSAASamples, "gl_msaa_samples": cvar.RMSAASamples,
	"gl_shadows": cvar.RShadows, "gl_polyblend": cvar.ClBlend, "gl1_polyblend": cvar.ClBlend,
	"gl_dynamic": cvar.ClLights, "gl1_dynamic": cvar.ClLights,
	"r_override_textures": cvar.RRetexturing, "gl_retexturing": cvar.RRetexturing,
	"r_gunfov": cvar.ClGunFOV, "cl_drawfps": cvar.ClShowFPS,
	"scr_scale": cvar.RHUDScale, "con_scale": cvar.RConsoleScale, "gl_hudscale": cvar.RHUDScale, "gl_consolescale": cvar.RConsoleScale,
	"r_modulate": "gl_modulate", "gl1_intensity": "intensity", "gl1_picmip": "gl_picmip",
	"crosshair_color_r": "ch_red", "crosshair_color_g": "ch_green", "crosshair_color_b": "ch_blue",
}

// declareSynonyms makes the variables and commands of Q2PRO, Yamagi and id's client do the same here.
func declareSynonyms(c *console.Console) {
	for name, own := range sameVariables {
		c.Synonym(name, c.Lookup(own).Default(), "Another engine's name for "+own+".", func(v *console.Var) error { return c.Set(own, v.String()) })
	}
	// They follow what they stand for, so that toggle, inc and $name start from the truth.
	c.Watch(func(changed *console.Var) {
		for name, own := range sameVariables {
			if own == changed.Name() {
				c.Lookup(name).Set(changed.String())
			}
		}
	})
	declarePictureSynonyms(c)
	declareRateSynonyms(c)
	declareWindowSynonyms(c)
	declareCommandSynonyms(c)
}

func declarePictureSynonyms(c *console.Console) {
	// Q2PRO brightens below 1 and Yamagi above, and nobody asks either for a darker picture.
	c.Synonym("vid_gamma", "1", "Sets r_gamma. Both 0.8, as in Q2PRO, and 1.25, as in Yamagi, give 1.25.", func(v *console.Var) error {
		gamma := max(v.Float(), 0.1)
		return c.Set(cvar.RGamma, fmt.Sprintf("%.3g", min(max(gamma, 1/gamma), 3)))
	})
	c.Synonym("gl_texturemode", "GL_LINEAR_MIPMAP_LINEAR", "Sets r_filter, by OpenGL's name for a filter.", func(v *console.Var) error {
		switch mode := strings.ToUpper(v.String()); {
		case strings.HasPrefix(mode, "GL_NEAREST"):
			return c.Set(cvar.RFilter, "nearest")
		case mode == "GL_LINEAR_MIPMAP_LINEAR":
			return c.Set(cvar.RFilter, "trilinear")
		case strings.HasPrefix(mode, "GL_LINEAR"):
			return c.Set(cvar.RFilter, "bilinear")
		}
		return fmt.Errorf("gl_texturemode: %q is not a filter such as GL_NEAREST or GL_LINEAR_MIPMAP_LINEAR", v)
	})
}

func declareRateSynonyms(c *console.Console) {
	var rate, apart *console.Var
	apply := func(changed *console.Var) error {
		if changed == rate {
			commands := min(max(rate.Int(), 20), 125)
			if rate.Int() <= 0 {
				commands = 125
			}
			c.Lookup(cvar.ClCommandRate).SetInt(commands)
		}
		if !apart.Bool() && rate.Int() > 0 {
			return c.Set(cvar.MaxFPS, rate.String())
		}
		return nil
	}
	rate = c.Synonym("cl_maxfps", "0", "Sets cl_commandrate, and with cl_async 0 vid_maxfps too.", apply)
	apart = c.Synonym("cl_async", "1", "0 makes cl_maxfps limit the frame rate too.", apply)
}

// windowModes are Yamagi's numbers for the common sizes.
var windowModes = map[int]string{
	4: "640x480", 6: "800x600", 10: "1024x768", 14: "1280x720", 16: "1280x1024", 17: "1366x768",
	21: "1920x1080", 22: "1920x1200", 25: "2560x1440", 29: "3840x2160",
}

var windowPlace = regexp.MustCompile(`[+-].*`)

func declareWindowSynonyms(c *console.Console) {
	resize := func(v *console.Var, size string) error {
		if _, err := ParseSize(size); err != nil {
			return fmt.Errorf("%s: %w", v.Name(), err)
		}
		return c.Set(cvar.WindowSize, size)
	}
	c.Synonym("vid_geometry", FormatSize(DefaultSize), "Sets vid_size, from WIDTHxHEIGHT+X+Y.", func(v *console.Var) error {
		return resize(v, windowPlace.ReplaceAllString(v.String(), ""))
	})
	var mode, width, height *console.Var
	apply := func(v *console.Var) error {
		const custom, desktop = -1, -2
		switch size, known := windowModes[mode.Int()]; {
		case mode.Int() == custom:
			return resize(v, strconv.Itoa(width.Int())+"x"+strconv.Itoa(height.Int()))
		case v != mode || mode.Int() == desktop:
		case known:
			return resize(v, size)
		default:
			c.Printf("r_mode %s has no effect in q2vk; vid_size sets the window's size.\n", mode)
		}
		return nil
	}
	mode = c.Synonym("r_mode", "-2", "Sets vid_size, by Yamagi's number for it; -1 takes r_customwidth and r_customheight.", apply)
	width = c.Synonym("r_customwidth", "1024", "The window's width with r_mode -1.", apply)
	height = c.Synonym("r_customheight", "768", "The window's height with r_mode -1.", apply)
}

// menuNames are Q2PRO's for the pages that have another here.
var menuNames = map[string]string{"players": "playerconfig", "singleplayer": "game", "weapons": "keys"}

func declareCommandSynonyms(c *console.Console) {
	for _, name := range []string{"vid_restart", "in_restart"} {
		c.Command(name, "Do nothing, since settings apply at once.", func([]string) error { return nil }).Yield()
	}
	for _, name := range []string{"screenshotpng", "screenshotjpg", "screenshottga"} {
		c.Command(name, "The same as screenshot.", func([]string) error { return c.Call("screenshot") }).Yield()
	}
	c.Command("pushmenu", "PAGE: The same as menu_PAGE.", func(args []string) error {
		page, _, _ := strings.Cut(strings.Join(args, " "), " ")
		command := "menu_" + cmp.Or(menuNames[page], page)
		if c.LookupCommand(command) == nil {
			return fmt.Errorf("pushmenu: no page is named %q; cmdlist menu_ lists them", page)
		}
		return c.Call(command)
	}).Yield()
}
