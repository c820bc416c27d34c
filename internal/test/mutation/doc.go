// Package mutation is a test and nothing else. It damages real files in seeded ways and
// has the engine use each, in a process whose memory and time are capped. The engine
// may cope, or refuse by naming the file and the cause; it may not panic or hang.
//
// The ordinary tests run a slice. "just mutate" runs 10,000, and "just mutate 1 N"
// repeats mutation N alone.
package mutation
