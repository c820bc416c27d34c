//go:build linux && cgo

package mutation

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// A harm changes data at or after a place within it, and says how.
type harm func(random *rand.Rand, data []byte, at int) (damaged []byte, how string)

// Repeats weight the harms towards those that leave the layout whole, which get further.
var (
	binaryHarms = []harm{flipBit, setWord, setWord, setWord, setHalfWord, setHalfWord, nudge, nudge, fill, copyBlock}
	textHarms   = []harm{flipBit, replaceToken, replaceToken, replaceToken, replaceToken, swapToken, swapToken, copyBlock, shift}
)

// damage returns a copy of a file that is cut short or harmed in a few places.
func damage(random *rand.Rand, file []byte, harms []harm) (damaged []byte, how string) {
	switch roll := random.IntN(16); {
	case len(file) == 0:
		return nil, "empty already"
	case roll < 2:
		at := place(random, file)
		return slices.Clone(file[:at]), fmt.Sprintf("cut at %d", at)
	case roll == 2:
		harms = []harm{shift}
	}
	damaged = slices.Clone(file)
	steps := make([]string, logUniform(random, 8)+1)
	for i := range steps {
		at := place(random, damaged)
		damaged, how = pick(random, harms)(random, damaged, at)
		steps[i] = fmt.Sprintf("%s at %d", how, at)
	}
	return damaged, strings.Join(steps, ", ")
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// logUniform is below limit, and as often has one digit as two, or three.
func logUniform(random *rand.Rand, limit int) int {
	return min(int(math.Pow(float64(limit+1), random.Float64()))-1, limit-1)
}

// place favours where formats keep their structure, since most bytes are only pixels:
// the start, the end, and whatever a word near the start may point to.
func place(random *rand.Rand, data []byte) int {
	const longestHeader = 1024
	switch random.IntN(8) {
	case 0, 1:
		return logUniform(random, len(data))
	case 2:
		return len(data) - 1 - logUniform(random, len(data))
	case 3:
		return random.IntN(len(data))
	}
	for tries := 0; tries < 16 && len(data) >= 4; tries++ {
		word := 4 * random.IntN(min(len(data), longestHeader>>random.IntN(4))/4)
		if offset := int(binary.LittleEndian.Uint32(data[word:])); offset > word && offset < len(data) {
			return offset + logUniform(random, len(data)-offset)
		}
	}
	return random.IntN(len(data))
}

func flipBit(random *rand.Rand, data []byte, at int) ([]byte, string) {
	data[at] ^= 1 << random.IntN(8)
	return data, "a bit flipped"
}

func setWord(random *rand.Rand, data []byte, at int) ([]byte, string) {
	word := pick(random, []uint32{0, 1, 2, 255, 1 << 12, 1 << 16, 1 << 24, 1<<31 - 1, 1 << 31, 1<<32 - 2, 1<<32 - 1, uint32(len(data))})
	if random.IntN(2) == 0 {
		word = math.Float32bits(float32(pick(random, []float64{math.NaN(), math.Inf(1), -3e38, 1e30, 1.6e7, -1e6, 5e4, 1e-30, -1})))
	}
	copy(data[at&^3:], binary.LittleEndian.AppendUint32(nil, word))
	return data, fmt.Sprintf("word %#x", word)
}

func setHalfWord(random *rand.Rand, data []byte, at int) ([]byte, string) {
	half := pick(random, []uint16{0, 1, 3, 255, 256, 4096, 1<<15 - 1, 1 << 15, 1<<16 - 1})
	copy(data[at&^1:], binary.LittleEndian.AppendUint16(nil, half))
	return data, fmt.Sprintf("half word %#x", half)
}

// nudge makes an index or a count a little wrong, which range checks let through.
func nudge(random *rand.Rand, data []byte, at int) ([]byte, string) {
	by := pick(random, []int{-8, -2, -1, 1, 2, 8})
	data[at&^1] += byte(by)
	return data, fmt.Sprintf("%+d", by)
}

func blockAt(random *rand.Rand, data []byte, at int) []byte {
	return data[at:][:1+logUniform(random, min(len(data)-at, 4096))]
}

func fill(random *rand.Rand, data []byte, at int) ([]byte, string) {
	block, value := blockAt(random, data, at), pick(random, []byte{0, 0, 0x7f, 0xff})
	for i := range block {
		block[i] = value
	}
	return data, fmt.Sprintf("%d bytes of %#x", len(block), value)
}

func copyBlock(random *rand.Rand, data []byte, at int) ([]byte, string) {
	from := place(random, data)
	return data, fmt.Sprintf("%d bytes from %d", copy(data[at:], blockAt(random, data, from)), from)
}

// shift moves all that follows a place, as a transfer in text mode does.
func shift(random *rand.Rand, data []byte, at int) ([]byte, string) {
	block := blockAt(random, data, at)
	if random.IntN(2) == 0 && len(block) < len(data) {
		return slices.Delete(data, at, at+len(block)), fmt.Sprintf("%d bytes lost", len(block))
	}
	return slices.Concat(data[:at], block, data[at:]), fmt.Sprintf("%d bytes doubled", len(block))
}

var token = regexp.MustCompile(`[^\s"]+`)

func putToken(data []byte, at int, text string) ([]byte, string) {
	if span := token.FindIndex(data[at:]); span != nil {
		data = slices.Concat(data[:at+span[0]], []byte(text), data[at+span[1]:])
	}
	return data, fmt.Sprintf("token %.20q", text)
}

func replaceToken(random *rand.Rand, data []byte, at int) ([]byte, string) {
	return putToken(data, at, pick(random, []string{
		"0", "-1", "0.0001", "1e9", "-1e38", "1e39", "nan", "inf", "2147483648", "99999999999999999999", "*0", "*9999",
		`"`, "{", "}", ";", "$name", "//", "/*", "../..", "%s%n", "\x00", "\xff\xfe", strings.Repeat("long", 4096),
	}))
}

func swapToken(random *rand.Rand, data []byte, at int) ([]byte, string) {
	return putToken(data, at, string(pick(random, append(token.FindAll(data, -1), []byte("word")))))
}
