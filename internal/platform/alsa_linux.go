//go:build cgo && !headless

package platform

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}
static void quieten(void) { snd_lib_error_set_handler(ignore); }
*/
import "C"

// quietenDriver stops ALSA from printing a screenful about each device that it tries.
func quietenDriver() { C.quieten() }
