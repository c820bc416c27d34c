// Package gltfout writes a scene as glTF 2.0.
package gltfout

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/lightspunctual"

	"github.com/q2vk/q2vk/world/export/internal/files"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// WriteGLB writes one self-contained file.
func WriteGLB(w io.Writer, s *scene.Scene) error {
	d := newDocument(s, "")
	if d.buffer.size > 0 {
		d.Buffers = []*gltf.Buffer{{ByteLength: d.buffer.size}}
	}
	text, err := json.Marshal(&d.Document)
	if err != nil {
		return err
	}
	text = append(text, bytes.Repeat([]byte{' '}, padding(len(text)))...)

	const fileHeader, chunkHeader = 12, 8
	header := func(size int, kind string) []byte {
		return append(binary.LittleEndian.AppendUint32(nil, uint32(size)), kind...)
	}
	chunks, size := [][]byte{header(len(text), "JSON"), text}, fileHeader+chunkHeader+len(text)
	if d.buffer.size > 0 {
		chunks = append(append(chunks, header(d.buffer.size, "BIN\x00")), d.buffer.chunks...)
		size += chunkHeader + d.buffer.size
	}
	if int64(size) > math.MaxUint32 {
		return errors.New("the scene is over GLB's limit of 4 GiB; write .gltf instead")
	}
	return files.WriteChunks(w, slices.Insert(chunks, 0, []byte("glTF\x02\x00\x00\x00"), header(size, "")))
}

// Files returns a .gltf file of the given name, last, and before it STEM.bin and the
// pictures in STEM_textures.
func Files(fileName, stem string, s *scene.Scene) []files.File {
	d := newDocument(s, stem+"_textures/")
	list := d.pictures
	if d.buffer.size > 0 {
		d.Buffers = []*gltf.Buffer{{ByteLength: d.buffer.size, URI: stem + ".bin"}}
		list = append(list, files.Bytes(stem+".bin", d.buffer.chunks...))
	}
	return append(list, files.File{Name: fileName, Write: func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "\t")
		return encoder.Encode(&d.Document)
	}})
}

// document numbers each thing in the order that a walk of the scene meets it.
type document struct {
	gltf.Document
	buffer buffer
	lights lightspunctual.Lights

	meshes     map[*scene.Mesh]int
	geometries map[*scene.Geometry]gltf.Primitive
	materials  map[*scene.Material]int
	textures   map[*scene.Image]int
	tangents   map[*scene.Geometry]int
	animations map[string]*gltf.Animation
	clips      map[playedClip]gltf.AnimationSampler

	pictureFolder string // empty to embed them
	pictureNames  files.Names
	pictures      []files.File
}

func newDocument(s *scene.Scene, pictureFolder string) *document {
	d := &document{
		meshes: map[*scene.Mesh]int{}, geometries: map[*scene.Geometry]gltf.Primitive{},
		materials: map[*scene.Material]int{}, textures: map[*scene.Image]int{},
		tangents: map[*scene.Geometry]int{}, animations: map[string]*gltf.Animation{}, clips: map[playedClip]gltf.AnimationSampler{},
		pictureFolder: pictureFolder, pictureNames: files.Names{},
	}
	d.Asset = gltf.Asset{Version: "2.0", Generator: "q2vk"}
	d.Scene, d.Scenes = new(0), []*gltf.Scene{{Name: s.Name, Nodes: d.nodes(s.Roots)}}
	if extras := maps.Clone(s.Extras); len(extras) > 0 {
		if s.Environment != nil {
			extras["environment_texture"] = strconv.Itoa(d.texture(s.Environment))
		}
		d.Scenes[0].Extras = extras
	}
	if len(d.lights) > 0 {
		d.Extensions = d.extension(lightspunctual.ExtensionName, map[string]lightspunctual.Lights{"lights": d.lights})
	}
	return d
}

func (d *document) extension(name string, value any) gltf.Extensions {
	if !slices.Contains(d.ExtensionsUsed, name) {
		d.ExtensionsUsed = append(d.ExtensionsUsed, name)
	}
	return gltf.Extensions{name: value}
}

func (d *document) nodes(nodes []*scene.Node) (indices []int) {
	for _, n := range nodes {
		indices = append(indices, d.node(n))
	}
	return indices
}

func (d *document) node(n *scene.Node) int {
	out := &gltf.Node{
		Name:        n.Name,
		Translation: [3]float64(widen(n.Translation[:]...)),
		Rotation:    [4]float64(widen(n.Rotation.V[0], n.Rotation.V[1], n.Rotation.V[2], n.Rotation.W)),
		Scale:       [3]float64(widen(n.Scale, n.Scale, n.Scale)),
	}
	index := add(&d.Nodes, out)
	if len(n.Extras) > 0 {
		out.Extras = n.Extras
	}
	if n.Mesh != nil {
		out.Mesh = new(d.mesh(n.Mesh))
		for _, clip := range n.Mesh.Clips {
			d.play(n.ClipPrefix+clip.Name, index, playedClip{clip, len(n.Mesh.Poses)})
		}
	}
	for i := range n.Motions {
		d.move(index, &n.Motions[i])
	}
	if c := n.Camera; c != nil {
		lens := &gltf.Perspective{Yfov: float64(c.VerticalFOV), Znear: float64(c.Near)}
		out.Camera = new(add(&d.Cameras, &gltf.Camera{Name: n.Name, Perspective: lens}))
	}
	if n.Light != nil {
		out.Extensions = d.extension(lightspunctual.ExtensionName, map[string]int{"light": d.light(n.Name, n.Light)})
	}
	out.Children = d.nodes(n.Children)
	return index
}

func (d *document) light(name string, l *scene.Light) int {
	out := &lightspunctual.Light{
		Name: name, Type: string(l.Kind),
		Color: (*[3]float64)(widen(l.Color[:]...)), Intensity: new(float64(l.Intensity)),
	}
	if l.Range > 0 {
		out.Range = new(float64(l.Range))
	}
	if l.Kind == scene.Spot {
		out.Spot = &lightspunctual.Spot{InnerConeAngle: float64(l.InnerCone), OuterConeAngle: new(float64(l.Cone))}
	}
	d.lights = append(d.lights, out)
	return len(d.lights) - 1
}

func add[T any](list *[]*T, item *T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

func widen(values ...float32) []float64 {
	wide := make([]float64, len(values))
	for i, v := range values {
		wide[i] = float64(v)
	}
	return wide
}
