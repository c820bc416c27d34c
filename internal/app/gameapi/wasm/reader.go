package wasm

import (
	"encoding/binary"
	"errors"
	"fmt"
)

var errTruncated = errors.New("it is cut short or damaged")

// reader reads WebAssembly's binary format. After an error it reads zeros.
type reader struct {
	data []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.data, r.err = nil, err
	}
}

func (r *reader) take(size uint64) []byte {
	if size > uint64(len(r.data)) {
		r.fail(errTruncated)
		return nil
	}
	taken := r.data[:size]
	r.data = r.data[size:]
	return taken
}

func (r *reader) byte() byte {
	if taken := r.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

func (r *reader) number() uint64 {
	number, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.fail(errTruncated)
		return 0
	}
	r.data = r.data[size:]
	return number
}

// skipNumbers passes over signed numbers too.
func (r *reader) skipNumbers(count uint64) {
	for count > 0 && r.err == nil {
		if r.byte() < 0x80 {
			count--
		}
	}
}

// sized reads bytes that follow their length, such as a name.
func (r *reader) sized() []byte { return r.take(r.number()) }

// The opcodes that the guard looks for or writes.
const (
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opCall         = 0x10
	opCallIndirect = 0x11
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opI32Const     = 0x41
	opI32LessEqual = 0x4c
	opI32Subtract  = 0x6b
	opI32ShiftDown = 0x76
	opExtended     = 0xfc

	typeNone = 0x40
	typeI32  = 0x7f
)

// instruction reads one of WebAssembly 2.0's, without SIMD, and returns its opcode. The
// operand is the index of a global, or the number of an extended instruction.
func (r *reader) instruction() (op byte, operand uint64) {
	op = r.byte()
	switch {
	case op <= 0x01, op == 0x05, op == opEnd, op == 0x0f, op == 0x1a, op == 0x1b, op >= 0x45 && op <= 0xc4, op == 0xd1:
	case op == opGlobalGet, op == opGlobalSet:
		operand = r.number()
	case op <= opIf, op == 0x0c, op == 0x0d, op == opCall, op >= 0x20 && op <= 0x26, op >= 0x3f && op <= 0x42, op == 0xd0, op == 0xd2:
		r.skipNumbers(1)
	case op == opCallIndirect, op >= 0x28 && op <= 0x3e: // and loads and stores
		r.skipNumbers(2)
	case op == 0x0e: // br_table
		r.skipNumbers(r.number() + 1)
	case op == 0x1c: // select, with types
		r.sized()
	case op == 0x43:
		r.take(4)
	case op == 0x44:
		r.take(8)
	case op == opExtended:
		operand = r.extended()
	default:
		r.fail(fmt.Errorf("it has the instruction %#x, which is not in WebAssembly 2.0 without SIMD", op))
	}
	return op, operand
}

// extendedInstructions describes those from 0xfc 0: the saturating conversions, and then
// the operations on whole ranges of memory and tables.
var extendedInstructions = [...]struct {
	immediates uint64
	hasLength  bool // its last operand says how much work it does
}{
	8: {2, true}, 9: {1, false}, 10: {2, true}, 11: {1, true}, 12: {2, true}, 13: {1, false}, 14: {2, true},
	15: {1, true}, 16: {1, false}, 17: {1, true},
}

const extendedTableGrow = 15

func (r *reader) extended() uint64 {
	number := r.number()
	if number >= uint64(len(extendedInstructions)) {
		r.fail(fmt.Errorf("it has the unknown instruction 0xfc %d", number))
		return 0
	}
	r.skipNumbers(extendedInstructions[number].immediates)
	return number
}
