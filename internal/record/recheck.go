package record

import (
	"context"
	"reflect"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

// Recheck asks a judge about each finding whose code changed or whose thread
// was answered. A finding that the judge fails on stays as it is.
func (m *Merger) Recheck(ctx context.Context, judge func(context.Context, model.Finding) (lifecycle.Recheck, error)) error {
	findings, err := Get(ctx, m.record, (*store.Tx).Findings)
	if err != nil {
		return err
	}
	_, tracker, err := m.record.tracker(ctx)
	if err != nil {
		return err
	}
	var pr model.PullRequest
	if m.record.view.Kind == store.PullRequestView {
		pr, err = m.record.PullRequest(ctx)
	}
	if err != nil {
		return err
	}
	for _, asked := range findings {
		if !lifecycle.NeedsRecheck(asked) && !needsCheckedAnswer(asked, pr) {
			continue
		}
		opinion, err := judge(ctx, asked)
		if ctx.Err() != nil || llm.IsSetup(err) {
			return ctx.Err()
		} else if err != nil {
			continue
		}
		tracker.Recheck(asked, opinion) // reads the code before the store is locked
		_, err = m.record.withLedgerAsAnyone(ctx, m.list, func(l *ledger) error {
			// An answer that arrived meanwhile is one that the judge has not read.
			if f, ok := l.find(asked.ID); ok && sameAnswers(*f, asked) {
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

func sameAnswers(a, b model.Finding) bool {
	return reflect.DeepEqual(a.Answers(), b.Answers()) && len(a.LocalReplies) == len(b.LocalReplies)
}
