// Package objout writes a scene's meshes as Wavefront OBJ, each moved into place,
// with an MTL file and PNG pictures.
package objout

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/export/internal/files"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// Files returns an .obj file of the given name, last, and before it STEM.mtl and the
// pictures in STEM_textures.
func Files(fileName, stem string, roots []*scene.Node) []files.File {
	m := &materials{
		folder: stem + "_textures/",
		names:  map[*scene.Material]string{}, paths: map[*scene.Image]string{},
		usedNames: files.Names{}, usedPaths: files.Names{},
	}
	for node := range scene.Walk(roots) {
		if node.Mesh != nil {
			for _, p := range node.Mesh.Primitives {
				m.add(p.Material)
			}
		}
	}
	return append(m.pictures, files.Bytes(stem+".mtl", m.text), files.File{Name: fileName, Write: func(w io.Writer) error {
		return writeMeshes(w, stem+".mtl", roots, m.names)
	}})
}

// materials gathers the MTL file.
type materials struct {
	text                 []byte
	folder               string
	pictures             []files.File
	names                map[*scene.Material]string
	paths                map[*scene.Image]string
	usedNames, usedPaths files.Names
}

func (m *materials) add(material *scene.Material) {
	if m.names[material] != "" {
		return
	}
	name := m.usedNames.Unique(files.Plain(material.Name))
	m.names[material] = name
	illumination := 1 // diffuse
	if material.Unlit {
		illumination = 0
	}
	m.text = fmt.Appendf(m.text, "\nnewmtl %s\nillum %d\nKs 0 0 0\n", name, illumination)
	m.text = line(m.text, "Kd", material.Color[:3]...)
	m.text = line(m.text, "d", material.Color[3])
	if material.Texture == nil {
		return
	}
	path := m.picture(material.Texture)
	m.text = fmt.Appendf(m.text, "map_Kd %s\n", path)
	if material.Cover != scene.Opaque && hasAlpha(material.Texture.PNG) {
		m.text = fmt.Appendf(m.text, "map_d %s\n", path)
	}
	if material.Normal != nil {
		m.text = fmt.Appendf(m.text, "map_Bump %s\n", m.picture(material.Normal))
	}
	if material.Glow > 0 {
		m.text = line(m.text, "Ke", material.Glow, material.Glow, material.Glow)
		m.text = fmt.Appendf(m.text, "map_Ke %s\n", m.picture(cmp.Or(material.GlowTexture, material.Texture)))
	}
}

func hasAlpha(png []byte) bool {
	const colorType, withAlpha = 25, 4
	return png[colorType]&withAlpha != 0
}

func (m *materials) picture(img *scene.Image) string {
	if m.paths[img] == "" {
		m.paths[img] = m.folder + m.usedPaths.Unique(files.Plain(img.Name)) + ".png"
		m.pictures = append(m.pictures, files.Bytes(m.paths[img], img.PNG))
	}
	return m.paths[img]
}

func writeMeshes(w io.Writer, library string, roots []*scene.Node, materials map[*scene.Material]string) error {
	if _, err := fmt.Fprintf(w, "# Made by q2vk. Y is up.\nmtllib %s\n", library); err != nil {
		return err
	}
	var e encoder
	objects := files.Names{}
	for node, transform := range scene.Walk(roots) {
		if node.Mesh == nil {
			continue
		}
		e.text = fmt.Appendf(e.text, "o %s\n", objects.Unique(files.Plain(node.Name)))
		e.positions.forget() // objects share no vertices
		e.uvs.forget()
		e.normals.forget()
		for _, p := range node.Mesh.Primitives {
			e.primitive(p.Geometry, materials[p.Material], transform)
			if _, err := w.Write(e.text); err != nil {
				return err
			}
			e.text = e.text[:0]
		}
	}
	return nil
}

// encoder numbers positions, UVs and normals apart, as OBJ does, so that faces
// stay joined across seams and materials.
type encoder struct {
	text      []byte
	positions numbering[[6]float32]
	uvs       numbering[mgl32.Vec2]
	normals   numbering[mgl32.Vec3]
}

type numbering[T comparable] struct {
	known map[T]int
	last  int
}

func (n *numbering[T]) forget() { n.known = map[T]int{} }

func (n *numbering[T]) of(value T) (number int, isNew bool) {
	if number, ok := n.known[value]; ok {
		return number, false
	}
	n.last++
	n.known[value] = n.last
	return n.last, true
}

func (e *encoder) primitive(g *scene.Geometry, material string, transform mgl32.Mat4) {
	corners := make([][3]int, len(g.Positions))
	for i := range corners {
		corners[i] = e.vertex(g, i, transform)
	}
	e.text = fmt.Appendf(e.text, "usemtl %s\n", material)
	polygons := slices.Chunk(g.Indices, 3)
	if g.Polygons != nil {
		polygons = slices.Values(g.Polygons)
	}
	for polygon := range polygons {
		e.text = append(e.text, 'f')
		for _, index := range polygon {
			for i, number := range corners[index] {
				e.text = append(e.text, " //"[i])
				if number > 0 {
					e.text = strconv.AppendInt(e.text, int64(number), 10)
				}
			}
		}
		e.text = append(e.text, '\n')
	}
}

// vertex returns the numbers of a vertex's position, UV (or 0) and normal.
func (e *encoder) vertex(g *scene.Geometry, i int, transform mgl32.Mat4) (numbers [3]int) {
	var isNew bool
	p := mgl32.TransformCoordinate(g.Positions[i], transform)
	position, length := [6]float32{p[0], p[1], p[2]}, 3
	if g.Colors != nil { // a common extension, in display colours
		for c, linear := range g.Colors[i][:3] {
			position[3+c] = scene.Display(float32(linear) / math.MaxUint16)
		}
		length = 6
	}
	numbers[0], isNew = e.positions.of(position)
	if isNew {
		e.text = line(e.text, "v", position[:length]...)
	}
	if g.UVs != nil {
		numbers[1], isNew = e.uvs.of(g.UVs[i])
		if isNew {
			e.text = line(e.text, "vt", g.UVs[i][0], 1-g.UVs[i][1])
		}
	}
	normal := mgl32.TransformNormal(g.Normals[i], transform).Normalize()
	numbers[2], isNew = e.normals.of(normal)
	if isNew {
		e.text = line(e.text, "vn", normal[:]...)
	}
	return numbers
}

func line(text []byte, keyword string, values ...float32) []byte {
	text = append(text, keyword...)
	for _, v := range values {
		text = strconv.AppendFloat(append(text, ' '), float64(v), 'f', -1, 32)
	}
	return append(text, '\n')
}
