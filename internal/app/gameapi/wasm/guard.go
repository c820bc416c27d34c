package wasm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// wazero can stop a module by itself, but that makes a frame four times as slow. Instead the
// module is rewritten: every loop, and every function that calls another, counts down a new
// global, and calls the poll import when that runs out. No index changes, since the module
// already has that import and the globals are added last.

const (
	header = "\x00asm\x01\x00\x00\x00"

	sectionCustom = 0
	sectionImport = 2
	sectionTable  = 4
	sectionGlobal = 6
	sectionStart  = 8
	sectionCode   = 10

	// maxTableSize limits a module's tables, which lie outside its memory, in entries.
	maxTableSize = 1 << 20
	// maxLocals limits the local variables of one function.
	maxLocals = 50000
)

// pollInterval is the count between polls, 16,384, as a signed LEB128 number.
var pollInterval = []byte{0x80, 0x80, 0x01}

type section struct {
	id      byte
	content []byte
}

// guard holds what is inserted into a module's code.
type guard struct {
	globals    uint64 // that the module has by itself
	step, bulk []byte
}

// guardLoops returns a module that calls its poll import every so often, whatever it does.
func guardLoops(module []byte) ([]byte, error) {
	sections, err := readSections(module)
	if err != nil {
		return nil, err
	}
	find := func(id byte) *section {
		return &sections[slices.IndexFunc(sections, func(s section) bool { return s.id == id })]
	}
	poll, err := findPoll(find(sectionImport).content)
	if err != nil {
		return nil, err
	}
	if err := checkTables(find(sectionTable).content); err != nil {
		return nil, err
	}
	g := newGuard(find(sectionGlobal), poll)
	code := find(sectionCode)
	code.content, err = g.rewriteCode(code.content)

	guarded := append(make([]byte, 0, len(module)+len(code.content)/2), header...)
	for _, s := range sections {
		guarded = appendSized(append(guarded, s.id), s.content)
	}
	return guarded, err
}

func appendSized(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}

// readSections leaves out debugging information, whose offsets will be wrong, and adds an
// empty section for each that the guard needs and the module lacks.
func readSections(module []byte) (sections []section, err error) {
	rest, ok := bytes.CutPrefix(module, []byte(header))
	if !ok {
		return nil, errors.New("it is not a WebAssembly module")
	}
	var seen [256]bool
	for r := (reader{data: rest}); len(r.data) > 0; {
		s := section{r.byte(), r.sized()}
		switch {
		case r.err != nil || seen[s.id] && s.id != sectionCustom:
			return nil, errTruncated
		case s.id == sectionStart:
			return nil, errors.New("it has a start function, and must export " + initializeName + " instead")
		case s.id != sectionCustom || bytes.HasPrefix(s.content, []byte("\x04name")):
			sections = append(sections, s)
		}
		seen[s.id] = true
	}
	for _, id := range []byte{sectionImport, sectionTable, sectionGlobal, sectionCode} {
		if seen[id] {
			continue
		}
		at := slices.IndexFunc(sections, func(s section) bool { return s.id > id })
		if at < 0 {
			at = len(sections)
		}
		sections = slices.Insert(sections, at, section{id, []byte{0}})
	}
	return sections, nil
}

// findPoll returns the index of the poll import, and checks where the others come from.
func findPoll(imports []byte) (poll uint64, err error) {
	r, found := reader{data: imports}, false
	for i, count := uint64(0), r.number(); i < count; i++ {
		module, name, kind := string(r.sized()), string(r.sized()), r.byte()
		r.number() // a function's type
		switch {
		case r.err != nil:
			return 0, r.err
		case module != importModule && strings.HasPrefix(module, strings.TrimSuffix(importModule, "1")):
			return 0, fmt.Errorf("it needs a newer q2vk: it is for the ABI %q, and this one has %s", module, importModule)
		case kind != 0 || module != importModule && module != "wasi_snapshot_preview1":
			return 0, fmt.Errorf("it imports %q from %q, which q2vk does not have; build it with q2vk's kit", name, module)
		case module == importModule && name == pollName:
			poll, found = i, true
		}
	}
	if !found {
		return 0, fmt.Errorf("it does not import %s from %s; build it with q2vk's kit", pollName, importModule)
	}
	return poll, nil
}

