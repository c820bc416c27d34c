// Package codec turns plain data into JSON and back by reflection, for saves and hashes.
//
// It differs from encoding/json where a game's state needs it to. Equal values always
// give equal bytes. Every float comes back bit for bit, and every string byte for
// byte. Zeros are left out without tags. An interface holds one of a known set of
// types, and is written with that type's name.
package codec

import (
	"fmt"
	"reflect"
)

// Codec knows the types that interfaces may hold. It is not safe for concurrent use.
type Codec struct {
	types  map[string]reflect.Type
	names  map[reflect.Type]string
	fields map[reflect.Type][]field
}

// New returns a codec for interfaces that hold the given pointer types, by name.
func New(types map[string]reflect.Type) *Codec {
	c := &Codec{types: types, names: map[reflect.Type]string{}, fields: map[reflect.Type][]field{}}
	for name, t := range types {
		c.names[t] = name
	}
	return c
}

// Checked is a type with values that must not be loaded, such as an index into a table.
// Its zero value is never asked about.
type Checked interface {
	Valid() bool
}

// field is a part of a struct that is saved.
type field struct {
	name  string
	index int
}

// fieldsOf lists the exported fields. The tag `save:"-"` leaves one out, and any other
// `save` tag is its name, so that a field can be renamed without harm to old saves.
func (c *Codec) fieldsOf(t reflect.Type) []field {
	fields, ok := c.fields[t]
	if ok {
		return fields
	}
	for i := range t.NumField() {
		f := t.Field(i)
		name, tagged := f.Tag.Lookup("save")
		if !tagged {
			name = f.Name
		}
		if name != "-" && (f.IsExported() || f.Anonymous && f.Type.Kind() == reflect.Struct) {
			fields = append(fields, field{name, i})
		}
	}
	c.fields[t] = fields
	return fields
}

// Plain reports why values of a type could not be saved, if they could not.
func (c *Codec) Plain(t reflect.Type) error {
	switch t.Kind() {
	case reflect.Array, reflect.Slice:
		return c.Plain(t.Elem())
	case reflect.Struct:
		for _, f := range c.fieldsOf(t) {
			if err := c.Plain(t.Field(f.index).Type); err != nil {
				return fmt.Errorf("%s: %w", f.name, err)
			}
		}
	case reflect.Pointer, reflect.Map, reflect.Func, reflect.Chan, reflect.Interface,
		reflect.UnsafePointer, reflect.Uintptr, reflect.Complex64, reflect.Complex128:
		return fmt.Errorf("%s is not plain data", t)
	}
	return nil
}
