package fakehost

import "time"

// A Clock never repeats, so that a test's events have an order. The server's lock guards it.
type Clock struct{ last time.Time }

// Next is the time, to a host's precision.
func (c *Clock) Next(precision time.Duration) time.Time {
	now := time.Now().UTC().Truncate(precision)
	if !now.After(c.last) {
		now = c.last.Add(precision)
	}
	c.last = now
	return now
}
