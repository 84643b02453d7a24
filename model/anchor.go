package model

import (
	"fmt"
	"strconv"
)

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
	// Heading is the first line of the function around the lines, if there is one.
	Heading string `json:"heading,omitempty"`
	// Scope digests the function around the lines or, for a whole file, its
	// change. It is empty when unknown.
	Scope string `json:"scope,omitempty"`
	// Deleted is set on the left side when the change deletes any of the lines.
	Deleted bool `json:"deleted,omitempty"`

	// Snapshot is the Change.Key that the path and numbers refer to.
	Snapshot string `json:"snapshot,omitempty"`
}

// Lines names the anchor's lines, as in "12" or "12-14", or "" for a whole file.
func (a Anchor) Lines() string {
	switch {
	case a.Line == 0:
		return ""
	case a.StartLine == 0 || a.StartLine == a.Line:
		return strconv.Itoa(a.Line)
	}
	return fmt.Sprintf("%d-%d", a.StartLine, a.Line)
}

// Where names the anchor's place, as in "pay/retry.go:12-14".
func (a Anchor) Where() string {
	if a.Path == "" && a.Side != "" {
		return "the whole change"
	}
	if a.Line == 0 {
		return a.Path
	}
	return a.Path + ":" + a.Lines()
}

// A Placement says how an anchor sits in the current change.
type Placement string

// The placements.
const (
	Inline    Placement = "inline"
	WholeFile Placement = "file"
	OffDiff   Placement = "off-diff" // a real line outside the hunks
	Outdated  Placement = "outdated" // its code is gone; the anchor is its last place
	// WholeChange is that of a remark on no file. Its anchor has no path.
	WholeChange Placement = "change"
)
