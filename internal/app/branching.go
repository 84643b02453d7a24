package app

import (
	"context"
	"errors"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// followRename gives a branch with no record the one that it had under another name.
func (a *App) followRename(ctx context.Context, repo *git.Repo, branch store.Alias) error {
	db, err := a.store()
	if err != nil {
		return err
	}
	if _, err := db.FindRecord(ctx, branch); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	for _, name := range repo.FormerNames(ctx, branch.Name) {
		if repo.HasBranch(ctx, name) { // the name has gone to other work
			continue
		}
		if renamed, err := db.RenameBranch(ctx, branch.Repository, name, branch.Name); renamed || err != nil {
			return err
		}
	}
	return nil
}

// An inheritance is what the user wrote and decided on one branch about work
// that they then took to another.
type inheritance struct {
	findings []model.Finding
	drafts   []model.Draft
}

// inheritance is read at a view's first sync. Nothing is taken from the other branch.
func (s *Session) inheritance(ctx context.Context) (left inheritance, err error) {
	repo, err := s.app.repo()
	if s.target.Branch == "" || err != nil {
		return left, nil
	}
	parent := s.target.alias
	parent.Name = repo.BranchedFrom(ctx, s.target.Branch)
	record, err := s.store.FindRecord(ctx, parent)
	if errors.Is(err, store.ErrNotFound) || record.Record == s.view.Record {
		return left, nil
	} else if err != nil {
		return left, err
	}
	return store.Get(ctx, s.store, record, func(tx *store.Tx) (inheritance, error) {
		views, err := tx.Views()
		for _, view := range views {
			if view.Kind != PullRequest {
				err = errors.Join(err, left.add(tx.In(view), view.Kind == s.view.Kind))
			}
		}
		return left, err
	})
}

func (left *inheritance) add(tx *store.Tx, withDrafts bool) error {
	findings, err := tx.Findings()
	left.findings = append(left.findings, slices.DeleteFunc(findings, func(f model.Finding) bool {
		return f.Decision == model.Proposed || f.Posted() || f.Thread != nil || f.Status == model.Addressed || f.Gone && f.Anchor.Line == 0
	})...)
	if err != nil || !withDrafts {
		return err
	}
	drafts, err := tx.Drafts()
	left.drafts = slices.DeleteFunc(drafts, func(d model.Draft) bool { return d.Kind != model.DraftComment })
	return err
}

// inherit copies what has its code in this change, and is not among the record's
// findings yet. What was accepted becomes a private note, and so is never posted
// from two records.
func (w *syncWork) inherit(tx *store.Tx, l *ledger, untracked []model.Finding) error {
	inChange := func(p model.Placement) bool { return p == model.Inline || p == model.WholeFile }
	known := map[string]bool{}
	for _, f := range slices.Concat(l.findings, untracked) {
		known[f.UID] = true
	}
	for _, f := range w.inherited.findings {
		if here, ok := w.tracker.Adopt(f, l.round.Number); ok && inChange(here.Placement) && !known[f.UID] {
			here.ID, here.Undoes, here.Repeats, here.Private = "", "", "", f.Decision == model.Accepted
			known[f.UID], l.findings = true, append(l.findings, here)
		}
	}
	for _, draft := range w.inherited.drafts {
		draft.ID = ""
		if draft.Anchor, draft.Placement = w.tracker.Move(draft.Anchor, draft.Placement); inChange(draft.Placement) {
			if err := tx.SaveDraft(&draft); err != nil {
				return err
			}
		}
	}
	return nil
}
