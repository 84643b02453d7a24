// Package agent is the user's work with a coding agent: the brief, its dispatch
// to a command or a pane, the tour that comes back, and dictated notes. It may
// start the agent and type into its pane. It sends nothing to a host.
package agent

import (
	"cmp"
	"context"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/store"
)

// splitDocument holds the user's grouping of the brief, once they have one.
var splitDocument = store.Document[[]brief.Group]{Scope: store.PerView, Name: "brief_groups"}

// BriefOptions say what a pull request's brief takes in besides the pending review.
type BriefOptions struct {
	Threads bool // unresolved threads, review bodies and general comments
	Checks  bool // failed checks
}

// CompileBrief compiles the pending review and the private notes into work for an agent.
func CompileBrief(ctx context.Context, s *app.Session, o BriefOptions) (brief.Brief, error) {
	pack, err := s.Verbs()
	if err != nil {
		return brief.Brief{}, err
	}
	state, err := s.Record.State(ctx)
	if err != nil {
		return brief.Brief{}, err
	}
	contents := brief.Contents{Findings: state.Findings, Threads: o.Threads, Sent: state.Sent}
	contents.Split, err = record.Get(ctx, s.Record, splitDocument.Get)
	if err != nil {
		return brief.Brief{}, err
	}
	b := brief.Brief{Target: s.Target().Label, Branch: s.Target().Branch, Head: s.Source.Change().Head, Round: state.Round().Number}
	b.Remarks, err = s.Outbox.Body(ctx)
	if err != nil {
		return brief.Brief{}, err
	}
	if pr := state.PullRequest; pr != nil {
		b.Branch = pr.HeadBranch
		b.PullRequest = pr.URL
		b.Checkout = hosts.CheckoutCommand(pr.Ref)
	}
	if pr := cmp.Or(state.PullRequest, state.BranchPullRequest); pr != nil {
		if o.Threads {
			contents.General = brief.GeneralFeedback(*pr)
		}
		if o.Checks {
			contents.Checks = pr.Checks
		}
	}
	b.Agent = string(s.App.Actor)
	b.Fill(pack, contents)
	withholdCode(s, b)
	return b, nil
}

// withholdCode takes secrets and ignored files out of the items' snippets.
func withholdCode(s *app.Session, b brief.Brief) {
	for _, item := range b.Items {
		switch at := item.Anchor; {
		case at == nil:
		case s.KeptFromAgents(at.Path) != "":
			at.Snippet = ""
		default:
			at.Snippet = safetext.MaskSecrets(at.Snippet)
		}
	}
}

// SplitBrief has the model propose groups for a brief, and keeps them.
func SplitBrief(ctx context.Context, s *app.Session, b brief.Brief) (brief.Brief, error) {
	if err := s.App.Actor.MustBeUser(); err != nil {
		return b, err
	}
	if len(b.Items) < 2 {
		return b, nil
	}
	client, err := s.Model(ctx)
	if err == nil {
		err = b.Split(ctx, client)
	}
	if err != nil {
		return b, err
	}
	return b, keepSplit(ctx, s, b.Groups)
}

// MoveInBrief puts an item into another group, counted from 1.
func MoveInBrief(ctx context.Context, s *app.Session, b brief.Brief, id string, group int) (brief.Brief, error) {
	if err := b.Move(id, group); err != nil {
		return b, err
	}
	return b, keepSplit(ctx, s, b.Groups)
}

// SetGroupBranch gives a group, counted from 1, a branch of its own, or none.
func SetGroupBranch(ctx context.Context, s *app.Session, b brief.Brief, group int, branch string) (brief.Brief, error) {
	if err := b.SetBranch(group, branch); err != nil {
		return b, err
	}
	return b, keepSplit(ctx, s, b.Groups)
}

// JoinBrief makes the brief one group again.
func JoinBrief(ctx context.Context, s *app.Session) error {
	return s.Record.Update(ctx, splitDocument.Delete)
}

// keepSplit keeps only a real split, so that later items join a lone group.
func keepSplit(ctx context.Context, s *app.Session, groups []brief.Group) error {
	if len(groups) == 0 || (len(groups) == 1 && groups[0].Branch == "") {
		return JoinBrief(ctx, s)
	}
	return s.Record.Update(ctx, func(tx *store.Tx) error { return splitDocument.Put(tx, groups) })
}
