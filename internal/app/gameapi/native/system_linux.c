//go:build cgo && (amd64 || arm64)

#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <ucontext.h>

#include "bridge.h"

static void *library;

void *q2vk_open_library(const char *path, const char **error) {
	dlopen("libm.so.6", RTLD_NOW | RTLD_GLOBAL); // some mods use it without linking it
	library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
	if (!library) {
		*error = dlerror();
		return NULL;
	}
	void *entry = dlsym(library, "GetGameAPI");
	if (!entry) {
		*error = "it does not export GetGameAPI";
		dlclose(library);
	}
	return entry;
}

void q2vk_close_library(void) { dlclose(library); }

void q2vk_describe_address(void *address, char *text, int size) {
	Dl_info info;
	if (dladdr(address, &info)) {
		snprintf(text, size, "%s+%#tx", basename(info.dli_fname), (char *)address - (char *)info.dli_fbase);
	}
}

static const char *const crashes[NSIG] = {
	[SIGSEGV] = "a segmentation fault", [SIGBUS] = "a bus error", [SIGFPE] = "a division by zero",
	[SIGILL] = "an illegal instruction", [SIGABRT] = "an abort",
};

static struct sigaction go_actions[NSIG];

static void on_crash(int signal, siginfo_t *info, void *context) {
	if (!q2vk_in_library()) {
		go_actions[signal].sa_sigaction(signal, info, context);
		return;
	}
	mcontext_t *registers = &((ucontext_t *)context)->uc_mcontext;
#ifdef __x86_64__
	q2vk_note_crash(crashes[signal], (void *)registers->gregs[REG_RIP]);
#else
	q2vk_note_crash(crashes[signal], (void *)registers->pc);
#endif
	// Go's handlers expect every signal to be blocked, and the jump would leave them so.
	pthread_sigmask(SIG_SETMASK, &((ucontext_t *)context)->uc_sigmask, NULL);
	q2vk_escape();
}

void q2vk_catch_crashes(void) {
	for (int signal = 1; signal < NSIG; signal++) {
		if (crashes[signal] && !go_actions[signal].sa_sigaction) {
			struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
			sigfillset(&action.sa_mask);
			sigaction(signal, &action, &go_actions[signal]);
		}
	}
}
