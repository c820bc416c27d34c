package shader

import "testing"

func TestTheMainStageIsTheOneThatLooksLikeTheWall(t *testing.T) {
	shaders := map[string]*Shader{}
	Parse([]byte(`
		textures/Wall.tga {
			cull none
			{ map textures/chrome.tga
			  tcGen environment }
			{ map $lightmap }
			{ map textures/bricks.tga
			  blendFunc GL_DST_COLOR GL_ZERO
			  tcMod scale 2 4 }
			{ map textures/glow.tga
			  blendFunc add }
		}
		textures/wall { surfaceparm nodraw }
		textures/unused { { map textures/unused.tga } }
	`), shaders, func(key string) bool { return key == "textures/wall" })

	wall := shaders["textures/wall"]
	if len(shaders) != 1 || wall == nil || !wall.TwoSided || wall.NoDraw {
		t.Fatalf("of %d shaders, the wall is %+v", len(shaders), wall)
	}
	if main := wall.Main("textures/wall"); main != &wall.Stages[2] || main.Blend != Multiply || main.Scale != [2]float32{2, 4} {
		t.Errorf("the main stage is %+v", main)
	}
}
