//go:build linux && cgo

package mutation

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
)

// A kind is a sort of input, and how often it is drawn.
type kind struct {
	name       string
	weight     int
	extensions []string
	harms      []harm
	// derive makes the input from a real file, for kinds that the data lacks.
	derive func(*mutant) error
	use    func(*rig, *mutant) error
}

var kinds = []kind{
	{"map", 30, []string{".bsp"}, binaryHarms, nil, (*rig).useMap},
	{"entity file", 3, []string{".bsp"}, textHarms, extractEntities, (*rig).useEntityFile},
	{"material", 2, []string{".vmt"}, textHarms, nil, (*rig).useMaterial},
	{"WAL", 5, []string{".wal"}, binaryHarms, nil, (*rig).usePicture},
	{"PCX", 7, []string{".pcx"}, binaryHarms, nil, (*rig).usePicture},
	{"PNG", 2, []string{".png"}, binaryHarms, nil, (*rig).usePicture},
	{"VTF", 6, []string{".vtf"}, binaryHarms, nil, (*rig).usePicture},
	{"other picture", 4, []string{".tga", ".jpg", ".bmp"}, binaryHarms, nil, (*rig).usePicture},
	{"model", 12, []string{".md2"}, binaryHarms, nil, (*rig).useModel},
	{"sprite", 2, []string{".sp2"}, binaryHarms, nil, (*rig).useModel},
	{"sound", 10, []string{".wav"}, binaryHarms, nil, (*rig).useSound},
	{"demo", 6, []string{".dm2"}, binaryHarms, nil, (*rig).useDemo},
	{"archive", 8, []string{".wal", ".wav", ".md2"}, binaryHarms, pack, (*rig).useArchive},
	{"config", 3, []string{".cfg"}, textHarms, nil, (*rig).useConfig},
}

// corpus is the data folder's files by kind.
type corpus struct {
	root  string
	files map[string][]string
	urn   []*kind // each kind as often as its weight
}

func openCorpus(root string) (*corpus, error) {
	c := &corpus{root: root, files: map[string][]string{}}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		for _, k := range kinds {
			if slices.Contains(k.extensions, strings.ToLower(path.Ext(name))) {
				c.files[k.name] = append(c.files[k.name], name)
			}
		}
		return err
	})
	for i, k := range kinds {
		if len(c.files[k.name]) > 0 {
			c.urn = append(c.urn, slices.Repeat([]*kind{&kinds[i]}, k.weight)...)
		}
	}
	if err == nil && len(c.urn) == 0 {
		err = fmt.Errorf("%s holds no game files", root)
	}
	return c, err
}

// A mutant is a damaged file. It follows from its number and the data alone.
type mutant struct {
	number  int
	kind    *kind
	random  *rand.Rand
	gameDir string // in the corpus: where the files that go with it are
	name    string // within gameDir
	data    []byte
	intact  []byte // the real file
	how     string
}

func (m *mutant) String() string {
	return fmt.Sprintf("%s (%s)", path.Join(m.gameDir, m.name), m.how)
}

func (c *corpus) mutant(number int) (m *mutant, err error) {
	// The stride is prime, so that even a short run of numbers meets most kinds.
	const stride = 37
	m = &mutant{number: number, kind: c.urn[number*stride%len(c.urn)], random: rand.New(rand.NewPCG(uint64(number), 0))}
	file := pick(m.random, c.files[m.kind.name])
	m.gameDir, m.name, _ = strings.Cut(file, "/")
	if name, ok := strings.CutPrefix(m.name, "baseq2/"); ok {
		m.gameDir, m.name = m.gameDir+"/baseq2", name
	}
	m.intact, err = os.ReadFile(path.Join(c.root, file))
	if err != nil {
		return nil, err
	}
	m.data = m.intact
	if m.kind.derive != nil {
		err = m.kind.derive(m)
	}
	m.data, m.how = damage(m.random, m.data, m.kind.harms)
	return m, err
}

// extractEntities takes the text from a map of any family that does not compress it.
func extractEntities(m *mutant) error {
	anchor := max(bytes.Index(m.data, []byte(`"worldspawn"`)), 0)
	text, _, _ := bytes.Cut(m.data[max(bytes.LastIndexByte(m.data[:anchor], '{'), 0):], []byte{0})
	m.name, m.data = strings.TrimSuffix(m.name, ".bsp")+".ent", text
	return nil
}

// pack puts the file into an archive, under its own name and another.
func pack(m *mutant) (err error) {
	names := []string{m.name, "more/" + path.Base(m.name)}
	m.name = pick(m.random, []string{"pak0.pak", "pak0.pk3", "pak01_dir.vpk"})
	switch path.Ext(m.name) {
	case ".pak":
		m.data = pakOf(names, m.data)
	case ".vpk":
		m.data = vpkOf(names, m.data)
	default:
		m.data, err = zipOf(names, m.data)
	}
	return err
}

func words(values ...int) (data []byte) {
	for _, value := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(value))
	}
	return data
}

func pakOf(names []string, content []byte) []byte {
	const headerSize, nameSize = 12, 56
	var directory []byte
	for _, name := range names {
		directory = slices.Concat(directory, []byte(name + strings.Repeat("\x00", nameSize))[:nameSize], words(headerSize, len(content)))
	}
	return slices.Concat([]byte("PACK"), words(headerSize+len(content), len(directory)), content, directory)
}

func vpkOf(names []string, content []byte) []byte {
	const magic, inThisFile = 0x55aa1234, 0x7fff << 16
	var tree []byte
	for _, name := range names {
		stem, extension, _ := strings.Cut(path.Base(name), ".")
		tree = fmt.Appendf(tree, "%s\x00%s\x00%s\x00%s\xff\xff\x00\x00",
			extension, path.Dir(name), stem, words(int(crc32.ChecksumIEEE(content)), inThisFile, 0, len(content)))
	}
	return slices.Concat(words(magic, 1, len(tree)+1), tree, []byte{0}, content)
}

func zipOf(names []string, content []byte) ([]byte, error) {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i, name := range names {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: []uint16{zip.Deflate, zip.Store}[i%2]})
		if err == nil {
			_, err = entry.Write(content)
		}
		if err != nil {
			return nil, errors.Join(err, archive.Close())
		}
	}
	err := archive.Close()
	return file.Bytes(), err
}
