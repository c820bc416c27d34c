// Preloaded, this makes /dev/input hold one gamepad that no table knows. It holds its third
// button while the working folder has a file named "press".
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <linux/fcntl.h>
#include <linux/input.h>
#include <stdarg.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int pad = -1, held;

DIR *opendir(const char *name) {
	DIR *(*next)(const char *) = dlsym(RTLD_NEXT, "opendir");
	return next(strcmp(name, "/dev/input") ? name : "input");
}

int open(const char *name, int flags, int mode) {
	if (strcmp(name, "/dev/input/event0")) return syscall(SYS_openat, AT_FDCWD, name, flags, mode);
	return pad = syscall(SYS_openat, AT_FDCWD, "input/event0", flags, 0);
}

int __open_2(const char *name, int flags) { return open(name, flags, 0); }

int ioctl(int file, unsigned long request, ...) {
	va_list args;
	va_start(args, request);
	char *answer = va_arg(args, char *);
	va_end(args);
	if (file != pad) return syscall(SYS_ioctl, file, request, answer);
	switch (_IOC_NR(request)) {
	case _IOC_NR(EVIOCGID): *(struct input_id *)answer = (struct input_id){BUS_USB, 0x1234, 0x5678, 1}; break;
	case _IOC_NR(EVIOCGNAME(0)): strcpy(answer, "Test Pad"); break;
	case _IOC_NR(EVIOCGBIT(0, 0)): answer[0] = 1 << EV_KEY | 1 << EV_ABS; break;
	case _IOC_NR(EVIOCGBIT(EV_KEY, 0)): answer[BTN_GAMEPAD / 8] = -1; break;
	}
	return 0;
}

ssize_t read(int file, void *into, size_t size) {
	if (file != pad) return syscall(SYS_read, file, into, size);
	if (held == !access("press", F_OK)) {
		errno = EAGAIN;
		return -1;
	}
	held = !held;
	*(struct input_event *)into = (struct input_event){.type = EV_KEY, .code = BTN_GAMEPAD + 2, .value = held};
	return size;
}
