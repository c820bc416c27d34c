package emitters

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/q2vk/q2vk/internal/base/atomicfile"
	"github.com/q2vk/q2vk/world/mesh"
)

const (
	// cacheVersion must rise with any change to what is computed or stored.
	cacheVersion   = 1
	cacheExtension = ".lights"
	maxCacheBytes  = 256 << 20
)

var errDamaged = errors.New("damaged cache")

// bytesOf returns the memory of values that hold no pointer. A cache is only read on the
// kind of machine that wrote it, because its name is a checksum of such bytes too.
func bytesOf[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}

// cachePath names a file by all that its content depends on.
func cachePath(folder string, m *mesh.Mesh, colors []vec) string {
	level, sum := m.Level, sha256.New()
	add := func(parts ...[]byte) {
		for _, part := range parts {
			sum.Write(binary.LittleEndian.AppendUint32(nil, uint32(len(part))))
			sum.Write(part)
		}
	}
	text := fmt.Appendln(nil, cacheVersion, level.Family, level.Clusters)
	for _, entity := range level.Entities {
		for _, pair := range entity {
			text = append(append(append(append(text, pair.Key...), 0), pair.Value...), 0)
		}
		text = append(text, '\n')
	}
	for _, surface := range level.Surfaces {
		text = fmt.Appendln(text, surface.Texture, surface.Flags, surface.Value)
	}
	var numbers []int32
	for _, material := range m.Materials {
		numbers = append(numbers, int32(material.Blend), int32(material.Flags))
	}
	for _, f := range m.Faces {
		numbers = append(numbers, f.Indices.First, f.Indices.Count, f.Model, f.Material, f.Page, int32(binary.LittleEndian.Uint32(f.Styles[:])),
			int32(f.Light.Min.X), int32(f.Light.Min.Y), int32(f.Light.Max.X), int32(f.Light.Max.Y))
	}
	add(text, bytesOf(numbers), bytesOf(colors), bytesOf(m.Vertices), bytesOf(m.Indices))
	add(bytesOf(level.Faces), bytesOf(level.Planes), bytesOf(level.Nodes), bytesOf(level.Leaves), bytesOf(level.Models))
	add(level.Embedded(worldLightLumps[0]), level.Embedded(worldLightLumps[1]))
	for cluster := range int32(level.Clusters) {
		add(level.PVS(cluster))
	}
	for _, page := range m.Pages {
		for _, layer := range page.Layers {
			if layer != nil {
				add(layer.Pix)
			}
		}
	}
	return filepath.Join(folder, fmt.Sprintf("%x%s", sum.Sum(nil)[:16], cacheExtension))
}

// archive writes or reads a file of sections, each a count and so many values.
type archive struct {
	data    []byte
	reading bool
	short   bool
}

func section[T any](a *archive, values *[]T) {
	if !a.reading {
		a.data = append(binary.LittleEndian.AppendUint32(a.data, uint32(len(*values))), bytesOf(*values)...)
		return
	}
	var one T
	if len(a.data) < 4 || uint64(binary.LittleEndian.Uint32(a.data))*uint64(unsafe.Sizeof(one)) > uint64(len(a.data)-4) {
		a.short = true
		return
	}
	*values = nil
	if count := binary.LittleEndian.Uint32(a.data); count > 0 {
		*values = make([]T, count)
	}
	a.data = a.data[4+copy(bytesOf(*values), a.data[4:]):]
}

func single[T any](a *archive, value *T) {
	values := []T{*value}
	section(a, &values)
	if len(values) != 1 {
		a.short = true
	} else if a.reading {
		*value = values[0]
	}
}

func lines(a *archive, values *[]string) {
	text := []byte(strings.Join(*values, "\n"))
	section(a, &text)
	if a.reading && len(text) > 0 {
		*values = strings.Split(string(text), "\n")
	}
}

