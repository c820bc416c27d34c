#pragma once

#include <stdint.h>

// What a call into the library came to.
typedef struct {
	uint64_t value;
	const char *fault; // null unless the library crashed
} q2vk_outcome;

// q2vk_load returns null, or why the library cannot be loaded. The path is UTF-8.
const char *q2vk_load(const char *path);
void q2vk_unload(void);

// q2vk_call runs a function, numbered as gameapi.Export numbers them.
q2vk_outcome q2vk_call(int function, uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t e, uint64_t f);

// Each system has these.

// q2vk_open_library returns GetGameAPI, or null and why.
void *q2vk_open_library(const char *path, const char **error);
void q2vk_close_library(void);
// q2vk_describe_address names the file that holds some code, and the offset in it.
void q2vk_describe_address(void *address, char *text, int size);
void q2vk_catch_crashes(void);

// The crash handlers use these.

// q2vk_in_library reports whether this thread is running the library's code.
int q2vk_in_library(void);
// q2vk_note_crash records what q2vk_escape will report.
void q2vk_note_crash(const char *kind, void *instruction);
// q2vk_escape abandons the library's frames, and returns from the innermost q2vk_call.
_Noreturn void q2vk_escape(void);
