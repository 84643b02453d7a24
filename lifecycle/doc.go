// Package lifecycle follows findings from one push to the next: where each is
// now, whether a new remark repeats it, what became of it, and what to do about
// its thread.
//
// It does no I/O and calls no model. Callers can rely on two things: an anchor
// that cannot be placed with confidence becomes outdated rather than land on
// unrelated code, and a finding is closed only on evidence.
package lifecycle
