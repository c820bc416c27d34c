package asset

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/asset/internal/archive"
	"github.com/q2vk/q2vk/asset/internal/md2"
	"github.com/q2vk/q2vk/asset/internal/md3"
	"github.com/q2vk/q2vk/asset/internal/mdl"
	"github.com/q2vk/q2vk/asset/internal/shape"
	"github.com/q2vk/q2vk/asset/internal/sp2"
	"github.com/q2vk/q2vk/asset/internal/studio"
)

// Model loads an MD2, MD3, MDL or SP2 file with its skins, and warns once if it cannot.
// A skin that is missing becomes a stand-in.
func (l *Library) Model(name string) (*Model, error) {
	return l.models.get(name, func(key string) (*Model, error) {
		return l.ModelWithBody(key, 0)
	})
}

// ModelWithBody is like [Library.Model], with the choices among a Source model's body parts
// that an entity's "body" key makes. The model is not kept.
func (l *Library) ModelWithBody(name string, body int) (model *Model, err error) {
	key, _ := archive.Key(name)
	data, err := l.files.ReadFile(key)
	if err == nil {
		model, err = l.decodeModel(key, data, body)
	}
	l.warnFailure("model", key, err)
	return model, err
}

func (l *Library) warnFailure(kind, key string, err error) {
	if errors.Is(err, fs.ErrNotExist) {
		l.Warn("missing " + kind + " " + key)
	} else if err != nil {
		l.Warn(err.Error())
	}
}

// DecodeModel decodes a model as though it were the library's file of that name,
// which is where its skins are looked for. The model is not kept.
func (l *Library) DecodeModel(name string, data []byte) (*Model, error) {
	return l.decodeModel(name, data, 0)
}

