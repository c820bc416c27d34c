// Package shader reads Quake 3's shader scripts, as far as is needed to show each
// surface with one image.
package shader

import (
	"path"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/internal/base/token"
)

const (
	maxStages = 16
	maxWords  = 70 // on a line
)

// Shader describes a surface.
type Shader struct {
	Stages      []Stage
	EditorImage string
	SkyBox      string // what the names of its six sides begin with

	Sky, NoDraw, TwoSided, Glowing, Decal bool
}

// Stage is one layer of a surface.
type Stage struct {
	Images []string // more than one in an animation; none for the lightmap or plain white
	Blend  Blend
	Alpha  float32
	Scale  [2]float32

	Lightmap, Masked, Reflection, Moving, Turbulent, VertexColor, VertexAlpha bool
}

// Blend is how a stage joins what is under it.
type Blend uint8

// The ways to join.
const (
	Replace  Blend = iota
	Mix            // by alpha
	Add            // to what is under it
	Multiply       // so white leaves no mark
	Subtract       // so black leaves no mark
	Tint           // multiplies and brightens, as water does
)

// Key returns the name by which a surface or image is known, whatever its extension.
func Key(name string) string {
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	return strings.TrimSuffix(name, path.Ext(name))
}

// Parse adds to shaders those of a script that wanted accepts. The first definition of
// a name counts. What is not understood is passed over, as the game's scripts need.
func Parse(script []byte, shaders map[string]*Shader, wanted func(key string) bool) {
	s := token.NewScanner(script)
	for name := ""; s.More(); {
		if next := s.Next(); !next.Opens() {
			name = Key(next.Text)
		} else if shader := parseShader(s); shaders[name] == nil && wanted(name) {
			shaders[name] = shader
		}
	}
}

// line is a keyword and its arguments.
type line []string

func readLine(s *token.Scanner) line {
	words := line{s.Next().Text}
	for s.More() && !s.Peek().StartsLine && !s.Peek().Brace && len(words) < maxWords {
		words = append(words, s.Next().Text)
	}
	return words
}

func (l line) word(i int) string {
	if i < len(l) {
		return l[i]
	}
	return ""
}

func (l line) number(i int) float32 {
	number, err := strconv.ParseFloat(l.word(i), 32)
	if err != nil || !(number > -1e6 && number < 1e6) {
		return 0
	}
	return float32(number)
}

func parseShader(s *token.Scanner) *Shader {
	shader := &Shader{}
	for s.More() && !s.Peek().Closes() {
		if !s.Peek().Opens() {
			shader.apply(readLine(s))
			continue
		}
		stage := Stage{Alpha: 1, Scale: [2]float32{1, 1}}
		for s.Next(); s.More() && !s.Peek().Closes(); {
			stage.apply(readLine(s))
		}
		s.Next()
		if len(shader.Stages) < maxStages {
			shader.Stages = append(shader.Stages, stage)
		}
	}
	s.Next()
	return shader
}

func (s *Shader) apply(l line) {
	switch l[0] {
	case "surfaceparm":
		s.Sky, s.NoDraw = s.Sky || l.word(1) == "sky", s.NoDraw || l.word(1) == "nodraw"
	case "skyparms":
		s.Sky = true
		if l.word(1) != "-" {
			s.SkyBox = l.word(1)
		}
	case "cull":
		s.TwoSided = s.TwoSided || l.word(1) != "front"
	case "deformvertexes":
		s.TwoSided = s.TwoSided || strings.HasPrefix(l.word(1), "autosprite")
	case "q3map_surfacelight":
		s.Glowing = l.number(1) > 0
	case "polygonoffset":
		s.Decal = true
	case "qer_editorimage":
		s.EditorImage = Key(l.word(1))
	}
}

func (s *Stage) apply(l line) {
	switch l[0] {
	case "map", "clampmap":
		s.Lightmap = l.word(1) == "$lightmap"
		if len(l) > 1 && !strings.HasPrefix(l[1], "$") && l[1] != "*white" {
			s.Images = l[1:2]
		}
	case "animmap", "clampanimmap":
		s.Images = l[min(2, len(l)):]
	case "blendfunc":
		s.Blend = blendOf(l.word(1), l.word(2))
	case "alphafunc":
		s.Masked = true
	case "tcgen", "texgen":
		s.Reflection = l.word(1) == "environment"
		if l.word(1) == "lightmap" {
			s.Lightmap = true
		}
	case "tcmod":
		if l.word(1) == "scale" {
			s.Scale = [2]float32{bounded(s.Scale[0] * l.number(2)), bounded(s.Scale[1] * l.number(3))}
		} else {
			s.Moving, s.Turbulent = true, s.Turbulent || l.word(1) == "turb"
		}
	case "rgbgen":
		s.VertexColor = l.word(1) == "vertex" || l.word(1) == "exactvertex" || l.word(1) == "lightingdiffuse"
	case "alphagen":
		s.VertexAlpha = l.word(1) == "vertex"
		if l.word(1) == "const" {
			s.Alpha = min(max(l.number(2), 0), 1)
		}
	}
}

func bounded(scale float32) float32 { return min(max(scale, -1e6), 1e6) }

func blendOf(source, destination string) Blend {
	switch {
	case source == "add":
		return Add
	case source == "filter", source == "gl_dst_color" && destination == "gl_zero", source == "gl_zero" && destination == "gl_src_color":
		return Multiply
	case source == "gl_zero" && destination == "gl_one_minus_src_color":
		return Subtract
	case source == "gl_dst_color":
		return Tint
	case destination == "gl_zero":
		return Replace
	case destination == "gl_one", destination == "gl_one_minus_src_color":
		return Add
	}
	return Mix
}

// Main returns the stage whose image best stands for a shader of some name, or nil if
// none has an image.
func (s *Shader) Main(name string) (main *Stage) {
	best := -1
	for i := range s.Stages {
		stage := &s.Stages[i]
		if len(stage.Images) == 0 || stage.Lightmap {
			continue
		}
		// From the weightiest sign to the least.
		score := 0
		for _, sign := range [...]bool{
			!stage.Reflection,
			!stage.VertexAlpha || main == nil,
			stage.Blend != Add || s.Stages[0].Blend == Add,
			Key(stage.Images[0]) == name || Key(stage.Images[0]) == s.EditorImage,
			!stage.Moving,
		} {
			score <<= 1
			if sign {
				score++
			}
		}
		if score > best {
			main, best = stage, score
		}
	}
	return main
}
