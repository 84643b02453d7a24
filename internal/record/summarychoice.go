package record

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A SummaryChoice says whether the user wants a summary, a score and round badges
// with their reviews in a repository.
type SummaryChoice int

// The choices.
const (
	SummaryUnchosen SummaryChoice = iota
	SummaryOn
	SummaryOff
)

// summaryOffDocument is nil until the user has chosen.
var summaryOffDocument = store.Document[*bool]{Scope: store.PerRepository, Name: "summary_off"}

// SummaryChoiceIn is the user's choice for a view's repository.
func SummaryChoiceIn(tx *store.Tx) (SummaryChoice, error) {
	off, err := summaryOffDocument.Get(tx)
	switch {
	case off == nil:
		return SummaryUnchosen, err
	case *off:
		return SummaryOff, err
	}
	return SummaryOn, err
}

// SetSummary records the choice for the whole repository.
func (r *Record) SetSummary(ctx context.Context, on bool) error {
	if err := r.Update(ctx, func(tx *store.Tx) error { return summaryOffDocument.Put(tx, new(!on)) }); err != nil {
		return err
	}
	return r.settle(ctx)
}

// LeavesPlain reports whether a posted comment of the user's own is to stay as they wrote it.
func (c SummaryChoice) LeavesPlain(f model.Finding) bool {
	if f.Source != model.FromHuman || f.Posting == nil {
		return false
	}
	return c == SummaryOff || (c == SummaryUnchosen && f.Posting.Plain)
}

func (c SummaryChoice) withoutBadges(f model.Finding, planned []model.Action) []model.Action {
	return slices.DeleteFunc(planned, func(a model.Action) bool { return a.Kind == model.Badge && c.LeavesPlain(f) })
}
