package report

import (
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// An Export is a whole review, as export prints it.
type Export struct {
	Version  int           `json:"version"`
	Target   string        `json:"target"`
	Base     *string       `json:"base"`
	Head     *string       `json:"head"`
	Round    int           `json:"round"`
	Score    int           `json:"score"`
	Verdict  model.Verdict `json:"verdict"`
	Body     string        `json:"body"`
	Rounds   []Round       `json:"rounds"`
	Findings []Finding     `json:"findings"`
	Actions  []Action      `json:"actions"`
	Drafts   []Draft       `json:"drafts"`
	Messages []Message     `json:"messages"`
}

// A Draft is text that the user began and has not saved as a comment.
type Draft struct {
	Kind       model.DraftKind `json:"kind"`
	Finding    *string         `json:"finding"`
	Path       *string         `json:"path"`
	Line       *int            `json:"line"`
	Title      string          `json:"title"`
	Body       string          `json:"body"`
	Suggestion *string         `json:"suggestion"`
}

// NewExport reports the review of a change, which target names. The body is
// that of the pending review.
func NewExport(target string, change model.Change, state record.State, body string) Export {
	return Export{
		Version: 1, Target: target, Base: orNull(change.Base), Head: orNull(change.Head),
		Round: state.Round().Number, Score: state.Score, Verdict: state.Verdict, Body: body,
		Rounds:   each(state.Rounds, newRound),
		Findings: NewFindings(state.Findings),
		Actions:  each(state.Actions, newAction),
		Messages: each(state.Messages, NewMessage),
		Drafts:   each(state.Drafts, newDraft),
	}
}

func newDraft(d model.Draft) Draft {
	return Draft{
		Kind: d.Kind, Finding: orNull(d.FindingID), Path: orNull(d.Anchor.Path), Line: orNull(d.Anchor.Line),
		Title: d.Title, Body: d.Body, Suggestion: d.Suggestion,
	}
}

// Forgotten is what forget prints.
type Forgotten struct {
	Target string `json:"forgotten"`
}
