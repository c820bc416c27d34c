package protocol

import (
	"errors"
	"fmt"
	"iter"
	"strings"
)

// Userinfo is a list of keys and values in Quake 2's form, `\name\Ranger\skin\male/grunt`.
// Servers describe themselves in the same form.
type Userinfo string

// The sizes in bytes that protocol 34 peers accept.
const (
	maxUserinfo      = 511
	maxUserinfoField = 63
)

// All yields the keys and values in order.
func (u Userinfo) All() iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for rest := strings.TrimPrefix(string(u), `\`); rest != ""; {
			var key, value string
			key, rest, _ = strings.Cut(rest, `\`)
			value, rest, _ = strings.Cut(rest, `\`)
			if !yield(key, value) {
				return
			}
		}
	}
}

// Get returns a key's value, or "".
func (u Userinfo) Get(key string) string {
	for k, value := range u.All() {
		if k == key {
			return value
		}
	}
	return ""
}

// With returns the list with a key set, or removed if the value is empty. It leaves
// out the characters that the form cannot hold, and cuts a value at 63 bytes.
func (u Userinfo) With(key, value string) Userinfo {
	key, value = infoField(key), infoField(value)
	var list strings.Builder
	for k, v := range u.All() {
		if k != key {
			list.WriteString(`\` + k + `\` + v)
		}
	}
	if key != "" && value != "" {
		list.WriteString(`\` + key + `\` + value)
	}
	return Userinfo(list.String())
}

// Validate says why a peer would refuse the list, if it would.
func (u Userinfo) Validate() error {
	if len(u) > maxUserinfo {
		return fmt.Errorf("userinfo of %d bytes is over the limit of %d", len(u), maxUserinfo)
	}
	for key, value := range u.All() {
		if infoField(key) != key || infoField(value) != value {
			return errors.New("userinfo holds a quote, a semicolon, a control character or a value over 63 bytes")
		}
	}
	return nil
}

func infoField(text string) string {
	field := make([]byte, 0, maxUserinfoField)
	for _, c := range []byte(text) {
		if c >= ' ' && c != '\\' && c != '"' && c != ';' && len(field) < maxUserinfoField {
			field = append(field, c)
		}
	}
	return string(field)
}
