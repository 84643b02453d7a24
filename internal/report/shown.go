package report

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/diff"
)

// A Shown is what show prints: a finding with its code.
type Shown struct {
	Finding
	// Code is its lines, and Context those with the lines around them.
	Code    *string `json:"code"`
	Context *string `json:"context"`
	// Changes is a diff of its code since the finding was last known to hold.
	Changes *string `json:"changes"`
	// Withheld says why the code is not shown.
	Withheld *string `json:"withheld"`
}

// NewShown reports a finding with its code.
func NewShown(s agent.Shown) Shown {
	at := s.Anchor
	return Shown{
		Finding:  NewFinding(s.Finding),
		Code:     orNull(strings.Join(at.Text, "\n")),
		Context:  orNull(strings.Join(slices.Concat(at.Before, at.Text, at.After), "\n")),
		Changes:  orNull(string(diff.FormatHunks(s.Changes))),
		Withheld: orNull(s.Withheld),
	}
}
