package ui

import (
	"context"
	"errors"
	"slices"
)

// A Tone says what kind of news a notice is.
type Tone int

// The tones.
const (
	Neutral Tone = iota
	Warning
	Failure
)

// A Notice is a message that stays until the next key.
type Notice struct {
	Text string
	Tone Tone
}

// An Offer is a line that stays until it is withdrawn, and never takes the focus.
type Offer struct {
	ID   string
	Text string
	Tone Tone
	// Action names the binding that takes up the offer, if there is one, and
	// Label says what it does. Its key is shown after the text.
	Action, Label string
	// Dismiss names the binding that ends the offer for good, if there is one.
	Dismiss string
	// Urgent puts it before the other offers of its tone.
	Urgent bool
}

// Progress is how far some work has come.
type Progress struct {
	ID    string
	Label string
	// Done and Total draw a bar, unless Total is 0.
	Done, Total int64
	// Note follows the bar, as in "about 20 s".
	Note string
	// Cancel names the binding that stops the work, if there is one.
	Cancel string
}

// status is the line above the footer. Its text is made safe when it is drawn.
type status struct {
	notice   Notice
	offers   []Offer
	progress []Progress
}

// Show replaces the notice.
func (s *status) Show(n Notice) { s.notice = n }

// Notify tells the user what just happened.
func (s *status) Notify(text string) { s.notice = Notice{Text: text} }

// Warn tells the user why something did not happen.
func (s *status) Warn(text string) { s.notice = Notice{text, Warning} }

// Fail shows an error, unless it is nil or a cancellation.
func (s *status) Fail(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		s.notice = Notice{err.Error(), Failure}
	}
}

// Offer shows an offer in front of the others, or changes one in place.
func (s *status) Offer(o Offer) {
	s.offers = upsert(s.offers, o, func(old Offer) bool { return old.ID == o.ID })
}

// Announce is Offer for what the user may be sitting and waiting for. A notice
// would hide it until their next key, so one that only confirms gives way.
func (s *status) Announce(o Offer) {
	if s.notice.Tone == Neutral {
		s.notice = Notice{}
	}
	s.Offer(o)
}

// Withdraw removes an offer.
func (s *status) Withdraw(id string) {
	s.offers = slices.DeleteFunc(s.offers, func(o Offer) bool { return o.ID == id })
}

// ShowProgress shows or updates some work's progress.
func (s *status) ShowProgress(p Progress) {
	s.progress = upsert(s.progress, p, func(old Progress) bool { return old.ID == p.ID })
}

// EndProgress removes it.
func (s *status) EndProgress(id string) {
	s.progress = slices.DeleteFunc(s.progress, func(p Progress) bool { return p.ID == id })
}

// Status returns what the status line has to show, the newest last.
func (s *status) Status() (Notice, []Offer, []Progress) { return s.notice, s.offers, s.progress }

func upsert[T any](list []T, item T, same func(T) bool) []T {
	if i := slices.IndexFunc(list, same); i >= 0 {
		list[i] = item
		return list
	}
	return append(list, item)
}
