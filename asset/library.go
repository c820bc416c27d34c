package asset

import (
	"errors"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/q2vk/q2vk/asset/internal/archive"
	"github.com/q2vk/q2vk/asset/internal/raster"
)

// Options adjust a [Library].
type Options struct {
	// Originals prefers WAL and PCX pictures to their PNG, TGA and JPEG replacements.
	// A name that ends in one of the latter still gets that file first, and the
	// fallback of a [SearchPath] always shows its replacements.
	Originals bool
	// Packed keeps MD2 models and paletted skins as their files have them, in a fifth of the
	// memory. They lack Positions, Normals and Image: see [Model.Unpacked] and [Texture.Unpacked].
	Packed bool
	// Warn, if not nil, hears once of each file that is missing or broken. Calls do
	// not overlap.
	Warn func(message string)
}

// Library loads assets and keeps them, and its failures too, for as long as it lives:
// asking again allocates nothing. It is safe for concurrent use.
type Library struct {
	files   *FS
	options Options
	palette func() *raster.Palette
	standIn func() *image.NRGBA

	found    cache[*Texture]
	textures cache[*Texture] // with stand-ins
	models   cache[*Model]
	sounds   cache[*Sound]

	warnMu sync.Mutex
	warned map[string]bool
}

// NewLibrary returns an empty library over files.
func NewLibrary(files fs.FS, options Options) *Library {
	l := &Library{files: Stack(files), options: options, standIn: sync.OnceValue(standInImage), warned: map[string]bool{}}
	l.palette = sync.OnceValue(l.loadPalette)
	return l
}

// Files returns the library's files, case-blind.
func (l *Library) Files() fs.FS { return l.files }

// Over returns a new library with the same options that searches top first.
func (l *Library) Over(top fs.FS) *Library {
	return NewLibrary(Stack(top, l.files), Options{Originals: l.options.Originals, Packed: l.options.Packed, Warn: l.Warn})
}

// Warn passes a message to [Options.Warn], unless it has done so before. It is for code
// that reads other kinds of file from [Library.Files].
func (l *Library) Warn(message string) {
	l.warnMu.Lock()
	defer l.warnMu.Unlock()
	if l.options.Warn != nil && !l.warned[message] {
		l.warned[message] = true
		l.options.Warn(message)
	}
}

// Texture is like [Library.FindTexture], but warns and returns a stand-in when that fails.
func (l *Library) Texture(name string) *Texture {
	texture, _ := l.textures.get(name, func(key string) (*Texture, error) {
		texture, err := l.FindTexture(key)
		switch {
		case err == nil:
			return texture, nil
		case errors.Is(err, fs.ErrNotExist):
			l.Warn("missing texture " + key)
		default:
			l.Warn(err.Error())
		}
		return l.missingTexture(key), nil
	})
	return texture
}

func (l *Library) missingTexture(name string) *Texture {
	texture := NewTexture(name, l.standIn())
	texture.Missing = true
	return texture
}

// FindTexture loads a picture such as "textures/e1u1/floor1_3" or "pics/conchars.pcx"
// from the first game directory that has it with any known extension. The error
// matches [fs.ErrNotExist] when none has.
func (l *Library) FindTexture(name string) (*Texture, error) {
	return l.found.get(name, l.loadTexture)
}

var (
	originalExtensions    = []string{".wal", ".pcx"}
	replacementExtensions = []string{".png", ".tga", ".jpg", ".jpeg"}
	foreignExtensions     = []string{".vtf", ".bmp"}
)

// candidates lists the files that may hold a picture, best first.
func candidates(key string, originalsFirst bool) (names []string, originals []string) {
	order := slices.Concat(replacementExtensions, originalExtensions, foreignExtensions)
	if originalsFirst {
		order = slices.Concat(originalExtensions, replacementExtensions, foreignExtensions)
	}
	stem, asked := key, path.Ext(key)
	if slices.Contains(order, asked) {
		stem = strings.TrimSuffix(key, asked)
		if originalsFirst || !slices.Contains(originalExtensions, asked) {
			order = slices.Insert(slices.DeleteFunc(order, func(e string) bool { return e == asked }), 0, asked)
		}
	}
	for _, extension := range order {
		names = append(names, stem+extension)
		if slices.Contains(originalExtensions, extension) {
			originals = append(originals, stem+extension)
		}
	}
	return names, originals
}

