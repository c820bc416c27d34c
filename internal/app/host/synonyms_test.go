package host

import (
	"strings"
	"testing"
)

func TestAnotherEnginesSettingsAreMapped(t *testing.T) {
	for config, want := range map[string]string{
		"seta vid_gamma 0.8\nseta gl_swapinterval 0\ngl_texturemode gl_nearest_mipmap_linear\nvid_geometry 800x600+4-2\ncl_maxfps 90\ncl_async 0\nvid_restart": "" +
			"r_gamma 1.25,r_vsync 0,r_filter nearest,vid_size 800x600,cl_commandrate 90,vid_maxfps 90",
		"set r_customwidth 900\nset r_mode -1\nset r_customheight 500\nset r_gunfov 80\nset vid_gamma 1.2\nset r_modulate 2\ninc r_modulate": "" +
			"vid_size 900x500,cl_gunfov 80,r_gamma 1.2,gl_modulate 3",
		"r_vsync 0\ntoggle gl_swapinterval\nr_shadows $r_vsync": "r_shadows 1",
	} {
		v := arrive(t, newHome(t, map[string]string{"baseq2/config.cfg": config}))
		for setting := range strings.SplitSeq(want, ",") {
			v.expect(t, "set "+setting)
		}
		if len(v.warnings) > 0 {
			t.Errorf("warnings: %q", v.warnings)
		}
	}
}

// The first release saved other engines' variables beside its own, and ignored them.
func TestAnOldSavedConfigKeepsItsMeaning(t *testing.T) {
	const old = "// q2vk rewrites this file. Put your own lines in autoexec.cfg, beside it.\n" +
		"alias draw \"fov 100\"\nset gl_swapinterval \"0\"\nset r_gamma \"1.5\"\nset vid_gamma \"0.5\"\n"
	v := arrive(t, newHome(t, map[string]string{"q2vk.cfg": old}))
	execute(t, v.Host, "draw")
	v.expect(t, "set r_gamma 1.5", "set fov 100")
	if vsync := v.Console.Lookup("r_vsync"); !vsync.Bool() || len(v.warnings) > 0 {
		t.Errorf("r_vsync is %s, with warnings %q", vsync, v.warnings)
	}
}
