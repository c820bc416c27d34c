package soft_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/soft"
)

// numbersOf lists the 32-bit numbers that a value holds, short of those behind pointers.
func numbersOf(v reflect.Value) (numbers []reflect.Value) {
	switch v.Kind() {
	case reflect.Float32, reflect.Int32:
		return []reflect.Value{v}
	case reflect.Struct:
		for i := range v.NumField() {
			numbers = append(numbers, numbersOf(v.Field(i))...)
		}
	case reflect.Array, reflect.Slice:
		for i := range min(v.Len(), 16) {
			numbers = append(numbers, numbersOf(v.Index(i))...)
		}
	default:
	}
	return numbers
}

const editSize = 6 // which number, and its bits

// absurdEdits returns some that put extreme numbers in a scene.
func absurdEdits(random *rand.Rand) (edits []byte) {
	absurd := []float64{math.NaN(), math.Inf(1), math.MaxFloat32, 1e30, 1e10, 1 << 31, 65536, 1e-10, math.SmallestNonzeroFloat32, 0}
	for range 1 + random.IntN(60) {
		edits = binary.LittleEndian.AppendUint16(edits, uint16(random.Uint32()))
		edits = binary.LittleEndian.AppendUint32(edits, math.Float32bits(float32(absurd[random.IntN(len(absurd))]))^random.Uint32()<<31)
	}
	return edits
}

// Plain Go checks every index, so if the assembly gives the same pixels it read the same texels.
func FuzzScene(f *testing.F) {
	for seed := range uint64(150) {
		f.Add(seed, absurdEdits(rand.New(rand.NewPCG(seed, 6))))
	}
	type pair struct{ plain, fast *soft.Renderer }
	var pairs []pair
	for i := range 6 {
		options := soft.Options{Size: image.Pt(1, 1), Settings: renderer.Settings{Look: renderer.Look(i % 2), Filter: renderer.Filter(i / 2), Shadows: true}}
		pairs = append(pairs, pair{open(f, options), open(f, options)})
		pairs[i].plain.UsePlainGo()
	}
	f.Fuzz(func(t *testing.T, seed uint64, edits []byte) {
		random := rand.New(rand.NewPCG(seed, 7))
		scene, p := fight(t, random), pairs[random.IntN(len(pairs))]
		scene.Assets = &renderer.Assets{} // so that earlier scenes' textures are freed
		numbers := numbersOf(reflect.ValueOf(scene).Elem())
		for edit := range slices.Chunk(edits[:len(edits)/editSize*editSize], editSize) {
			number, bits := numbers[int(binary.LittleEndian.Uint16(edit))%len(numbers)], binary.LittleEndian.Uint32(edit[2:])
			if number.Kind() == reflect.Int32 {
				number.SetInt(int64(int32(bits)))
			} else {
				number.SetFloat(float64(math.Float32frombits(bits)))
			}
		}
		size := image.Pt(1+random.IntN(150), 1+random.IntN(80))
		if p.plain.Resize(size) != nil || p.fast.Resize(size) != nil {
			t.Fatalf("%v was refused", size)
		}
		if want, got := picture(t, p.plain, scene), picture(t, p.fast, scene); !bytes.Equal(want.Pix, got.Pix) {
			t.Errorf("the vector loops are %.1f dB from plain Go", psnr(want, got))
		}
	})
}