func (l *Library) loadTexture(key string) (*Texture, error) {
	var broken error
	for i, t := range l.files.tiers {
		names, originals := candidates(key, l.options.Originals)
		if t.fallback { // its TGA, like its WAL and PCX, is a coarse copy for other engines
			names, originals = candidates(strings.TrimSuffix(key, ".tga"), false)
		}
		for _, name := range names {
			p, err := t.readPicture(name)
			if err != nil {
				if broken == nil && !errors.Is(err, fs.ErrNotExist) {
					broken = err
				}
				continue
			}
			if broken != nil {
				l.Warn(broken.Error() + "; using " + name)
			}
			texture := l.textureOf(key, name, p)
			texture.library, texture.tier = l, i
			if size, ok := originalSize(l.files.tiers[i:], originals, name); ok {
				texture.Width, texture.Height = size.X, size.Y
			}
			return texture, nil
		}
	}
	if broken != nil {
		return nil, broken
	}
	return nil, &fs.PathError{Op: "open", Path: key, Err: fs.ErrNotExist}
}

func (t tier) readPicture(key string) (picture, error) {
	data, err := t.readFile(key)
	if err != nil {
		return picture{}, err
	}
	return decodePicture(key, data)
}

// originalSize returns the size of the WAL or PCX that the chosen file replaces.
// Built-in art is not what a game's own pictures replace.
func originalSize(tiers []tier, originals []string, chosen string) (image.Point, bool) {
	if slices.Contains(originals, chosen) {
		return image.Point{}, false
	}
	for _, t := range tiers {
		if t.fallback != tiers[0].fallback {
			break
		}
		for _, name := range originals {
			if p, err := t.readPicture(name); err == nil {
				return p.size(), true
			}
		}
	}
	return image.Point{}, false
}

func isSkin(key string) bool {
	isIcon := strings.HasSuffix(key, "_i.pcx")
	return strings.HasPrefix(key, "models/") || strings.HasPrefix(key, "players/") && !isIcon
}

func (l *Library) loadPalette() *raster.Palette {
	const name = "pics/colormap.pcx"
	if data, err := l.files.ReadFile(name); err == nil {
		if p, err := decodePicture(name, data); err == nil && p.indexed.Palette != nil {
			return p.indexed.Palette
		}
	}
	return &raster.Quake2
}

type loaded interface{ *Texture | *Model | *Sound }

// cache loads each key once, however its name is spelled and however many ask at a time.
type cache[T loaded] struct {
	mu      sync.Mutex
	entries map[string]*cacheEntry[T]
}

type cacheEntry[T loaded] struct {
	once  sync.Once
	key   string
	value T
	err   error
}

func (c *cache[T]) get(name string, load func(key string) (T, error)) (T, error) {
	e := c.entry(name)
	e.once.Do(func() { e.value, e.err = load(e.key) })
	return e.value, e.err
}

func (c *cache[T]) entry(name string) *cacheEntry[T] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.entries[name]; e != nil {
		return e
	}
	if c.entries == nil {
		c.entries = map[string]*cacheEntry[T]{}
	}
	key, _ := archive.Key(name)
	e := c.entries[key]
	if e == nil {
		e = &cacheEntry[T]{key: key}
		c.entries[key] = e
	}
	c.entries[strings.Clone(name)] = e
	return e
}

// textureOf fills in a paletted skin's backdrop, as Quake 2 does.
func (l *Library) textureOf(key, file string, p picture) *Texture {
	if p.full != nil || !isSkin(file) {
		return NewTexture(key, p.colors(l.palette()))
	}
	p.indexed.FillBackdrop()
	if l.options.Packed {
		return &Texture{Name: key, Width: p.size().X, Height: p.size().Y, packed: &p}
	}
	return NewTexture(key, l.skinColors(p))
}

// skinColors lets the transparent index make no hole in a model.
func (l *Library) skinColors(p picture) *image.NRGBA {
	colors := p.colors(l.palette())
	for alpha := 3; alpha < len(colors.Pix); alpha += 4 {
		colors.Pix[alpha] = 255
	}
	return colors
}
