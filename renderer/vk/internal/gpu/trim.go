package gpu

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void trimHeap(void) { malloc_trim(0); }
#else
static void trimHeap(void) {}
#endif
*/
import "C"

// TrimHeap gives the system back what the driver has freed. Glibc would keep it, in a
// pool for each thread that has called the driver, and grow with every level.
func TrimHeap() { C.trimHeap() }
