package model

import (
	"slices"
	"strings"
)

// A Status says what became of a finding.
type Status string

// The statuses.
const (
	New        Status = "new"
	Persists   Status = "persists"
	Unverified Status = "unverified"
	Addressed  Status = "addressed"
	Disputed   Status = "disputed"
	Obsolete   Status = "obsolete"
)

// Statuses lists every status.
func Statuses() []Status { return []Status{New, Persists, Unverified, Addressed, Disputed, Obsolete} }

// Closed reports whether the status ends a finding.
func (s Status) Closed() bool { return s == Addressed || s == Obsolete }

// Tracking is where a finding stands in one view of its record.
type Tracking struct {
	Anchor    Anchor    `json:"anchor"`
	Placement Placement `json:"placement"`
	Status    Status    `json:"status"`
	// SinceRound is the round in which the view first had the finding.
	SinceRound int `json:"since_round"`
	// ClosedRound is the round in which it was closed, or 0 while it is not.
	ClosedRound int `json:"closed_round,omitempty"`
	// Pushes counts the new heads that it has been open for, the one that closed
	// it included.
	Pushes int `json:"pushes,omitempty"`
	// Evidence is one sentence on why it has this status.
	Evidence string `json:"evidence,omitempty"`
	// Verified is the code as it was when the finding was last known to hold.
	Verified Anchor `json:"verified"`
	// Original is the lines that it was written on, once they have changed.
	Original []string `json:"original,omitempty"`
	// Cited is the other code that it rests on, if any.
	Cited *Citation `json:"cited,omitempty"`
	// Compared is set once it has been checked for repeating the other findings.
	Compared bool `json:"compared,omitempty"`

	// The rest is the evidence from which Status follows.

	// Marked is what the user last said of the finding.
	Marked *Judgement `json:"marked,omitempty"`
	// Checked is what the last re-check that reached a result said.
	Checked *Judgement `json:"checked,omitempty"`
	// Dispute is the model's reading of an answer as disagreement.
	Dispute *Judgement `json:"dispute,omitempty"`
	// Gone is set when its lines were purely deleted or, on the left side, when
	// their deletion was undone.
	Gone bool `json:"gone,omitempty"`
	// Unread says why its code may still be there although it has no place, as
	// when its file has become binary. While it is set, only the user can close it.
	Unread string `json:"unread,omitempty"`
	// Returned is set once a closed finding has been seen again.
	Returned bool `json:"returned,omitempty"`
}

// A Citation is other code that a finding rests on, such as a caller that breaks.
type Citation struct {
	// Anchor is where that code is now. Its Line is 0 when it has no place.
	Anchor Anchor `json:"anchor"`
	// Verified is that code as it was when the finding was last known to hold.
	Verified Anchor `json:"verified"`
}

// A Judgement is someone's word on a finding, with what it was given on.
type Judgement struct {
	Status   Status `json:"status"`
	Evidence string `json:"evidence"`
	// Code and Thread digest the finding's code and conversation at the time.
	Code   string `json:"code"`
	Thread string `json:"thread,omitempty"`
	// AgentReplies counts the agents' local replies at the time.
	AgentReplies int `json:"agent_replies,omitempty"`
	// Fix is the code that a re-check quoted as the fix.
	Fix *Anchor `json:"fix,omitempty"`
	// News is a sentence for the thread, when a re-check has something to add.
	News string `json:"news,omitempty"`
}

// Rewritten reports whether the finding's lines differ from those that it was
// written on, so that its suggestion may no longer apply.
func (t Tracking) Rewritten() bool {
	// As runes, an invalid byte equals the U+FFFD that storing makes of it.
	same := func(a, b string) bool {
		return slices.Equal([]rune(strings.TrimRight(a, "\r")), []rune(strings.TrimRight(b, "\r")))
	}
	if t.Placement == Outdated {
		return true
	}
	return len(t.Original) > 0 && !slices.EqualFunc(t.Original, t.Anchor.Text, same)
}
