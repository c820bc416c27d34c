// Package studio reads the models of the Source engine: an MDL file with the skeleton and
// materials, a VVD file with the vertices, and a VTX file with the triangles.
package studio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/shape"
)

// Magic starts the MDL file.
const Magic = "IDST"

const (
	oldestVersion, newestVersion = 44, 49

	headerSize   = 240
	textureSize  = 64
	bodyPartSize = 16
	bodySize     = 148
	meshSize     = 116
	maxNameSize  = 260
	maxTextures  = 1024
	maxFolders   = 64
)

// Beside reads the file whose name is the model's with another ending, such as ".vvd".
type Beside func(ending string) ([]byte, error)

// part is a record and the rest of its file, since most offsets count from the record.
type part []byte

// records returns those whose count and offset are fields of p.
func (p part) records(what string, countAt, offsetAt, size, most int) ([]part, error) {
	count, offset := field.Int32(p, countAt), field.Int32(p, offsetAt)
	_, err := field.Table(p, what, offset, count, size)
	if err := cmp.Or(shape.CheckCount(what, count, 0, most), err); err != nil {
		return nil, err
	}
	records := make([]part, count)
	for i := range records {
		records[i] = p[offset+i*size:]
	}
	return records, nil
}

// name returns the text at an offset, or "" if that lies outside the file.
func (p part) name(offset int) string {
	if offset < 0 || offset >= len(p) {
		return ""
	}
	return field.Name(p[offset:min(offset+maxNameSize, len(p))])
}

type decoder struct {
	mdl, vvd, vtx part
	body          int
	model         shape.Model

	textures []string
	families [][]byte // for each skin, a texture's number for each slot
	vertices []byte
	pose     []mgl32.Mat4 // nil where the vertices are as the game shows them
	corners  int          // vertices and indices read, since meshes may share their bytes
}

// Decode returns the choice of each body part that a body number makes, in full detail, posed as
// the first sequence starts. The meshes' skins name materials, to be looked for in the model's Folders.
// Their vertices are in the order in which a map's compiler lists their light.
func Decode(data []byte, beside Beside, body int) (*shape.Model, error) {
	if len(data) < headerSize {
		return nil, errors.New("it is too short for a Source model's header")
	}
	if version := field.Int32(data, 4); version < oldestVersion || version > newestVersion {
		return nil, fmt.Errorf("MDL version %d (10, and %d to %d, are read): %w", version, oldestVersion, newestVersion, errors.ErrUnsupported)
	}
	d := &decoder{mdl: data, body: body, model: shape.Model{Frames: []string{"rest"}}}
	if err := d.readCompanions(beside); err != nil {
		return nil, err
	}
	for _, step := range []func() error{d.readSkins, d.readVertices, d.readPose, d.readBodyParts, d.model.Check} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return &d.model, nil
}

func (d *decoder) readCompanions(beside Beside) (err error) {
	d.vvd, err = beside(".vvd")
	if err != nil {
		return err
	}
	for _, ending := range []string{".dx90.vtx", ".vtx", ".dx80.vtx", ".sw.vtx"} {
		var failure error
		d.vtx, failure = beside(ending)
		if failure == nil {
			return d.checkCompanions()
		}
		err = cmp.Or(err, failure)
	}
	return err
}

func (d *decoder) checkCompanions() error {
	const vvdHeaderSize, vtxHeaderSize, vtxVersion = 64, 36, 7
	switch checksum := field.Int32(d.mdl, 8); {
	case len(d.vvd) < vvdHeaderSize || string(d.vvd[:4]) != "IDSV":
		return errors.New("its VVD file is cut short or corrupt")
	case len(d.vtx) < vtxHeaderSize || field.Int32(d.vtx, 0) != vtxVersion:
		return errors.New("its VTX file is cut short or corrupt")
	case field.Int32(d.vvd, 8) != checksum || field.Int32(d.vtx, 16) != checksum:
		return errors.New("its VVD or VTX file was compiled with another MDL file")
	}
	return nil
}

