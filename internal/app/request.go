package app

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Request names what to review, as the user typed it. The zero Request is the
// current branch with its uncommitted work.
type Request struct {
	Target string // a pull request or a range
	Staged bool
	Patch  string // a file, or "-" for standard input
	Commit string // one commit, or a Jujutsu change
	Branch string // a branch that need not be checked out
	// Paths, if not nil, narrows what is shown and read. The record stays whole.
	Paths *Paths

	Repo string // the repository of a pull request given by number
	Base string // what the current branch, or Branch, is measured against

	// PreferStored opens a pull request as it was last synced, if it ever was,
	// without waiting for the network.
	PreferStored bool
	// StoredIfSilent does so after a few seconds with no sign of life from the
	// host, and not after the whole timeout.
	StoredIfSilent bool

	// With push set, none of the fields above is.
	push *git.Push
}

// PushRequest asks for the commits of one pushed ref.
func PushRequest(push git.Push) Request { return Request{push: &push} }

// Arguments name the session's target on a command line, as it was asked for.
func (s *Session) Arguments() []string {
	r := s.request
	var words []string
	for _, flag := range [][2]string{{"repo", r.Repo}, {"base", r.Base}, {"patch", r.Patch}, {"commit", r.Commit}, {"branch", r.Branch}} {
		if flag[1] != "" {
			words = append(words, "--"+flag[0]+"="+flag[1])
		}
	}
	if r.Staged {
		words = append(words, "--staged")
	}
	if r.Target != "" {
		words = append(words, r.Target)
	}
	return words
}

// ErrUnknownTarget reports a target of no known form.
var ErrUnknownTarget = errors.New("not a pull request or a range")

// parse tells what kind of view a request asks for. A pull request given by
// number alone has no repository yet.
func (r Request) parse(sites hosts.Sites) (store.ViewKind, model.PullRequestRef, error) {
	if err := r.checkCombination(); err != nil {
		return "", model.PullRequestRef{}, err
	}
	switch {
	case r.push != nil:
		return store.PushView, model.PullRequestRef{}, nil
	case r.Patch != "":
		return store.PatchView, model.PullRequestRef{}, nil
	case r.Staged:
		return store.IndexView, model.PullRequestRef{}, nil
	case r.Commit != "", r.Branch != "":
		return store.RangeView, model.PullRequestRef{}, nil
	case r.Target == "":
		return store.WorktreeView, model.PullRequestRef{}, nil
	}
	if ref, err := sites.ParsePullRequest(strings.TrimSpace(r.Target)); !errors.Is(err, hosts.ErrNotAPullRequest) {
		return store.PullRequestView, ref, err
	}
	if strings.Contains(r.Target, "..") && !strings.Contains(r.Target, "://") {
		return store.RangeView, model.PullRequestRef{}, nil
	}
	return "", model.PullRequestRef{}, fmt.Errorf("%q is %w; give a number, OWNER/REPO#123, a pull request's URL, "+
		"or a range such as main...feature (or --commit REV, --branch NAME, --patch FILE, or paths after --)", r.Target, ErrUnknownTarget)
}

func (r Request) checkCombination() error {
	var given []string
	if r.Target != "" {
		given = append(given, strconv.Quote(r.Target))
	}
	if r.Staged {
		given = append(given, "--staged")
	}
	if r.Patch != "" {
		given = append(given, "--patch")
	}
	if r.Commit != "" {
		given = append(given, "--commit")
	}
	if r.Branch != "" {
		given = append(given, "--branch")
	} else if r.Base != "" {
		given = append(given, "--base")
	}
	if len(given) > 1 {
		return fmt.Errorf("%s each say what to review; give one of them", strings.Join(given, " and "))
	}
	return nil
}
