//go:build cgo

package vk

// The sorted path makes one draw for each visible texture, the nearest texture first.
var _ = register(pathKind{
	name: "sorted", rank: 2, open: walking((*level).drawGrouped), inOrder: (*level).drawRuns,
	summary: "Walks the tree on the CPU, and makes one draw for each texture in view.",
})
