package protocol

// Backlog is the number of reliable bytes that have not yet arrived.
func (c *Channel) Backlog() int { return c.inner.Backlog() }
