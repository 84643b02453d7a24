package app

import (
	"fmt"
	"strconv"

	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A TargetKind says what sort of thing is under review.
type TargetKind = store.ViewKind

// The kinds of target.
const (
	PullRequest = store.PullRequestView
	Worktree    = store.WorktreeView
	Index       = store.IndexView
	Push        = store.PushView
	Range       = store.RangeView
	Patch       = store.PatchView
)

// A Target is what a session has under review.
type Target struct {
	Kind TargetKind
	// Label names it for people, such as "acme/shop#482" or "feature (staged)".
	Label string
	// Ref has a Repository if that is hosted, and a Number for a pull request.
	Ref model.PullRequestRef
	// Branch is set for the working tree, the index and a push, when on one, and for --branch.
	Branch string
	// Alias is the store's name for its record.
	Alias store.Alias
}

// Argument names a pull request in a command for the user to copy.
func (t Target) Argument() string { return hosts.Argument(t.Ref) }

// Request asks for the same target again.
func (t Target) Request() Request {
	switch t.Kind {
	case PullRequest:
		return Request{Target: t.Ref.Repository.Host + "/" + t.Ref.String()}
	case Range:
		return t.rangeRequest()
	}
	return Request{Staged: t.Kind == Index}
}

func (t Target) rangeRequest() Request {
	switch t.Alias.Kind {
	case store.BranchAlias:
		return Request{Branch: t.Alias.Name}
	case store.CommitAlias, store.ChangeAlias:
		return Request{Commit: t.Alias.Name}
	}
	return Request{Target: t.Alias.Name}
}

func (a *App) newTarget(kind TargetKind, alias store.Alias) Target {
	t := Target{Kind: kind, Label: alias.Name, Alias: alias}
	t.Ref.Repository, _ = a.Hosts.Sites.FromKey(alias.Repository)
	switch alias.Kind {
	case store.PullRequestAlias:
		t.Ref.Number, _ = strconv.Atoi(alias.Name)
		t.Label = t.Ref.String()
	case store.BranchAlias:
		t.Branch = alias.Name
	case store.DetachedAlias:
		t.Label = "detached HEAD"
	case store.CommitAlias, store.ChangeAlias:
		t.Label = fmt.Sprintf("%s %.8s", alias.Kind, alias.Name)
	case store.PatchAlias:
		t.Label = "patch"
	}
	if kind == Index {
		t.Label += " (staged)"
	}
	if kind == Range && t.Branch != "" {
		t.Label += " (committed)"
	}
	return t
}

// PullRequestTarget is the target of one pull request.
func PullRequestTarget(ref model.PullRequestRef) Target {
	alias := store.Alias{Repository: hosts.Key(ref.Repository), Kind: store.PullRequestAlias, Name: strconv.Itoa(ref.Number)}
	return Target{Kind: PullRequest, Label: ref.String(), Ref: ref, Alias: alias}
}
