package codec

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
)

// Encode returns the JSON for a value.
func Encode[T any](c *Codec, value *T) ([]byte, error) {
	e := encoder{Codec: c}
	e.value(reflect.ValueOf(value).Elem())
	return append(e.data, '\n'), e.err
}

type encoder struct {
	*Codec
	data []byte
	err  error
}

// value writes v, and reports whether it is anything but zero.
func (e *encoder) value(v reflect.Value) bool {
	switch kind := v.Kind(); {
	case v.CanInt():
		e.data = strconv.AppendInt(e.data, v.Int(), 10)
		return v.Int() != 0
	case v.CanUint():
		e.data = strconv.AppendUint(e.data, v.Uint(), 10)
		return v.Uint() != 0
	case v.CanFloat():
		return e.float(v.Float(), v.Type().Bits())
	case kind == reflect.Bool:
		e.data = strconv.AppendBool(e.data, v.Bool())
		return v.Bool()
	case kind == reflect.String:
		e.text(v.String())
		return v.Len() > 0
	case kind == reflect.Array || kind == reflect.Slice:
		return e.list(v)
	case kind == reflect.Struct:
		return e.object(v)
	case kind == reflect.Interface:
		return e.variant(v)
	}
	e.err = fmt.Errorf("%s is not plain data", v.Type())
	return false
}

func (e *encoder) float(f float64, bits int) bool {
	switch {
	case math.Float64bits(f) == 0:
		e.data = append(e.data, '0')
		return false
	case math.IsNaN(f) || math.IsInf(f, 0):
		e.text(strconv.FormatFloat(f, 'g', -1, bits))
	default:
		e.data = strconv.AppendFloat(e.data, f, 'g', -1, bits)
	}
	return true
}

// text writes each byte as the character with its number, since Quake's text is not UTF-8.
func (e *encoder) text(s string) {
	const hex = "0123456789abcdef"
	e.data = append(e.data, '"')
	for _, char := range []byte(s) {
		if char < ' ' || char > '~' || char == '"' || char == '\\' {
			e.data = append(e.data, '\\', 'u', '0', '0', hex[char>>4], hex[char&15])
		} else {
			e.data = append(e.data, char)
		}
	}
	e.data = append(e.data, '"')
}

// list writes a slice whole, and an array without the zeros at its end.
func (e *encoder) list(v reflect.Value) (filled bool) {
	e.data = append(e.data, '[')
	end, slice := len(e.data), v.Kind() == reflect.Slice
	for i := range v.Len() {
		if i > 0 {
			e.data = append(e.data, ',')
		}
		if slice && v.Type().Elem().Kind() == reflect.Struct {
			e.data = append(e.data, '\n') // for diff and grep
		}
		if e.value(v.Index(i)) || slice {
			filled, end = true, len(e.data)
		}
	}
	e.data = append(e.data[:end], ']')
	return filled
}

func (e *encoder) object(v reflect.Value) (filled bool) {
	e.data = append(e.data, '{')
	for _, f := range e.fieldsOf(v.Type()) {
		start := len(e.data)
		if filled {
			e.data = append(e.data, ',')
		}
		e.data = append(append(append(e.data, '"'), f.name...), '"', ':')
		if e.value(v.Field(f.index)) {
			filled = true
		} else {
			e.data = e.data[:start]
		}
	}
	e.data = append(e.data, '}')
	return filled
}

// variant writes an interface as an object whose one key names the type.
func (e *encoder) variant(v reflect.Value) bool {
	e.data = append(e.data, '{')
	if !v.IsNil() {
		name, ok := e.names[v.Elem().Type()]
		if !ok {
			e.err = fmt.Errorf("%s is not a registered kind", v.Elem().Type())
			return false
		}
		e.text(name)
		e.data = append(e.data, ':')
		e.value(v.Elem().Elem())
	}
	e.data = append(e.data, '}')
	return !v.IsNil()
}