func (l *Library) decodeModel(name string, data []byte, body int) (*Model, error) {
	key, _ := archive.Key(name)
	var model *Model
	var err error
	switch magic := data[:min(4, len(data))]; string(magic) {
	case md2.Magic:
		model, err = l.meshModel(key, data, md2.Decode)
		if err == nil && l.options.Packed {
			model.pack(data)
		}
	case md3.Magic:
		model, err = l.meshModel(key, data, md3.Decode)
	case mdl.Magic:
		model, err = l.meshModel(key, data, l.decodeQuake)
	case studio.Magic:
		model, err = l.meshModel(key, data, l.studioDecoder(key, body))
	case sp2.Magic:
		model, err = l.spriteModel(key, data)
	default:
		err = fmt.Errorf("it starts with %q, not as an MD2, MD3, MDL or SP2 model: %w", magic, errors.ErrUnsupported)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return model, nil
}

func (l *Library) spriteModel(key string, data []byte) (*Model, error) {
	frames, err := sp2.Decode(data)
	if err != nil {
		return nil, err
	}
	model := &Model{Name: key}
	for _, f := range frames {
		model.Sprite = append(model.Sprite, SpriteFrame{Texture: l.skin(key, f.Picture), Size: f.Size, Origin: f.Origin})
	}
	return model, nil
}

func (l *Library) meshModel(key string, data []byte, decode func([]byte) (*shape.Model, error)) (*Model, error) {
	decoded, err := decode(data)
	if err != nil {
		return nil, err
	}
	if decoded.Warning != "" {
		l.Warn(key + ": " + decoded.Warning)
	}
	var skinFiles []md3.Skin
	if bytes.HasPrefix(data, []byte(md3.Magic)) {
		skinFiles = l.skinFiles(key)
	}
	model := &Model{Name: key, Frames: make([]Frame, len(decoded.Frames))}
	for _, tag := range decoded.Tags {
		model.Tags = append(model.Tags, Tag(tag))
	}
	carried := map[*image.NRGBA]*Texture{}
	for _, m := range decoded.Meshes {
		if len(m.Indices) == 0 {
			continue
		}
		m.MendNormals()
		mesh := Mesh{Name: m.Name, Indices: m.Indices, UVs: m.UVs, Positions: m.Positions, Normals: m.Normals}
		switch {
		case len(m.Pictures) > 0:
			mesh.Skins = ownSkins(key, m.Pictures, carried)
		case len(m.Skins) > 0 && bytes.HasPrefix(data, []byte(studio.Magic)):
			mesh.Materials, mesh.Skins = l.sourceSkins(m.Skins, decoded.Folders)
		default:
			mesh.Skins = l.skins(key, m, skinFiles)
		}
		model.Meshes = append(model.Meshes, mesh)
	}
	for i, name := range decoded.Frames {
		model.Frames[i] = boundFrame(model.Meshes, i)
		model.Frames[i].Name = name
	}
	return model, nil
}

func boundFrame(meshes []Mesh, frame int) (f Frame) {
	for i, m := range meshes {
		pose := m.Positions[frame*len(m.UVs):][:len(m.UVs)]
		if i == 0 {
			f.Mins, f.Maxs = pose[0], pose[0]
		}
		for j := range pose {
			for axis, v := range &pose[j] {
				if v < f.Mins[axis] {
					f.Mins[axis] = v
				} else if v > f.Maxs[axis] {
					f.Maxs[axis] = v
				}
			}
		}
	}
	return f
}

// skinFiles reads "lower_default.skin" and then the other skin files of "lower.md3".
func (l *Library) skinFiles(model string) []md3.Skin {
	folder, stem := path.Dir(model), stemOf(path.Base(model))
	if n := len(stem); n > 2 && (stem[n-2:] == "_1" || stem[n-2:] == "_2") {
		stem = stem[:n-2] // a lower level of detail wears the same skins
	}
	entries, _ := l.files.ReadDir(folder) // no folder is no skin files
	var skins []md3.Skin
	for _, e := range entries {
		name := e.Name()
		ours := name == stem+".skin" || strings.HasPrefix(name, stem+"_") || strings.HasPrefix(name, path.Base(model)+"_")
		if !ours || path.Ext(name) != ".skin" || len(skins) == shape.MaxSkins {
			continue
		}
		text, err := l.files.ReadFile(path.Join(folder, name))
		if err != nil {
			l.Warn(err.Error())
			continue
		}
		at := len(skins)
		if name == stem+"_default.skin" {
			at = 0
		}
		skins = slices.Insert(skins, at, md3.ParseSkin(string(text)))
	}
	return skins
}

func (l *Library) skins(model string, mesh shape.Mesh, files []md3.Skin) []*Texture {
	names := mesh.Skins
	if len(names) == 0 {
		names = []string{""}
	}
	if len(files) > 0 {
		own := names[0]
		names = make([]string, len(files))
		for i, file := range files {
			if picture, ok := file.Picture(mesh.Name); ok {
				names[i] = picture
			} else {
				names[i] = own
			}
		}
	}
	textures := make([]*Texture, len(names))
	for i, name := range names {
		textures[i] = l.skin(model, name)
	}
	return textures
}

// skin finds a picture that a model names. Tools record whatever path the artist
// had open, so it is tried from the game directory, from the model's folder, and
// then with ever fewer of its leading folders.
func (l *Library) skin(model, name string) *Texture {
	folder := path.Dir(model)
	name = strings.TrimSpace(strings.ReplaceAll(name, `\`, "/"))
	var tries []string
	if name == "" {
		tries = []string{stemOf(model), path.Join(folder, "skin")}
	} else {
		tries = []string{name, path.Join(folder, name)}
		for _, rest, _ := strings.Cut(name, "/"); strings.Contains(rest, "/"); _, rest, _ = strings.Cut(rest, "/") {
			tries = append(tries, rest)
		}
		// A leading dot is UFO: Alien Invasion's way to say "beside the model".
		base := strings.TrimPrefix(name[strings.LastIndexAny(name, "/:")+1:], ".")
		tries = append(tries, path.Join(folder, base), path.Join(folder, stemOf(base)))
	}
	for _, try := range tries {
		if _, err := l.FindTexture(try); !errors.Is(err, fs.ErrNotExist) {
			return l.Texture(try)
		}
	}
	if name == "" {
		return l.missingTexture(stemOf(model)) // players' skins are chosen by the entity
	}
	return l.Texture(name)
}

func stemOf(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
