package codec

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"golang.org/x/text/encoding/charmap"
)

// MaxMemory limits what decoding may allocate for slices and interfaces, in bytes.
const MaxMemory = 512 << 20

// Decode fills a zero value from JSON, as far as it can. It skips fields that the types no longer
// have, and returns their names.
func Decode[T any](c *Codec, data []byte, value *T) (skipped []string, err error) {
	if !json.Valid(data) {
		return nil, syntaxError(data)
	}
	d := decoder{Codec: c, cursor: cursor{data: data}}
	if err := d.value(reflect.ValueOf(value).Elem()); err != nil {
		return nil, fmt.Errorf("at byte %d: %w", d.offset, err)
	}
	return d.skipped, nil
}

// syntaxError says what is wrong with JSON that is not valid.
func syntaxError(data []byte) error {
	values := json.NewDecoder(bytes.NewReader(data))
	err := values.Decode(new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("at byte %d: %w", syntax.Offset, err)
	}
	if err != nil {
		return fmt.Errorf("at byte %d: it ends too soon", len(data))
	}
	return fmt.Errorf("at byte %d: more follows the end", values.InputOffset())
}

type decoder struct {
	*Codec
	cursor
	memory  uintptr
	skipped []string
}

// each calls read for each member of a list or an object.
func (d *decoder) each(open, end byte, read func() error) error {
	if token := d.token(); token[0] != open {
		return fmt.Errorf("%.40q is where %q should be", token, string(open))
	}
	for d.peek() != end {
		if err := read(); err != nil {
			return err
		}
	}
	d.token()
	return nil
}

func (d *decoder) value(v reflect.Value) (err error) {
	switch v.Kind() {
	case reflect.Struct:
		err = d.object(v)
	case reflect.Array, reflect.Slice:
		err = d.list(v)
	case reflect.Interface:
		err = d.variant(v)
	default:
		err = d.scalar(v)
	}
	if err == nil && v.CanInterface() {
		if checked, ok := v.Addr().Interface().(Checked); ok && !checked.Valid() {
			return fmt.Errorf("no %s has such a value", v.Type())
		}
	}
	return err
}

func (d *decoder) scalar(v reflect.Value) error {
	text, err := d.text()
	switch {
	case err != nil:
	case v.CanInt():
		var n int64
		n, err = strconv.ParseInt(string(text), 10, v.Type().Bits())
		v.SetInt(n)
	case v.CanUint():
		var n uint64
		n, err = strconv.ParseUint(string(text), 10, v.Type().Bits())
		v.SetUint(n)
	case v.CanFloat():
		var n float64
		n, err = strconv.ParseFloat(string(text), v.Type().Bits())
		v.SetFloat(n)
	case v.Kind() == reflect.Bool:
		var on bool
		on, err = strconv.ParseBool(string(text))
		v.SetBool(on)
	case v.Kind() == reflect.String:
		text, err = charmap.ISO8859_1.NewEncoder().Bytes(text) // a character for each byte
		v.SetString(string(text))
	default:
		err = fmt.Errorf("%s is not plain data", v.Type())
	}
	return err
}

func (d *decoder) charge(t reflect.Type) error {
	d.memory += t.Size()
	if d.memory > MaxMemory {
		return fmt.Errorf("it needs over %d MiB of memory", MaxMemory>>20)
	}
	return nil
}

func (d *decoder) list(v reflect.Value) error {
	count := 0
	return d.each('[', ']', func() error {
		switch {
		case count < v.Len():
		case v.Kind() == reflect.Array:
			return fmt.Errorf("there is room for only %d values", v.Len())
		default:
			if err := d.charge(v.Type().Elem()); err != nil {
				return err
			}
			v.Grow(1)
			v.SetLen(count + 1)
		}
		count++
		return d.value(v.Index(count - 1))
	})
}

func (d *decoder) object(v reflect.Value) error {
	const mostSkipped = 32
	fields := d.fieldsOf(v.Type())
	return d.each('{', '}', func() error {
		key, err := d.text()
		if err != nil {
			return err
		}
		for _, f := range fields {
			if f.name == string(key) {
				if err := d.value(v.Field(f.index)); err != nil {
					return fmt.Errorf("%s: %w", f.name, err)
				}
				return nil
			}
		}
		if name := fmt.Sprintf("%s.%.40s", v.Type(), key); len(d.skipped) < mostSkipped && !slices.Contains(d.skipped, name) {
			d.skipped = append(d.skipped, name)
		}
		d.skip()
		return nil
	})
}

func (d *decoder) variant(v reflect.Value) error {
	return d.each('{', '}', func() error {
		name, err := d.text()
		if err != nil {
			return err
		}
		t, ok := d.types[string(name)]
		if !ok || !t.AssignableTo(v.Type()) {
			return fmt.Errorf("%.40q is no known kind", name)
		}
		if err := d.charge(t.Elem()); err != nil {
			return err
		}
		v.Set(reflect.New(t.Elem()))
		return d.value(v.Elem().Elem())
	})
}
