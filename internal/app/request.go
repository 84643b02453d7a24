package app

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Request names what to review, as the user typed it. The zero Request is the
// current branch with its uncommitted work.
type Request struct {
	Target string // a pull request or a range
	Staged bool
	Patch  string // a file, or "-" for standard input

	Repo string // the repository of a pull request given by number
	Base string // what the current branch is measured against

	// PreferStored opens a pull request as it was last synced, if it ever was,
	// without waiting for the network.
	PreferStored bool

	// push is set only in the requests that CheckPush hands out.
	push *git.Push
}

// ErrUnknownTarget reports a target of no known form.
var ErrUnknownTarget = errors.New("not a pull request or a range")

// parse tells what kind of view a request asks for. A pull request given by
// number alone has no repository yet.
func (r Request) parse() (store.ViewKind, model.PullRequestRef, error) {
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
	case r.Target == "":
		return store.WorktreeView, model.PullRequestRef{}, nil
	}
	if ref, ok := parsePullRequest(strings.TrimSpace(r.Target)); ok {
		return store.PullRequestView, ref, nil
	}
	if strings.Contains(r.Target, "..") && !strings.Contains(r.Target, "://") {
		return store.RangeView, model.PullRequestRef{}, nil
	}
	return "", model.PullRequestRef{}, fmt.Errorf("%q is %w; give a number, OWNER/REPO#123, a pull request's URL, "+
		"or a range such as main...feature (COMMIT~..COMMIT for one commit; --patch FILE for a patch)", r.Target, ErrUnknownTarget)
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
	if r.Base != "" {
		given = append(given, "--base")
	}
	if len(given) > 1 {
		return fmt.Errorf("%s each say what to review; give one of them", strings.Join(given, " and "))
	}
	return nil
}

// parsePullRequest reads 123, #123, OWNER/REPO#123 or a URL, with or without
// its scheme and whatever the browser added to its end.
func parsePullRequest(target string) (ref model.PullRequestRef, ok bool) {
	name, number, found := strings.Cut(target, "#")
	if !found {
		name, number = "", target
	}
	if repository, digits, isURL := splitPullRequestURL(target); isURL {
		name, number = repository, digits
	}
	parsed, err := strconv.ParseUint(number, 10, 31)
	if err != nil || parsed == 0 {
		return ref, false
	}
	ref.Number = int(parsed)
	if name != "" {
		ref.Repository, err = forge.ParseRepository(name)
	}
	return ref, err == nil
}

func splitPullRequestURL(target string) (repository, number string, ok bool) {
	if !strings.Contains(target, "://") {
		target = "https://" + target
	}
	address, err := url.Parse(target)
	if err != nil {
		return "", "", false
	}
	parts := strings.Split(strings.TrimPrefix(address.Path, "/"), "/")
	if len(parts) < 4 || parts[2] != "pull" {
		return "", "", false
	}
	number, _, _ = strings.Cut(parts[3], ".") // 123.diff, 123.patch
	return address.Hostname() + "/" + parts[0] + "/" + parts[1], number, true
}
