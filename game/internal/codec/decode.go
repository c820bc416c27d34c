package codec

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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
	d := decoder{Codec: c, tokens: json.NewDecoder(bytes.NewReader(data))}
	d.tokens.UseNumber()
	err = d.value(reflect.ValueOf(value).Elem())
	switch offset := d.tokens.InputOffset(); {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("at byte %d: it ends too soon", offset)
	case err != nil:
		return nil, fmt.Errorf("at byte %d: %w", offset, err)
	case len(bytes.TrimSpace(data[offset:])) > 0:
		return nil, fmt.Errorf("at byte %d: more follows the end", offset)
	}
	return d.skipped, nil
}

type decoder struct {
	*Codec
	tokens  *json.Decoder
	memory  uintptr
	skipped []string
}

// each calls read for each member of a list or an object.
func (d *decoder) each(open json.Delim, read func() error) error {
	token, err := d.tokens.Token()
	if err != nil {
		return err
	}
	if token != open {
		return fmt.Errorf("%.40q is where %q should be", fmt.Sprint(token), open)
	}
	for d.tokens.More() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err = d.tokens.Token()
	return err
}

// text reads a key, a string, a number or a boolean.
func (d *decoder) text() (string, error) {
	token, err := d.tokens.Token()
	if err != nil {
		return "", err
	}
	switch token := token.(type) {
	case string:
		return token, nil
	case json.Number:
		return token.String(), nil
	case bool:
		return strconv.FormatBool(token), nil
	}
	return "", errors.New("a value is missing")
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
	token, err := d.text()
	switch {
	case err != nil:
	case v.CanInt():
		var n int64
		n, err = strconv.ParseInt(token, 10, v.Type().Bits())
		v.SetInt(n)
	case v.CanUint():
		var n uint64
		n, err = strconv.ParseUint(token, 10, v.Type().Bits())
		v.SetUint(n)
	case v.CanFloat():
		var n float64
		n, err = strconv.ParseFloat(token, v.Type().Bits())
		v.SetFloat(n)
	case v.Kind() == reflect.Bool:
		var on bool
		on, err = strconv.ParseBool(token)
		v.SetBool(on)
	case v.Kind() == reflect.String:
		token, err = charmap.ISO8859_1.NewEncoder().String(token) // a character for each byte
		v.SetString(token)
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
	return d.each('[', func() error {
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
	return d.each('{', func() error {
		key, err := d.text()
		if err != nil {
			return err
		}
		for _, f := range fields {
			if f.name == key {
				if err := d.value(v.Field(f.index)); err != nil {
					return fmt.Errorf("%s: %w", f.name, err)
				}
				return nil
			}
		}
		if name := fmt.Sprintf("%s.%.40s", v.Type(), key); len(d.skipped) < mostSkipped && !slices.Contains(d.skipped, name) {
			d.skipped = append(d.skipped, name)
		}
		return d.tokens.Decode(new(json.RawMessage))
	})
}

func (d *decoder) variant(v reflect.Value) error {
	return d.each('{', func() error {
		name, err := d.text()
		if err != nil {
			return err
		}
		t, ok := d.types[name]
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
