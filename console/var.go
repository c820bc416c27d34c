package console

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Flags say how a variable is kept, shared and changed.
type Flags uint8

// The flags of a variable.
const (
	Archive    Flags = 1 << iota // saved in the config file
	Userinfo                     // sent to the server
	Serverinfo                   // shown to server browsers
	Latched                      // a user's change waits for ApplyLatched
	Cheat                        // holds its default unless cheats are allowed
	Secret                       // never printed or expanded
	ReadOnly                     // only code changes it
	Text                         // takes any text, although its default is a number

	flagCount = iota
)

// maxNames limits how many variables, and how many aliases, scripts may create.
const maxNames = 16384

// Var is a named value. Reading one is cheap and allocates nothing.
type Var struct {
	console    *Console
	name, help string
	initial    string
	flags      Flags
	declared   bool // by code, where others were only ever set
	expanded   bool // by a script, as $name
	kept       bool // saved at the user's wish, whatever its flags
	chosen     bool // by seta or in a saved config, so it stays kept when a mod declares it

	apply func(*Var) error // of a synonym

	least, most float64
	setAt       string // where a user last set it, as the start of a message

	text    string
	number  float64
	pending *string
	changes uint64
}

// Var declares a variable, or returns the one already declared with that name and
// adds the flags to it. A value that was set before the declaration is kept.
// If the default is a number, users can set only numbers.
func (c *Console) Var(name, initial string, flags Flags, help string) *Var {
	v := c.Lookup(name)
	if v == nil {
		v = c.newVar(name, initial)
	}
	v.flags |= flags
	if !v.declared {
		v.declared, v.initial, v.kept = true, initial, v.kept && v.chosen
		early, err := v.accept(v.text)
		if err != nil {
			c.Printf("warning: %s%v\n", v.setAt, err)
		}
		if err != nil || flags&ReadOnly != 0 || flags&Cheat != 0 && !c.cheats {
			early = initial
		}
		v.Set(early)
		v.notify()
	}
	if v.help == "" {
		v.help = help
	}
	return v
}

func (c *Console) newVar(name, text string) *Var {
	v := &Var{console: c, name: strings.ToLower(name), text: text, least: math.Inf(-1), most: math.Inf(1)}
	v.number = v.read(text)
	c.vars[v.name] = v
	v.notify()
	return v
}

// Watch has a function called whenever a variable is created or declared, or its value or pending value changes.
func (c *Console) Watch(changed func(*Var)) { c.watchers = append(c.watchers, changed) }

func (v *Var) notify() {
	for _, changed := range v.console.watchers {
		changed(v)
	}
}

// Lookup returns the variable with a name, or nil.
func (c *Console) Lookup(name string) *Var { return c.vars[strings.ToLower(name)] }

// Vars returns every variable, sorted by name.
func (c *Console) Vars() []*Var { return sortedValues(c.vars) }

// Set changes a variable as a user would: it creates an unknown one, and respects
// Latched, Cheat and ReadOnly.
func (c *Console) Set(name, value string) error {
	v := c.Lookup(name)
	switch {
	case v == nil && !isPlainWord(name):
		return fmt.Errorf("%q cannot name a variable", name)
	case v == nil && len(c.vars) >= maxNames:
		return fmt.Errorf("%s: more than the limit of %d variables", name, maxNames)
	case v == nil:
		v = c.newVar(name, value)
	case v.apply != nil && c.script.current.saved:
		return nil
	}
	value, err := v.accept(value)
	if err != nil {
		return fmt.Errorf("%w; it stays %s", err, Quote(v.Pending()))
	}
	v.setAt = c.script.current.place()
	v.warnOfRange(value)
	switch {
	case value == v.text:
		v.Set(value)
	case v.flags&ReadOnly != 0:
		return fmt.Errorf("%s is read-only", v.name)
	case v.flags&Cheat != 0 && !c.cheats:
		return fmt.Errorf("%s is a cheat, and cheats are off", v.name)
	case v.flags&Latched != 0:
		v.pending = &value
		c.noteChange(v.flags & Archive)
		v.notify()
	default:
		v.Set(value)
	}
	if v.apply != nil {
		return v.apply(v)
	}
	return nil
}

// ApplyLatched gives every Latched variable the value that waits for it.
func (c *Console) ApplyLatched() {
	for _, v := range c.vars {
		v.Set(v.Pending())
	}
}

// AllowCheats says whether Cheat variables may change. Forbidding it resets them.
func (c *Console) AllowCheats(allowed bool) {
	c.cheats = allowed
	for _, v := range c.vars {
		if !allowed && v.flags&Cheat != 0 {
			v.Set(v.initial)
		}
	}
}

// Changes is a number that grows whenever a variable with any of the flags changes.
// For Archive, it grows whenever [Console.Config] may have changed.
func (c *Console) Changes(flags Flags) uint64 {
	var sum uint64
	for bit, count := range c.changes {
		if flags&(1<<bit) != 0 {
			sum += count
		}
	}
	return sum
}

func (c *Console) noteChange(flags Flags) {
	for bit := range c.changes {
		if flags&(1<<bit) != 0 {
			c.changes[bit]++
		}
	}
}

// Set changes the value at once, whatever the flags.
func (v *Var) Set(value string) {
	if v.pending != nil || value != v.text {
		defer v.notify()
	}
	if v.pending != nil {
		v.pending = nil
		v.console.noteChange(v.flags & Archive)
	}
	if value == v.text {
		return
	}
	v.text, v.number = value, v.read(value)
	v.changes++
	v.console.noteChange(v.flags)
	if v.kept {
		v.console.noteChange(Archive)
	}
}

// SetFloat is [Var.Set] for a number.
func (v *Var) SetFloat(value float32) { v.Set(strconv.FormatFloat(float64(value), 'f', -1, 32)) }

// SetInt is [Var.Set] for a whole number.
func (v *Var) SetInt(value int) { v.Set(strconv.Itoa(value)) }

// SetBool is [Var.Set] with 1 or 0.
func (v *Var) SetBool(value bool) {
	if value {
		v.Set("1")
	} else {
		v.Set("0")
	}
}

// String is the value.
func (v *Var) String() string { return v.text }

// Float is the value as a finite number, or 0 if it is not one. On, yes and true are 1.
func (v *Var) Float() float32 { return float32(v.number) }

// Int is the value without its fraction, within the range of 32 bits.
func (v *Var) Int() int { return int(max(math.MinInt32, min(v.number, math.MaxInt32))) }

// Bool reports whether the value is a number other than 0.
func (v *Var) Bool() bool { return v.number != 0 }

// Pending is the value that a Latched variable will take, or else the present one.
func (v *Var) Pending() string {
	if v.pending != nil {
		return *v.pending
	}
	return v.text
}

// Changes counts how often the value has changed.
func (v *Var) Changes() uint64 { return v.changes }

// Configured reports whether a line of a config file was the last to set the variable, to any value.
func (v *Var) Configured() bool { return v.setAt != "" }

// Unused reports whether the variable has no effect: no code has declared it, no script
// has expanded it, and no peer is told of it.
func (v *Var) Unused() bool { return !v.declared && !v.expanded && v.flags&(Userinfo|Serverinfo) == 0 }

// Name is the variable's name, in lower case.
func (v *Var) Name() string { return v.name }

// Help describes the variable. It is empty for one that no code has declared.
func (v *Var) Help() string { return v.help }

// Default is the value that the variable was declared with.
func (v *Var) Default() string { return v.initial }

// Flags returns the variable's flags.
func (v *Var) Flags() Flags { return v.flags }
