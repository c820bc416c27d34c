//go:build cgo && headless

package gpu

// The binding has a build tag named headless too. It adds a second copy of the function
// table, with a loader that opens the development symlink libvulkan.so and finds no
// extension's functions. The linker keeps that copy, so its two faults are mended here.

/*
#cgo LDFLAGS: -Wl,--allow-multiple-definition -Wl,--wrap=dlopen -Wl,--wrap=vkInitInstance
#include <string.h>

void *__real_dlopen(const char *name, int flags);
int __real_vkInitInstance(void *instance);
extern void *(*vgo_vkGetInstanceProcAddr)(void *instance, const char *name);
extern void *vgo_vkCreateDebugReportCallbackEXT, *vgo_vkDestroyDebugReportCallbackEXT;

void *__wrap_dlopen(const char *name, int flags) {
	return __real_dlopen(name && !strcmp(name, "libvulkan.so") ? "libvulkan.so.1" : name, flags);
}

int __wrap_vkInitInstance(void *instance) {
	vgo_vkCreateDebugReportCallbackEXT = vgo_vkGetInstanceProcAddr(instance, "vkCreateDebugReportCallbackEXT");
	vgo_vkDestroyDebugReportCallbackEXT = vgo_vkGetInstanceProcAddr(instance, "vkDestroyDebugReportCallbackEXT");
	return __real_vkInitInstance(instance);
}
*/
import "C"
