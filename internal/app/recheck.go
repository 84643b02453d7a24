package app

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

// recheck asks a judge about each finding whose code changed or whose thread
// was answered. A finding that the judge fails on stays as it is.
func (s *Session) recheck(ctx context.Context, judge func(context.Context, model.Finding) (lifecycle.Recheck, error)) error {
	findings, err := store.Get(ctx, s.store, s.view, (*store.Tx).Findings)
	if err != nil {
		return err
	}
	_, tracker, err := s.tracker(ctx)
	if err != nil {
		return err
	}
	for _, asked := range findings {
		if !lifecycle.NeedsRecheck(asked) {
			continue
		}
		opinion, err := judge(ctx, asked)
		if ctx.Err() != nil || llm.IsSetup(err) {
			return ctx.Err()
		} else if err != nil {
			continue
		}
		tracker.Recheck(asked, opinion) // reads the code before the store is locked
		_, err = s.withLedger(ctx, func(l *ledger) error {
			// An answer that arrived meanwhile is one that the judge has not read.
			if f, ok := l.find(asked.ID); ok && reflect.DeepEqual(f.Answers(), asked.Answers()) {
				*f = tracker.Recheck(*f, opinion)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// ParseStatus reads a status in any letter case. "fixed" is addressed.
func ParseStatus(text string) (model.Status, error) {
	status := model.Status(strings.ToLower(strings.TrimSpace(text)))
	if status == "fixed" {
		return model.Addressed, nil
	}
	if !slices.Contains(model.Statuses(), status) {
		return "", fmt.Errorf("%q is not a status; use addressed, persists, disputed, obsolete, unverified or new", text)
	}
	return status, nil
}

// Mark sets findings' status on the user's own word, which stands until their
// code changes.
func (s *Session) Mark(ctx context.Context, status model.Status, ids ...string) (Undo, error) {
	before := map[string]model.Tracking{}
	change := func(ctx context.Context, each func(*model.Finding)) error {
		_, err := s.withLedger(ctx, func(l *ledger) error {
			for _, id := range ids {
				f, ok := l.find(id)
				if !ok {
					return fmt.Errorf("%s: %w", s.target.Label, unknownFinding(id))
				}
				each(f)
			}
			return nil
		})
		return err
	}
	err := change(ctx, func(f *model.Finding) {
		if _, repeated := before[f.ID]; !repeated {
			before[f.ID] = f.Tracking
		}
		*f = lifecycle.Mark(*f, status)
	})
	return func(ctx context.Context) error {
		return change(ctx, func(f *model.Finding) {
			was := before[f.ID]
			f.Marked, f.Checked, f.Verified = was.Marked, was.Checked, was.Verified
		})
	}, err
}
