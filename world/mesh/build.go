package mesh

import (
	"fmt"
	"slices"
	"sync"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
)

var errTooManyMaterials = fmt.Errorf("the materials pass the limit of %d", maxMaterials)

// Build makes the mesh of a level, with textures from a library. A texture that is
// missing gets a stand-in. The only errors are limits that the level passes.
func Build(level *world.Level, library *asset.Library) (*Mesh, error) {
	b := builder{
		Mesh:      &Mesh{Level: level, Faces: make([]Face, len(level.Faces))},
		level:     level,
		materials: newMaterialTable(level, library),
	}
	err := b.chooseFaces()
	if err == nil {
		err = b.addScenery()
	}
	if err != nil {
		return nil, fmt.Errorf("map %s: %w", level.Name, err)
	}

	// The three jobs write to different fields, and textures usually take longest.
	var jobs sync.WaitGroup
	jobs.Go(func() { b.Materials = b.materials.load() })
	jobs.Go(func() { b.Pages, err = buildAtlas(b.Faces, b.lit(), b.lightOf) })
	b.seams = findSeams(&b)
	jobs.Wait()
	if err != nil {
		return nil, fmt.Errorf("map %s: %w", level.Name, err)
	}

	b.Vertices = make([]Vertex, 0, b.seams.vertices)
	b.Indices = make([]uint32, 0, 3*b.seams.triangles)
	for _, face := range b.drawn {
		b.addFace(face)
	}
	if len(b.added) > 0 {
		b.listInLeaves(len(level.Faces))
	}
	return b.Mesh, nil
}

// MissingTextures returns the sorted names of the textures that got a stand-in.
func (m *Mesh) MissingTextures() []string {
	names := []string{}
	for _, material := range m.Materials {
		for _, texture := range []*asset.Texture{material.Texture, material.Second} {
			if texture != nil && texture.Missing {
				names = append(names, texture.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

type builder struct {
	*Mesh
	level     *world.Level // as it was loaded
	added     []addedFace
	materials *materialTable
	drawn     []int32 // faces, in the order of their triangles
	seams     *seams

	// Reused from face to face.
	shape   world.Shape
	outline []uint32
}

// chooseFaces gives each face its model and material, and lists those that are drawn.
func (b *builder) chooseFaces() error {
	for i := range b.Faces {
		b.Faces[i] = Face{Page: NoPage, Styles: noStyles}
	}
	claimed := make([]bool, len(b.Faces))
	b.drawn = make([]int32, 0, len(b.Faces))
	var keys []uint64 // a material above a face: plain numbers sort several times faster
	for model, info := range b.Level.Models {
		keys = slices.Grow(keys[:0], int(info.Faces.Count))
		for i := info.Faces.First; i < info.Faces.First+info.Faces.Count; i++ {
			if claimed[i] {
				continue
			}
			claimed[i], b.Faces[i].Model = true, int32(model)
			if material := b.materials.forFace(i, int32(model)); material != undrawn {
				b.Faces[i].Material, keys = material, append(keys, uint64(material)<<32|uint64(i))
			}
			if len(b.materials.looks) > maxMaterials {
				return errTooManyMaterials
			}
		}
		slices.Sort(keys)
		for _, key := range keys {
			b.drawn = append(b.drawn, int32(uint32(key)))
		}
	}
	return nil
}

// addScenery adds what a Source level has besides its faces.
func (b *builder) addScenery() error {
	materialReader, isSource := b.materials.materialReader.(*sourceMaterialReader)
	if !isSource {
		return nil
	}
	b.addDecals(materialReader)
	skybox := findSkybox3D(b.level)
	if skybox != nil {
		b.moveSkybox(skybox)
	}
	b.placeProps(materialReader, skybox)
	slices.SortStableFunc(b.drawn, func(i, j int32) int { return drawOrder(&b.Faces[i], &b.Faces[j]) })
	if len(b.materials.looks) > maxMaterials {
		return errTooManyMaterials
	}
	return nil
}

func (b *builder) leaveOut(kind, reason, name string) {
	b.LeftOut = append(b.LeftOut, Omission{kind, reason, name})
}

// lit lists the drawn faces whose materials take a lightmap.
func (b *builder) lit() []int32 {
	return slices.DeleteFunc(slices.Clone(b.drawn), func(face int32) bool {
		return b.materials.looks[b.Faces[face].Material].lighting != byLightmap
	})
}
