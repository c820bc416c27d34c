//go:build cgo

package vk

// The batched path keeps textures in a few arrays. Nearly every face then falls in one
// group, which is drawn strictly from front to back, so hidden pixels are never shaded.
var batchedPath = register(pathKind{
	name: "batched", rank: 3, textureArrays: true, open: walking((*level).drawGrouped), inOrder: (*level).drawRuns,
})
