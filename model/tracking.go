package model

// An Anchor is a place in a change, with a copy of the code there so that it
// can be found again when the commits are gone.
type Anchor struct {
	Path string `json:"path"` // as in File.Path, on either side
	Side Side   `json:"side"`
	// StartLine and Line are inclusive: equal for one line, 0 for a whole file.
	StartLine int `json:"start_line"`
	Line      int `json:"line"`

	Before []string `json:"before,omitempty"`
	Text   []string `json:"text,omitempty"`
	After  []string `json:"after,omitempty"`
	// Scope digests the function around the lines or, for a whole file, its
	// change. It is empty when unknown.
	Scope string `json:"scope,omitempty"`

	// Snapshot is the Change.Key that the path and numbers refer to.
	Snapshot string `json:"snapshot,omitempty"`
}

// A Placement says how an anchor sits in the current change.
type Placement string

// The placements.
const (
	Inline    Placement = "inline"
	WholeFile Placement = "file"
	OffDiff   Placement = "off-diff" // a real line outside the hunks
	Outdated  Placement = "outdated" // its code is gone; the anchor is its last place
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
	// Evidence is one sentence on why it has this status.
	Evidence string `json:"evidence,omitempty"`
	// Verified is the code as it was when the finding was last known to hold.
	Verified Anchor `json:"verified"`
}
