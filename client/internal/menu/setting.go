package menu

import (
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// A setting is a value that a widget shows and changes.
type setting struct {
	variable, help string
	get            func() string
	set            func(value string)
}

// variable is the setting of a variable that package cvar names. A program with no server
// or window lacks some.
func (m *Menu) variable(name string) setting {
	s := setting{variable: name, set: func(value string) { m.Report(m.Console.Set(name, value)) }}
	s.get = func() string {
		if v := m.Console.Lookup(name); v != nil {
			return v.Pending()
		}
		return ""
	}
	if v := m.Console.Lookup(name); v != nil {
		s.help = v.Help()
	}
	return s
}

// settingOf is the setting of one of the menus' own variables.
func (m *Menu) settingOf(v *console.Var) setting { return m.variable(v.Name()) }

// local is a setting that lasts only as long as its page.
func local(value *string) setting {
	return setting{get: func() string { return *value }, set: func(to string) { *value = to }}
}

func (s setting) item(label string, w widget) item {
	return item{label: label, help: s.help, variable: s.variable, widget: w}
}

func (s setting) number() float64 {
	switch text := strings.ToLower(s.get()); text {
	case "on", "yes", "true":
		return 1
	default:
		number, err := strconv.ParseFloat(text, 32)
		if err != nil || !(number > -1e9 && number < 1e9) {
			return 0
		}
		return number
	}
}

func (s setting) setNumber(number float64) { s.set(strconv.FormatFloat(number, 'f', -1, 32)) }

func (s setting) on() bool { return s.number() != 0 }

// then also does something after each change.
func (s setting) then(after func(value string)) setting {
	set := s.set
	s.set = func(value string) {
		set(value)
		after(value)
	}
	return s
}

// bits is the part of a sum of flags that a mask selects.
func (s setting) bits(mask int) setting {
	part := s
	part.get = func() string { return strconv.Itoa(int(s.number()) & mask) }
	part.set = func(value string) {
		bits, _ := strconv.Atoi(value)
		s.set(strconv.Itoa(int(s.number())&^mask | bits))
	}
	return part
}

// negative is 1 while a number is below zero.
func (s setting) negative() setting {
	sign := s
	sign.get = func() string { return cvar.Digit(s.number() < 0) }
	sign.set = func(value string) {
		if value != sign.get() {
			s.setNumber(-s.number())
		}
	}
	return sign
}

// magnitude is a number without its sign, which changing it keeps.
func (s setting) magnitude() setting {
	size := s
	size.get = func() string { return strings.TrimPrefix(s.get(), "-") }
	size.set = func(value string) {
		if s.number() < 0 {
			value = "-" + value
		}
		s.set(value)
	}
	return size
}
