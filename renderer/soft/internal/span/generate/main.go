// Command generate writes the AVX2 loops of package span. Each must give the same pixels as its
// twin in Go, so it does the same arithmetic in the same order, and fuses nothing.
//
// It is a module of its own so that building q2vk does not need avo.
package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const lanes = 8

type vector = reg.VecVirtual

func main() {
	ConstraintExpr("amd64")
	samplers()
	lights()
	compositors()
	Generate()
}

// function begins one whose first two parameters are a run's address and length.
func function(name, parameters string) {
	TEXT(name, NOSPLIT, "func("+parameters+")")
	Pragma("noescape")
}

// loop repeats a body for each vector of a run, and returns. The body is given the first pixel's number.
func loop(body func(index reg.Register)) {
	count, index := Load(Param("count"), GP64()), GP64()
	XORQ(index, index)
	Label("loop")
	body(index)
	ADDQ(Imm(lanes), index)
	CMPQ(index, count)
	JL(LabelRef("loop"))
	VZEROUPPER()
	RET()
}

// rampLoop is a loop whose body is also given each pixel's number, as a float.
func rampLoop(body func(index reg.Register, x vector)) {
	x := op1(VMOVUPS, table("laneNumbers", func(lane int) uint32 { return math.Float32bits(float32(lane)) }))
	loop(func(index reg.Register) {
		body(index, x)
		VADDPS(floats(lanes), x, x)
	})
}

// counted has the run's length in every lane, as a float.
func counted() vector {
	count := XMM()
	VMOVQ(Load(Param("count"), GP64()), count)
	return op1(VCVTDQ2PS, op1(VPBROADCASTD, count))
}

func pointer(name string) reg.Register { return Load(Param(name), GP64()) }

func element(base, index reg.Register) Mem { return Mem{Base: base, Index: index, Scale: 4} }

// parameter copies a 32-bit parameter to every lane.
func parameter(name string) vector {
	resolved, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return op1(VBROADCASTSS, resolved.Addr)
}

// field copies one of the floats at an address to every lane.
func field(base reg.Register, number int) vector {
	return op1(VBROADCASTSS, Mem{Base: base, Disp: 4 * number})
}

type ramp struct{ start, step vector }

func rampField(base reg.Register, number int) ramp {
	return ramp{field(base, 2*number), field(base, 2*number+1)}
}

func rampParameter() ramp { return ramp{parameter("start"), parameter("step")} }

func (r ramp) at(x vector) vector { return op(VADDPS, op(VMULPS, r.step, x), r.start) }

// op returns a new vector with "a instruction b". Only b may be in memory.
func op(instruction func(...Op), a, b Op) vector {
	result := YMM()
	instruction(b, a, result)
	return result
}

func op1(instruction func(...Op), a Op) vector {
	result := YMM()
	instruction(a, result)
	return result
}

// plain adapts an instruction that has only one form.
func plain(instruction func(Op, Op, Op)) func(...Op) {
	return func(operands ...Op) { instruction(operands[0], operands[1], operands[2]) }
}

var tables = map[string]Mem{}

// table returns a constant vector.
func table(name string, value func(lane int) uint32) Mem {
	if _, ok := tables[name]; !ok {
		tables[name] = GLOBL(name, RODATA|NOPTR)
		for lane := 0; lane < lanes; lane += 2 {
			DATA(4*lane, U64(uint64(value(lane))|uint64(value(lane+1))<<32))
		}
	}
	return tables[name]
}

func integers(value uint32) Mem {
	return table(fmt.Sprintf("all%08x", value), func(int) uint32 { return value })
}

func words(value uint32) Mem { return integers(value | value<<16) }

func floats(value float32) Mem { return integers(math.Float32bits(value)) }

// shuffle returns an operand of VPSHUFB that is the same in both halves.
func shuffle(name string, bytes [16]uint32) Mem {
	return table(name, func(lane int) uint32 {
		four := bytes[lane%4*4:]
		return four[0] | four[1]<<8 | four[2]<<16 | four[3]<<24
	})
}

func clamp(value vector, most uint32) vector {
	return op(VPMINSD, op(VPMAXSD, value, integers(0)), integers(most))
}
