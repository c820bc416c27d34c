package mesh

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsp"
)

// maxPropVertices limits [Mesh.WithProps], at about 350 MB.
const maxPropVertices = 1 << 23

// maxBodies limits the models that are loaded again for another choice of their parts.
const maxBodies = 1024

// Prop is a copy of a model in a Source level: a static prop, or an entity's model.
type Prop struct {
	world.Prop
	Entity    int          // index into Level.Entities, or -1
	Shape     *asset.Model // nil if it could not be loaded
	Materials []int32      // for each of the shape's meshes; -1 for one that is never drawn
	InSkybox  bool

	body  int // which of its model's parts it shows
	light propLight
}

// Matrix returns the transform from the prop's model to the level.
func (p *Prop) Matrix() mgl32.Mat4 {
	m := turn(p.Angles).Mul(p.Scale).Mat4()
	m.SetCol(3, p.Origin.Vec4(1))
	return m
}

// propsOf lists the static props, and then the entities that show a model when the level begins.
func propsOf(level *world.Level) (props []Prop) {
	const renderNone = 10
	for _, static := range level.Props {
		props = append(props, Prop{Prop: static, Entity: -1})
	}
	for i, entity := range level.Entities {
		p := world.Prop{
			Model: strings.ReplaceAll(entity.Get("model"), `\`, "/"), Origin: entity.Vec3("origin"), Angles: entity.Angles(),
			Scale: cmp.Or(entity.Float("modelscale"), 1), Skin: int32(entity.Int("skin")),
			Solid: strings.HasPrefix(entity.Get("classname"), "prop_") && entity.Get("solid") != "0",
			Tint:  tintOf(entity),
		}
		hidden := entity.Int("startdisabled") != 0 || entity.Int("rendermode") == renderNone
		if strings.HasSuffix(strings.ToLower(p.Model), ".mdl") && !hidden && bsp.InRange(p.Origin) && bsp.InRange(p.Angles) && p.Scale > 1e-3 && p.Scale < 1e3 {
			props = append(props, Prop{Prop: p, Entity: i, body: cmp.Or(entity.Int("body"), entity.Int("setbodygroup"))})
		}
	}
	return props
}

// placeProps loads, dresses and lights the props. The sky box may be nil.
func (b *builder) placeProps(materialReader *sourceMaterialReader, skybox *skybox3D) {
	b.Props = propsOf(b.level)
	if len(b.Props) == 0 {
		return
	}
	lighter := newPropLighter(b.level, materialReader.library.Files())
	inParallel(len(b.Props), func(i int) {
		b.Props[i].Shape, _ = materialReader.library.Model(b.Props[i].Model) // the library warns
	})
	b.chooseBodies(materialReader.library)
	inParallel(len(b.Props), func(i int) {
		if p := &b.Props[i]; p.Shape != nil && len(p.Shape.Meshes) > 0 {
			p.light = lighter.lightOf(p, i)
		}
	})
	type outfit struct {
		model *asset.Model
		skin  int32
		tint  color.NRGBA
	}
	outfits, tints := map[outfit][]int32{}, newTinter(b, materialReader)
	for i := range b.Props {
		p := &b.Props[i]
		if skybox != nil && skybox.holds(p.Origin) {
			p.Origin, p.Scale, p.InSkybox, p.Solid = skybox.enlarge(p.Origin), p.Scale*skybox.scale, true, false
		}
		key := outfit{p.Shape, p.Skin, p.Tint}
		if _, err := materialReader.library.Model(p.Model); errors.Is(err, fs.ErrNotExist) {
			b.leaveOut("prop", "whose model is missing", p.Model)
		} else if err != nil {
			b.leaveOut("prop", "whose model cannot be read", p.Model)
		} else if outfits[key] == nil {
			outfits[key] = b.dress(materialReader, tints, p)
		}
		p.Materials = outfits[key]
		if len(p.Materials) > 0 && p.Tint != (color.NRGBA{}) && p.Tint.A < 255 {
			b.leaveOut("alpha value", "of a prop, which is drawn in full", "")
		}
	}
}

// chooseBodies replaces the shapes of the props that ask for other parts than the first.
func (b *builder) chooseBodies(library *asset.Library) {
	type choice struct {
		model *asset.Model
		body  int
	}
	shapes, vertices := map[choice]*asset.Model{}, 0
	for i := range b.Props {
		p := &b.Props[i]
		if p.Shape == nil || p.body <= 0 {
			continue
		}
		key := choice{p.Shape, p.body}
		chosen, known := shapes[key]
		if !known && (len(shapes) == maxBodies || vertices > maxPropVertices) {
			b.leaveOut("body choice", "past the limit", "")
			continue
		}
		if !known {
			chosen, _ = library.ModelWithBody(p.Model, p.body) // the library warns
			shapes[key] = chosen
			vertices += vertexCount(cmp.Or(chosen, p.Shape))
		}
		if chosen == nil {
			b.leaveOut("body choice", "that cannot be read", p.Model)
			continue
		}
		p.Shape = chosen
	}
}

func (b *builder) dress(materialReader *sourceMaterialReader, tints *tinter, p *Prop) (materials []int32) {
	for _, part := range p.Shape.Meshes {
		skin, material := p.Skin, int32(undrawn)
		if skin < 0 || int(skin) >= len(part.Materials) {
			skin = 0
		}
		if len(part.Materials) > 0 {
			if l, drawn := materialReader.lookOfMaterial(part.Materials[skin]); drawn {
				l.second, l.scale = picture{}, [2]float32{}
				l.image = tints.apply(l.image, part.Materials[skin], p.Tint)
				material = b.materials.lit(l, byVertex)
			}
		}
		materials = append(materials, material)
	}
	return materials
}

// WithProps returns the mesh with its props as faces of the world, lit by vertex, for a renderer
// to draw. If they have too many vertices it leaves out the most detailed, and tells warn.
func (m *Mesh) WithProps(warn func(message string)) *Mesh {
	props := slices.DeleteFunc(slices.Clone(m.Props), func(p Prop) bool { return len(p.Materials) == 0 })
	if len(props) == 0 {
		return m
	}
	slices.SortStableFunc(props, func(a, b Prop) int { return vertexCount(a.Shape) - vertexCount(b.Shape) })
	vertices := 0
	for i := range props {
		if vertices+vertexCount(props[i].Shape) > maxPropVertices {
			warn(fmt.Sprintf("%s: %d props are not drawn: they pass the limit of %d vertices", m.Level.Name, len(props)-i, maxPropVertices))
			props = props[:i]
			break
		}
		vertices += vertexCount(props[i].Shape)
	}
	whole := *m
	whole.Level, whole.Faces, whole.Indices = extensible(m.Level), slices.Clone(m.Faces), slices.Clip(m.Indices)
	whole.Vertices = slices.Grow(slices.Clip(m.Vertices), vertices)
	whole.Level.Surfaces = append(whole.Level.Surfaces, world.Surface{Next: -1})
	for i := range props {
		for part, material := range props[i].Materials {
			if material != undrawn {
				whole.addPropFace(&props[i], part)
			}
		}
	}
	whole.sortIndices()
	whole.listInLeaves(len(m.Faces))
	return &whole
}

func vertexCount(model *asset.Model) (count int) {
	for i := range model.Meshes {
		count += len(model.Meshes[i].UVs)
	}
	return count
}

func (m *Mesh) addPropFace(p *Prop, index int) {
	part, matrix := &p.Shape.Meshes[index], p.Matrix()
	face := Face{
		Role: OfProp, Material: p.Materials[index], Page: NoPage, Styles: noStyles,
		Vertices: world.Span{First: int32(len(m.Vertices)), Count: int32(len(part.UVs))},
		Indices:  world.Span{First: int32(len(m.Indices)), Count: int32(len(part.Indices))},
	}
	if p.InSkybox {
		face.Role = OfSkybox
	}
	material, rotation := &m.Materials[face.Material], turn(p.Angles)
	for i, uv := range part.UVs {
		light := p.Light(index, i, material)
		m.Vertices = append(m.Vertices, Vertex{
			Position: matrix.Mul4x1(part.Positions[i].Vec4(1)).Vec3(), Normal: rotation.Mul3x1(part.Normals[i]),
			UV: uv, Color: [4]uint8{light[0], light[1], light[2], 0},
		})
	}
	for _, corner := range part.Indices {
		m.Indices = append(m.Indices, uint32(face.Vertices.First)+corner)
	}
	face.Bounds = boundsOf(m.Vertices[face.Vertices.First:])
	m.Faces, m.Level.Faces = append(m.Faces, face), append(m.Level.Faces, world.Face{Surface: int32(len(m.Level.Surfaces) - 1)})
}

// sortIndices brings the triangles back into the order of their models and materials.
func (m *Mesh) sortIndices() {
	var faces []*Face
	for i := range m.Faces {
		if m.Faces[i].Indices.Count > 0 {
			faces = append(faces, &m.Faces[i])
		}
	}
	slices.SortStableFunc(faces, drawOrder)
	sorted := make([]uint32, 0, len(m.Indices))
	for _, face := range faces {
		own := m.Indices[face.Indices.First:][:face.Indices.Count]
		face.Indices.First, sorted = int32(len(sorted)), append(sorted, own...)
	}
	m.Indices = sorted
}

func drawOrder(a, b *Face) int { return int(cmp.Or(a.Model-b.Model, a.Material-b.Material)) }
