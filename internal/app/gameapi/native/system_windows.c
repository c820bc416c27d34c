//go:build cgo && (amd64 || arm64)

#include <stdio.h>
#include <string.h>
#include <windows.h>

#include "bridge.h"

static HMODULE library;

void *q2vk_open_library(const char *path, const char **error) {
	static WCHAR wide[32768];
	static char message[128];
	MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, ARRAYSIZE(wide));
	library = LoadLibraryExW(wide, NULL, LOAD_WITH_ALTERED_SEARCH_PATH); // its own DLLs lie beside it
	if (!library) {
		DWORD code = GetLastError();
		snprintf(message, sizeof message, "Windows error %lu%s", code, code == ERROR_MOD_NOT_FOUND ? ": a DLL that it needs is missing" : "");
		*error = message;
		return NULL;
	}
	void *entry = (void *)GetProcAddress(library, "GetGameAPI");
	if (!entry) {
		*error = "it does not export GetGameAPI";
		FreeLibrary(library);
	}
	return entry;
}

void q2vk_close_library(void) { FreeLibrary(library); }

void q2vk_describe_address(void *address, char *text, int size) {
	HMODULE module;
	char path[MAX_PATH];
	DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
	if (address && GetModuleHandleExA(flags, address, &module) && GetModuleFileNameA(module, path, sizeof path)) {
		const char *name = strrchr(path, '\\');
		snprintf(text, size, "%s+%#x", name ? name + 1 : path, (unsigned)((char *)address - (char *)module));
	}
}

static const char *crash_of(DWORD code) {
	switch (code) {
	case EXCEPTION_ACCESS_VIOLATION:
		return "an access violation";
	case EXCEPTION_INT_DIVIDE_BY_ZERO:
		return "a division by zero";
	case EXCEPTION_ILLEGAL_INSTRUCTION:
		return "an illegal instruction";
	case EXCEPTION_STACK_OVERFLOW:
		return "a stack overflow";
	}
	return NULL;
}

static LONG CALLBACK on_crash(EXCEPTION_POINTERS *exception) {
	const char *kind = crash_of(exception->ExceptionRecord->ExceptionCode);
	if (!kind || !q2vk_in_library()) {
		return EXCEPTION_CONTINUE_SEARCH;
	}
	q2vk_note_crash(kind, exception->ExceptionRecord->ExceptionAddress);
	// The thread resumes as if it had called q2vk_escape.
	CONTEXT *registers = exception->ContextRecord;
#ifdef __x86_64__
	registers->Rsp = (registers->Rsp & ~(DWORD64)15) - 40;
	registers->Rip = (DWORD64)q2vk_escape;
#else
	registers->Pc = (DWORD64)q2vk_escape;
#endif
	return EXCEPTION_CONTINUE_EXECUTION;
}

void q2vk_catch_crashes(void) {
	static void *handler;
	if (!handler) {
		handler = AddVectoredExceptionHandler(1, on_crash);
	}
}
