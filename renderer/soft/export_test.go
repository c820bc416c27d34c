package soft

import "github.com/q2vk/q2vk/renderer/soft/internal/span"

// UsePlainGo turns the vector loops off.
func (r *Renderer) UsePlainGo() { r.frame.loops = span.Loops{} }

// LimitCache gives the cache of lit surfaces some number of texels.
func (r *Renderer) LimitCache(texels int) { r.frame.cache.limit = texels }

// CachedTexels is how many the cache holds.
func (r *Renderer) CachedTexels() int { return r.frame.cache.used }