func checkTables(tables []byte) error {
	r, total := reader{data: tables}, uint64(0)
	for count := r.number(); count > 0 && r.err == nil; count-- {
		r.byte() // the type of its entries
		hasMaximum := r.byte() != 0
		total += min(r.number(), maxTableSize) + 1
		if hasMaximum {
			r.number()
		}
	}
	if total > maxTableSize {
		return fmt.Errorf("its tables are over the limit of %d entries", maxTableSize)
	}
	return r.err
}

// newGuard adds two globals: the countdown, and a place to keep an operand for a moment.
func newGuard(globals *section, poll uint64) *guard {
	r := reader{data: globals.content}
	g := &guard{globals: r.number()}
	const mutable = 1
	zero := []byte{typeI32, mutable, opI32Const, 0, opEnd}
	globals.content = slices.Concat(binary.AppendUvarint(nil, g.globals+2), r.data, zero, zero)

	with := func(op byte, index uint64) []byte { return binary.AppendUvarint([]byte{op}, index) }
	get, set := with(opGlobalGet, g.globals), with(opGlobalSet, g.globals)
	getLength, setLength := with(opGlobalGet, g.globals+1), with(opGlobalSet, g.globals+1)
	check := slices.Concat(get, []byte{opI32Const, 0, opI32LessEqual, opIf, typeNone, opI32Const}, pollInterval, set, with(opCall, poll), []byte{opEnd})
	g.step = slices.Concat(get, []byte{opI32Const, 1, opI32Subtract}, set, check)
	// An operation on a range counts once for every 64 items.
	g.bulk = slices.Concat(setLength, get, getLength, []byte{opI32Const, 6, opI32ShiftDown, opI32Subtract}, set, check, getLength)
	return g
}

func (g *guard) rewriteCode(code []byte) ([]byte, error) {
	r := reader{data: code}
	count := r.number()
	rewritten := binary.AppendUvarint(make([]byte, 0, len(code)*5/4), count)
	var body []byte
	for ; count > 0 && r.err == nil; count-- {
		function := reader{data: r.sized()}
		body = g.rewriteFunction(body[:0], &function)
		if function.err != nil {
			return nil, function.err
		}
		rewritten = appendSized(rewritten, body)
	}
	return rewritten, r.err
}

func (g *guard) rewriteFunction(to []byte, r *reader) []byte {
	whole, locals := r.data, uint64(0)
	for groups := r.number(); groups > 0 && r.err == nil; groups-- {
		locals += min(r.number(), maxLocals+1)
		r.byte()
	}
	if locals > maxLocals {
		r.fail(fmt.Errorf("a function has more than the limit of %d variables", maxLocals))
	}
	copied := 0 // of whole; what lies between insertions is copied in one go
	copyUpTo := func(rest []byte) {
		to = append(to, whole[copied:len(whole)-len(rest)]...)
		copied = len(whole) - len(rest)
	}
	copyUpTo(r.data)
	start, calls := len(to), false
	for len(r.data) > 0 {
		before := r.data
		op, operand := r.instruction()
		switch {
		case (op == opGlobalGet || op == opGlobalSet) && operand >= g.globals:
			r.fail(fmt.Errorf("it uses global %d, which it does not have", operand))
		case op == opExtended && operand == extendedTableGrow:
			r.fail(errors.New("it grows a table, which is not allowed"))
		case op == opExtended && extendedInstructions[operand].hasLength:
			copyUpTo(before)
			to = append(to, g.bulk...)
		case op == opLoop:
			copyUpTo(r.data)
			to = append(to, g.step...)
		case op == opCall || op == opCallIndirect:
			calls = true
		}
	}
	copyUpTo(nil)
	if calls {
		to = slices.Insert(to, start, g.step...)
	}
	return to
}
