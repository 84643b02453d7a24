package record

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/record/conversation"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// followFeedback ends the sync of a reading, once every thread is at its head.
func (r *Record) followFeedback(ctx context.Context, pr model.PullRequest) error {
	key, err := r.source.Key(ctx)
	if err != nil {
		return err
	}
	position, err := r.Position(ctx)
	if err != nil || position.Snapshot != key || pr.Head != r.source.Change().Head {
		return err
	}
	if err := r.takeCIWords(ctx, conversation.CIWords(pr)); err != nil {
		return err
	}
	return r.nameCommits(ctx, pr)
}

func (r *Record) takeCIWords(ctx context.Context, words map[string]conversation.CIWord) error {
	if len(words) == 0 {
		return nil
	}
	_, err := r.withLedgerAsAnyone(ctx, (*store.Tx).Findings, func(l *ledger) error {
		for i, f := range l.findings {
			if f.Source != model.FromThread || f.Thread == nil {
				continue
			}
			if word, ok := words[f.Thread.ID]; ok {
				l.findings[i] = word.Apply(f)
			}
		}
		return nil
	})
	return err
}

// SetWaivers makes some waivers, by the finding's id, the only ones on the user's
// own findings.
func (r *Record) SetWaivers(ctx context.Context, waivers map[string]*model.Waiver) error {
	return r.withLedger(ctx, (*store.Tx).Findings, func(l *ledger) error {
		for i, f := range l.findings {
			if f.Source != model.FromThread {
				l.findings[i].Waiver = waivers[f.ID]
			}
		}
		return nil
	})
}
