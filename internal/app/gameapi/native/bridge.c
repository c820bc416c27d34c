//go:build cgo && (linux || windows) && (amd64 || arm64)

// The import table that a library is given, and the calls into it. Each import packs its
// arguments for one Go function. A fault that Go finds is a panic, which unwinds these frames.

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "_cgo_export.h"
#include "bridge.h"

#ifdef _WIN32
#define save_context(buffer) _setjmp(buffer, NULL) // with no frame, longjmp does not unwind
#else
#define save_context(buffer) _setjmp(buffer)
#endif

// Where to go after a crash. It is null unless this thread is running the library's code.
static _Thread_local jmp_buf *recovery;
static const char *crash_kind;
static void *crash_instruction;

int q2vk_in_library(void) { return recovery != NULL; }

void q2vk_note_crash(const char *kind, void *instruction) {
	crash_kind = kind;
	crash_instruction = instruction;
}

void q2vk_escape(void) { longjmp(*recovery, 1); }

static uint64_t serve(int function, uint64_t *args) {
	jmp_buf *outer = recovery;
	recovery = NULL;
	uint64_t result = q2vkServe(function, args);
	recovery = outer;
	return result;
}

// The imports are told apart only by how their arguments are passed. An int's upper half
// may hold anything, and Go ignores it.
typedef uint64_t word;

// A trace_t, which C returns through a hidden pointer.
typedef struct {
	word content[9];
} trace_result;

#define SERVE(function, ...) serve(function, (word[7]){__VA_ARGS__})

static word bits(float number) {
	uint32_t result;
	memcpy(&result, &number, sizeof result);
	return result;
}

#define FORMAT(text, format) \
	char text[8192]; \
	va_list list; \
	va_start(list, format); \
	vsnprintf(text, sizeof text, format, list); \
	va_end(list)

static void import0(word level, const char *format, ...) {
	FORMAT(text, format);
	SERVE(0, level, (word)text);
}

static void import1(const char *format, ...) {
	FORMAT(text, format);
	SERVE(1, (word)text);
}

static void import2(word entity, word level, const char *format, ...) {
	FORMAT(text, format);
	SERVE(2, entity, level, (word)text);
}

static void import3(word entity, const char *format, ...) {
	FORMAT(text, format);
	SERVE(3, entity, (word)text);
}

static void import4(word entity, word channel, word index, float volume, float attenuation, float delay) {
	SERVE(4, entity, channel, index, bits(volume), bits(attenuation), bits(delay));
}

static void import5(word origin, word entity, word channel, word index, float volume, float attenuation, float delay) {
	SERVE(5, origin, entity, channel, index, bits(volume), bits(attenuation), bits(delay));
}

static void import7(const char *format, ...) {
	FORMAT(text, format);
	SERVE(7, (word)text);
}

static trace_result import12(word start, word mins, word maxs, word end, word pass, int mask) {
	trace_result result;
	SERVE(12, start, mins, maxs, end, pass, (uint32_t)mask, (word)&result);
	return result;
}

static word import20(word mins, word maxs, word list, word capacity, int kind) {
	return SERVE(20, mins, maxs, list, capacity, (uint32_t)kind);
}

#define FLOAT_IMPORT(n) \
	static void import##n(float a) { SERVE(n, bits(a)); }
FLOAT_IMPORT(28) FLOAT_IMPORT(32) FLOAT_IMPORT(43)

// Every ABI here passes three integers in registers, so one form serves for up to three.
#define IMPORT(n) \
	static word import##n(word a, word b, word c) { return SERVE(n, a, b, c); }
IMPORT(6) IMPORT(8) IMPORT(9) IMPORT(10) IMPORT(11) IMPORT(13) IMPORT(14) IMPORT(15) IMPORT(16) IMPORT(17) IMPORT(18)
IMPORT(19) IMPORT(21) IMPORT(22) IMPORT(23) IMPORT(24) IMPORT(25) IMPORT(26) IMPORT(27) IMPORT(29) IMPORT(30)
IMPORT(31) IMPORT(33) IMPORT(34) IMPORT(35) IMPORT(36) IMPORT(37) IMPORT(38) IMPORT(39) IMPORT(40) IMPORT(41) IMPORT(42)

// Numbered as gameapi.Import numbers them.
static void *imports[] = {
	import0,  import1,  import2,  import3,  import4,  import5,  import6,  import7,  import8,  import9,  import10,
	import11, import12, import13, import14, import15, import16, import17, import18, import19, import20, import21,
	import22, import23, import24, import25, import26, import27, import28, import29, import30, import31, import32,
	import33, import34, import35, import36, import37, import38, import39, import40, import41, import42, import43,
};

enum { GET_GAME_API = 0, ALLOCATE = 16, FREE, PMOVE_TRACE, PMOVE_CONTENTS };

typedef word (*export_function)(word, word, word);
static export_function *(*get_game_api)(void **imports);
static export_function *exports; // its first word is the version

const char *q2vk_load(const char *path) {
	const char *error = NULL;
	q2vk_catch_crashes();
	get_game_api = q2vk_open_library(path, &error);
	return error;
}

void q2vk_unload(void) { q2vk_close_library(); }

static word dispatch(int function, word a, word b, word c, word d, word e, word f) {
	switch (function) {
	case GET_GAME_API:
		exports = get_game_api(imports);
		return (word)exports;
	case ALLOCATE:
		return (word)calloc(a, 1);
	case FREE:
		free((void *)a);
		return 0;
	case PMOVE_TRACE:
		*(trace_result *)f = ((trace_result (*)(word, word, word, word))a)(b, c, d, e);
		return 0;
	case PMOVE_CONTENTS:
		return (uint32_t)((int (*)(word))a)(b);
	}
	return exports[function](a, b, c);
}

static const char *describe_crash(void) {
	static char text[512];
	char place[400] = "";
	q2vk_describe_address(crash_instruction, place, sizeof place);
	snprintf(text, sizeof text, "crashed with %s%s%s", crash_kind, place[0] ? " at " : "", place);
	return text;
}

q2vk_outcome q2vk_call(int function, word a, word b, word c, word d, word e, word f) {
	jmp_buf here;
	if (save_context(here)) {
		recovery = NULL;
		return (q2vk_outcome){0, describe_crash()};
	}
	recovery = &here;
	word value = dispatch(function, a, b, c, d, e, f);
	recovery = NULL;
	return (q2vk_outcome){value, NULL};
}