func (d *decoder) readSkins() error {
	slots, skins := field.Int32(d.mdl, 220), field.Int32(d.mdl, 224)
	textures, texturesErr := d.mdl.records("textures", 204, 208, textureSize, maxTextures)
	folders, foldersErr := d.mdl.records("folders of textures", 212, 216, 4, maxFolders)
	if err := cmp.Or(texturesErr, foldersErr); err != nil || slots == 0 {
		return err
	}
	families, err := field.Table(d.mdl, "skins", field.Int32(d.mdl, 228), skins, 2*slots)
	if err := cmp.Or(err, shape.CheckCount("skins", skins, 1, shape.MaxSkins)); err != nil {
		return err
	}
	d.families = slices.Collect(slices.Chunk(families, 2*slots))
	for _, texture := range textures {
		d.textures = append(d.textures, texture.name(field.Int32(texture, 0)))
	}
	for _, folder := range folders {
		d.model.Folders = append(d.model.Folders, d.mdl.name(field.Int32(folder, 0)))
	}
	return nil
}

// readBodyParts walks the MDL and VTX files in step.
func (d *decoder) readBodyParts() error {
	const vtxBodyPartSize, vtxBodySize = 8, 8
	parts, partsErr := d.mdl.records("body parts", 232, 236, bodyPartSize, shape.MaxMeshes)
	vtxParts, vtxErr := d.vtx.records("body parts", 28, 32, vtxBodyPartSize, shape.MaxMeshes)
	if err := cmp.Or(partsErr, vtxErr); err != nil {
		return err
	}
	for i := range min(len(parts), len(vtxParts)) {
		bodies, bodiesErr := parts[i].records("bodies", 4, 12, bodySize, shape.MaxMeshes)
		vtxBodies, vtxErr := vtxParts[i].records("bodies", 0, 4, vtxBodySize, shape.MaxMeshes)
		err := cmp.Or(bodiesErr, vtxErr)
		if choices := min(len(bodies), len(vtxBodies)); choices > 0 {
			// Each part is a digit of the body number, and holds that digit's place value.
			choice := max(d.body, 0) / max(field.Int32(parts[i], 8), 1) % choices
			err = d.readBody(bodies[choice], vtxBodies[choice])
		}
		if err != nil {
			return fmt.Errorf("body part %d: %w", i, err)
		}
	}
	return nil
}

func (d *decoder) readBody(body, vtxBody part) error {
	const levelSize, maxLevels, vtxMeshSize = 12, 8, 9
	meshes, meshesErr := body.records("meshes", 72, 76, meshSize, shape.MaxMeshes-len(d.model.Meshes))
	levels, levelsErr := vtxBody.records("levels of detail", 0, 4, levelSize, maxLevels)
	if err := cmp.Or(meshesErr, levelsErr); err != nil || len(levels) == 0 {
		return err
	}
	vtxMeshes, err := levels[0].records("meshes", 0, 4, vtxMeshSize, shape.MaxMeshes)
	if err != nil {
		return err
	}
	for i := range min(len(meshes), len(vtxMeshes)) {
		first := field.Int32(body, 84)/vertexSize + field.Int32(meshes[i], 12)
		mesh, err := d.readMesh(vtxMeshes[i], first)
		if err == nil {
			mesh.Skins, err = d.skinsOf(field.Int32(meshes[i], 0))
		}
		if err != nil {
			return fmt.Errorf("mesh %d: %w", i, err)
		}
		mesh.Name = field.Name(body[:64])
		d.model.Meshes = append(d.model.Meshes, mesh)
	}
	return nil
}

func (d *decoder) skinsOf(slot int) (skins []string, err error) {
	for _, family := range d.families {
		if slot < 0 || slot >= len(family)/2 || field.Uint16(family, 2*slot) >= len(d.textures) {
			return nil, fmt.Errorf("it wears skin %d, which has no material", slot)
		}
		skins = append(skins, d.textures[field.Uint16(family, 2*slot)])
	}
	return skins, nil
}
