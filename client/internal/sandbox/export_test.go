package sandbox

// Idle reports whether no command waits.
func (s *Sandbox) Idle() bool { return len(s.waiting) == 0 }
