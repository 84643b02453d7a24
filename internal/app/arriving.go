package app

// Arriving reports whether the user is coming to the session's target, as against
// reloading one that they have been reading.
func (s *Session) Arriving() bool { return s.arriving }

// SetArriving is for a newer session that replaces one before the user has begun
// to read. Call it before the session is shared.
func (s *Session) SetArriving() { s.arriving = true }
