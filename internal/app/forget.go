package app

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/submission"
)

// Forget removes a target's whole record, with the code kept for it: a branch
// and its pull request go together. If the record holds anything unsent, it
// first calls confirm with a phrase that says what. GitHub is left as it is.
func (a *App) Forget(ctx context.Context, req Request, confirm func(unsent string) error) (Target, error) {
	if err := a.Actor.MustBeUser(); err != nil {
		return Target{}, err
	}
	target, _, err := a.locate(ctx, req)
	if err != nil {
		return target, err
	}
	db, err := a.Store()
	if err != nil {
		return target, err
	}
	record, err := db.FindRecord(ctx, target.Alias)
	if errors.Is(err, store.ErrNotFound) {
		return target, fmt.Errorf("%w for %s", ErrNothingStored, target.Label)
	} else if err != nil {
		return target, err
	}
	unsent, err := store.Get(ctx, db, record, describeUnsent)
	if err == nil && unsent != "" {
		err = confirm(unsent)
	}
	if err != nil {
		return target, err
	}
	return target, db.Forget(ctx, record)
}

// describeUnsent says what the user made in any view of a record and has not
// sent, or is empty.
func describeUnsent(tx *store.Tx) (string, error) {
	views, err := tx.Views()
	if err != nil {
		return "", err
	}
	findings := map[string]bool{}
	drafts := 0
	actions := 0
	for _, view := range views {
		_, work, err := submission.ReadUnsent(tx.In(view))
		if err != nil {
			return "", err
		}
		for _, id := range work.Findings {
			findings[id] = true
		}
		actions += work.Actions
		drafts += work.Drafts
	}
	var parts []string
	note := func(count int, noun string) {
		if count > 0 {
			parts = append(parts, text.Pluralize(count, noun))
		}
	}
	note(len(findings), "pending comment")
	note(actions, "pending thread action")
	note(drafts, "unfinished text")
	return strings.Join(parts, ", "), nil
}