// transfer lists the sections, for both directions.
func (l *Lighting) transfer(a *archive) {
	single(a, &l.Ceiling)
	single(a, &l.Explained)
	single(a, &l.grid.lattice)
	section(a, &l.Emitters)
	section(a, &l.Lamps)
	section(a, &l.Reflectivity)
	section(a, &l.grid.numbers)
	section(a, &l.grid.probes)
	for _, list := range []*lists{&l.faces, &l.grid.cells} {
		section(a, &list.starts)
		section(a, &list.items)
	}
	for _, picture := range slices.Concat(l.Residual, l.Directions) {
		section(a, &picture.Pix)
	}
	lines(a, &l.Warnings)
}

func (l *Lighting) encode() []byte {
	var a archive
	l.transfer(&a)
	return a.data
}

func decode(data []byte, m *mesh.Mesh) (*Lighting, error) {
	l := new(Lighting)
	for _, page := range m.Pages {
		like := page.Layers[0]
		l.Residual = append(l.Residual, &image.RGBA{Rect: like.Rect, Stride: like.Stride})
		l.Directions = append(l.Directions, &image.RGBA{Rect: like.Rect, Stride: like.Stride})
	}
	a := archive{data: data, reading: true}
	l.transfer(&a)
	if a.short || len(a.data) > 0 || !l.suits(m) {
		return nil, errDamaged
	}
	return l, nil
}

// suits checks every size and index.
func (l *Lighting) suits(m *mesh.Mesh) bool {
	g, points := &l.grid, 1
	for _, size := range g.size {
		if size < 3 || size%2 == 0 || int(size) > len(g.numbers)/points {
			return false
		}
		points *= int(size)
	}
	coarse := g.coarse()
	return points == len(g.numbers) && len(l.Reflectivity) == len(m.Materials) &&
		l.faces.suits(len(m.Faces), len(l.Emitters)) && g.cells.suits(coarse.count(), len(l.Emitters)) &&
		!slices.ContainsFunc(slices.Concat(l.Emitters, l.Lamps), func(e Emitter) bool { return !e.valid() }) &&
		!slices.ContainsFunc(g.numbers, func(n int32) bool { return int(n) >= len(g.probes) }) &&
		!slices.ContainsFunc(g.probes, func(p probe) bool { return !p.suits(len(l.Lamps)) }) &&
		!slices.ContainsFunc(slices.Concat(l.Residual, l.Directions), func(p *image.RGBA) bool { return len(p.Pix) != p.Stride*p.Rect.Dy() })
}

func (l *lists) suits(count, emitters int) bool {
	return len(l.starts) == count+1 && l.starts[0] == 0 && slices.IsSorted(l.starts) && int(l.starts[count]) == len(l.items) &&
		!slices.ContainsFunc(l.items, func(c Candidate) bool { return uint(c.Emitter) >= uint(emitters) })
}

func (p *probe) suits(lamps int) bool {
	return !slices.ContainsFunc(p.lamps[:], func(c Candidate) bool { return c.Weight > 0 && uint(c.Emitter) >= uint(lamps) })
}

func readCache(path string, m *mesh.Mesh) (*Lighting, error) {
	data, err := readChecked(path)
	if err != nil {
		return nil, err
	}
	return decode(data, m)
}

func writeCache(path string, l *Lighting) error { return writeChecked(path, l.encode()) }

// readChecked reads a file, which ends with a checksum of the rest.
func readChecked(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errDamaged
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // at worst it is dropped early
	return data[:end], nil
}

func writeChecked(path string, data []byte) error {
	if err := atomicfile.WriteBytes(path, binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))); err != nil {
		return err
	}
	return trimCache(filepath.Dir(path), maxCacheBytes)
}

// trimCache removes the files that were used longest ago, but never the newest.
func trimCache(folder string, limit int64) error {
	atomicfile.Sweep(folder, ".")
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == cacheExtension {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, file := range files {
		limit -= file.Size()
		if i > 0 && limit < 0 {
			_ = os.Remove(filepath.Join(folder, file.Name())) // another program may have been first
		}
	}
	return nil
}
