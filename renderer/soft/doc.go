// Package soft draws scenes on the processor, in the classic and modern looks. It needs no
// driver and no cgo.
//
// A frame has five stages, each shared among all threads: faces become polygons; each band of rows
// finds which polygon is nearest in each span; the lit surfaces that those need are made; each band
// is shaded; and a view that is scaled or under water is resampled. The picture is the same for any
// number of threads, and with or without AVX2.
package soft
