package codec_test

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/game/internal/codec"
)

type shape interface{ sides() int }

type square struct{ Side float32 }

func (*square) sides() int { return 4 }

type triangle struct{}

func (*triangle) sides() int { return 3 }

type digit uint8

func (d digit) Valid() bool { return d < 10 }

type inner struct {
	Count int64
	Flags [3]bool
}

type sample struct {
	inner
	Name    string
	Renamed uint16 `save:"Old"`
	Cache   int    `save:"-"`
	Digit   digit
	Points  [][2]float32
	Shape   shape
}

func newCodec() *codec.Codec {
	return codec.New(map[string]reflect.Type{"square": reflect.TypeFor[*square]()})
}

func TestTheFormIsPlainJSONWithoutZeros(t *testing.T) {
	value := sample{inner{-2, [3]bool{false, true}}, "a\"\xe9\n", 7, 9, 0, [][2]float32{{}, {0.1}}, &square{}}
	got, err := codec.Encode(newCodec(), &value)
	const want = `{"inner":{"Count":-2,"Flags":[false,true]},"Name":"a\u0022\u00e9\u000a","Old":7,"Points":[[],[0.1]],"Shape":{"square":{}}}` + "\n"
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestValuesComeBackBitForBit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		float := rapid.OneOf(rapid.Float32(), rapid.SampledFrom([]float32{float32(math.Copysign(0, -1)), float32(math.Inf(1))}))
		value := sample{
			inner: inner{rapid.Int64().Draw(t, "count"), [3]bool{2: rapid.Bool().Draw(t, "flag")}},
			Name:  string(rapid.SliceOf(rapid.Byte()).Draw(t, "name")), Shape: &square{float.Draw(t, "side")},
		}
		for range rapid.IntRange(0, 3).Draw(t, "points") {
			value.Points = append(value.Points, [2]float32{float.Draw(t, "x"), float.Draw(t, "y")})
		}
		data, err := codec.Encode(newCodec(), &value)
		if err != nil || !json.Valid(data) {
			t.Fatalf("%s: %v", data, err)
		}
		var back sample
		if _, err := codec.Decode(newCodec(), data, &back); err != nil || !reflect.DeepEqual(back, value) ||
			math.Float32bits(back.Shape.(*square).Side) != math.Float32bits(value.Shape.(*square).Side) {
			t.Fatalf("%s came back as %+v: %v", data, back, err)
		}
	})
}

func TestFieldsThatAreGoneAreSkippedAndNamed(t *testing.T) {
	var value sample
	skipped, err := codec.Decode(newCodec(), []byte(` { "Gone": [{"a": "}"}, 1], "Old": 5, "Name": "x\ty" } `), &value)
	if err != nil || value.Renamed != 5 || value.Name != "x\ty" || len(skipped) != 1 || !strings.HasSuffix(skipped[0], "sample.Gone") {
		t.Errorf("got %+v, %q, %v", value, skipped, err)
	}
}

func TestBadDataIsRefusedWithItsPlace(t *testing.T) {
	for data, want := range map[string]string{
		``:                                    "ends too soon",
		`{"Old":70000}`:                       "at byte 12: Old: ",
		`{"Digit":10}`:                        "no codec_test.digit has such a value",
		`{"Points":[[1,2,3]]}`:                "room for only 2",
		`{"Shape":{"circle":{}}}`:             `"circle" is no known kind`,
		`{"Name":"\u0100"}`:                   "Name: encoding: rune not supported",
		`{"Gone":` + strings.Repeat("[", 1e5): "exceeded max depth",
		`{"Name":"cut`:                        "ends too soon",
		`{"Name":{}}`:                         "Name: a value is missing",
		`{"Points":7}`:                        `"7" is where "[" should be`,
		`{"Points":[[1}]}`:                    "invalid character",
		`{}{}`:                                "more follows",
	} {
		if _, err := codec.Decode(newCodec(), []byte(data), new(sample)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: got %v, want %q", data, err, want)
		}
	}
}

func TestWhatIsNotPlainIsNotSaved(t *testing.T) {
	type linked struct{ Next *square }
	c := newCodec()
	_, pointer := codec.Encode(c, &linked{})
	_, stranger := codec.Encode(c, &sample{Shape: &triangle{}})
	if pointer == nil || stranger == nil || c.Plain(reflect.TypeFor[[]linked]()) == nil || c.Plain(reflect.TypeFor[inner]()) != nil {
		t.Errorf("a pointer gave %v, and an unregistered type %v", pointer, stranger)
	}
}

func FuzzDecode(f *testing.F) {
	seed, _ := codec.Encode(newCodec(), &sample{inner{-2, [3]bool{true}}, "\xff", 7, 0, 3, [][2]float32{{1, 2}}, &square{3}})
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second sample
		if _, err := codec.Decode(newCodec(), data, &first); err != nil {
			return
		}
		once, _ := codec.Encode(newCodec(), &first)
		_, err := codec.Decode(newCodec(), once, &second)
		if twice, _ := codec.Encode(newCodec(), &second); err != nil || !bytes.Equal(once, twice) {
			t.Errorf("%s became %s: %v", once, twice, err)
		}
	})
}
