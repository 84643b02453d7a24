package app

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/store"
)

// splitDocument holds the user's grouping of the brief, once they have one.
var splitDocument = store.Document[[]brief.Group]{Scope: store.PerView, Name: "brief_groups"}

// BriefOptions say what a pull request's brief takes in besides the pending review.
type BriefOptions struct {
	Threads bool // unresolved threads
	Checks  bool // failed checks
}

// Brief compiles the pending review and the private notes into work for an agent.
func (s *Session) Brief(ctx context.Context, o BriefOptions) (brief.Brief, error) {
	pack, err := s.Verbs()
	if err != nil {
		return brief.Brief{}, err
	}
	state, err := s.State(ctx)
	if err != nil {
		return brief.Brief{}, err
	}
	contents := brief.Contents{Findings: state.Findings, Threads: o.Threads}
	if contents.Split, err = store.Get(ctx, s.store, s.view, splitDocument.Get); err != nil {
		return brief.Brief{}, err
	}
	b := brief.Brief{Target: s.target.Label, Branch: s.target.Branch, Head: s.Change().Head, Round: state.Round().Number}
	if b.Remarks, err = s.Body(ctx); err != nil {
		return brief.Brief{}, err
	}
	if pr := state.PullRequest; pr != nil {
		b.Branch, b.PullRequest = pr.HeadBranch, pr.URL
		if o.Checks {
			contents.Checks = pr.Checks
		}
	}
	b.Fill(pack, contents)
	return b, nil
}

// SplitBrief has the model propose groups for a brief, and keeps them.
func (s *Session) SplitBrief(ctx context.Context, b brief.Brief) (brief.Brief, error) {
	if len(b.Items) < 2 {
		return b, nil
	}
	client, err := s.client(ctx)
	if err == nil {
		err = b.Split(ctx, client)
	}
	if err != nil {
		return b, err
	}
	return b, s.keepSplit(ctx, b.Groups)
}

// MoveInBrief puts an item into another group, counted from 1.
func (s *Session) MoveInBrief(ctx context.Context, b brief.Brief, id string, group int) (brief.Brief, error) {
	if err := b.Move(id, group); err != nil {
		return b, err
	}
	return b, s.keepSplit(ctx, b.Groups)
}

// JoinBrief makes the brief one group again.
func (s *Session) JoinBrief(ctx context.Context) error { return s.update(ctx, splitDocument.Delete) }

// keepSplit keeps only a real split, so that later items join a lone group.
func (s *Session) keepSplit(ctx context.Context, groups []brief.Group) error {
	if len(groups) < 2 {
		return s.JoinBrief(ctx)
	}
	return s.update(ctx, func(tx *store.Tx) error { return splitDocument.Put(tx, groups) })
}

// Body is the body of the pending review.
func (s *Session) Body(ctx context.Context) (string, error) {
	box, err := store.Get(ctx, s.store, s.view, outboxDocument.Get)
	return box.Body, err
}
