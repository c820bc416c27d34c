// Package savefile reads and writes the files that games are saved in. Servers make
// them, and menus list them. The format is described in docs/saves.md.
package savefile

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
)

// Version is the newest version of the format, and the one that is written.
const Version = 1

// maxSize limits a file, and each of its parts once unpacked, in bytes.
const maxSize = 128 << 20

const (
	maxHeader = 64 << 10

	headerPart    = "header.json"
	statePart     = "game.json"
	thumbnailPart = "thumbnail.png"
)

// The reasons why a file is refused.
var (
	ErrDamaged = errors.New("it is damaged, or not a q2vk save")
	ErrTooNew  = errors.New("it needs a newer q2vk")
)

// Header is what a server needs to start a saved game, and a menu to describe it.
type Header struct {
	Version    int    `json:"version"`
	Map        string `json:"map"`
	Title      string `json:"title"`
	FirstMap   string `json:"first_map"` // where the game began
	Coop       bool   `json:"coop"`
	MaxPlayers int    `json:"max_players"`
	TickRate   int    `json:"tick_rate"`
	Opening    bool   `json:"opening"` // nothing has been played yet
	// GameCode is the kind of a mod's code, such as "native". It is empty for the built-in rules.
	GameCode string `json:"game_code,omitempty"`
}

// File is a saved game.
type File struct {
	Header
	State     []byte // the game's own
	Thumbnail []byte // a PNG picture, if there is one
}

// Write writes the file in the newest version, whatever its header says.
func (f *File) Write(w io.Writer) error {
	header := f.Header
	header.Version = Version
	text, err := json.MarshalIndent(header, "", "\t")
	if err != nil {
		return err
	}
	if len(f.State) > maxSize {
		return fmt.Errorf("the game is over the limit of %d MiB", maxSize>>20)
	}
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, part := range []struct {
		name    string
		content []byte
	}{{headerPart, text}, {thumbnailPart, f.Thumbnail}, {statePart, f.State}} {
		if len(part.content) == 0 {
			continue
		}
		to, err := archive.Create(part.name)
		if err == nil {
			_, err = to.Write(part.content)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// Parse reads a whole file. Its errors wrap [ErrDamaged] or [ErrTooNew].
func Parse(data []byte) (*File, error) {
	archive, f, err := preview(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	f.State, err = unpack(archive, statePart, maxSize)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return f, nil
}

// preview reads all but the state.
func preview(r io.ReaderAt, size int64) (*zip.Reader, *File, error) {
	f := &File{}
	archive, err := zip.NewReader(r, size)
	var text []byte
	if err == nil {
		text, err = unpack(archive, headerPart, maxHeader)
	}
	if err == nil {
		err = json.Unmarshal(text, &f.Header)
	}
	switch {
	case f.Version > Version:
		return nil, nil, fmt.Errorf("%w: it is version %d, and this one reads up to %d", ErrTooNew, f.Version, Version)
	case err != nil:
		return nil, nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	case f.Version < 1:
		return nil, nil, fmt.Errorf("%w: it has no version", ErrDamaged)
	}
	f.Thumbnail, _ = unpack(archive, thumbnailPart, maxSize) // a game is not lost because its picture is
	return archive, f, nil
}

func unpack(archive *zip.Reader, name string, limit uint64) (content []byte, err error) {
	i := slices.IndexFunc(archive.File, func(part *zip.File) bool { return part.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	if archive.File[i].UncompressedSize64 > limit {
		return nil, fmt.Errorf("%s is over the limit of %d bytes", name, limit)
	}
	r, err := archive.File[i].Open()
	if err == nil {
		content, err = io.ReadAll(r) // which checks the size and the checksum
		err = errors.Join(err, r.Close())
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return content, nil
}
