package gpu

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void trimHeap(void) { malloc_trim(0); }
static void poolUpTo(int size) { mallopt(M_MMAP_THRESHOLD, size); mallopt(M_TRIM_THRESHOLD, 2 * size); }
#else
static void trimHeap(void) {}
static void poolUpTo(int size) {}
#endif
*/
import "C"

// TrimHeap gives the system back what the driver has freed. Glibc would keep it, in a
// pool for each thread that has called the driver, and grow with every level.
func TrimHeap() { C.trimHeap() }

// bypassPools has large blocks come straight from the system until resume is called. A software
// driver's device memory would otherwise stay at the pools' ends, where no trimming reaches.
// Its scratch memory is better off in a pool, which saves faulting it in for each draw.
func bypassPools() (resume func()) {
	const smallestBlock, glibcLimit = 256 << 10, 32 << 20
	C.poolUpTo(smallestBlock)
	return func() { C.poolUpTo(glibcLimit) }
}
