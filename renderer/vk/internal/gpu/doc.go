// Package gpu wraps Vulkan in the few objects that the renderer needs, and keeps the
// binding's traps in one place.
//
// A [Device] remembers its first failure. After one, calls do nothing and return
// empty objects, so callers create what they need and check [Device.Err] once.
package gpu
