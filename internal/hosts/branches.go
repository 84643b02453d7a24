package hosts

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// A Head is what a local branch may be on its host: a pull request by its Number,
// or else a Branch from which one may have been opened.
type Head struct {
	// Repository is zero for the one that pull requests go into.
	Repository model.Repository
	Branch     string
	Number     int
}

// Heads lists what a local branch may be, the likeliest first. Like gh, it goes
// by the settings that `gh pr checkout` and `git push -u` leave.
func (h *Hosts) Heads(ctx context.Context, branch string) ([]Head, error) {
	repo, err := h.clone()
	if err != nil {
		return nil, err
	}
	upstream, err := repo.Upstream(ctx, branch)
	if err != nil {
		return nil, err
	}
	remotes, err := h.Remotes(ctx, repo)
	if err != nil {
		return nil, err
	}
	pulledFrom := h.otherRepository(remotes, upstream.Remote)
	if number := pullRequestNumber(upstream.Ref); number > 0 {
		return []Head{{Repository: pulledFrom, Number: number}}, nil
	}
	pushed := Head{Repository: h.otherRepository(remotes, upstream.PushRemote), Branch: branch}
	name, tracks := strings.CutPrefix(upstream.Ref, "refs/heads/")
	pulled := Head{Repository: pulledFrom, Branch: name}
	if !tracks || upstream.Remote == "." || pulled == pushed {
		return []Head{pushed}, nil
	}
	// Only `gh pr checkout` is likely to have named the remote by its address.
	if _, byAddress := h.Sites.ParseRemote(upstream.Remote); byAddress {
		return []Head{pulled, pushed}, nil
	}
	// A branch begun from the default one tracks it, and is not it.
	if main, err := repo.DefaultBranch(ctx); err != nil || name == main {
		return []Head{pushed}, err
	}
	return []Head{pushed, pulled}, nil
}

// otherRepository is the repository of a remote, given by name or address, unless
// that is the clone's first or is not on a known host.
func (h *Hosts) otherRepository(remotes []Remote, remote string) model.Repository {
	repository, _ := h.Sites.ParseRemote(remote)
	if i := slices.IndexFunc(remotes, func(r Remote) bool { return r.Name == remote }); i >= 0 {
		repository = remotes[i].Repository
	}
	isFirst := len(remotes) > 0 && repository.Is(remotes[0].Repository)
	if isFirst || !h.Sites.Knows(repository) {
		return model.Repository{}
	}
	return repository
}

// pullRequestNumber reads refs/pull/N/head or GitLab's like, and is 0 for any other ref.
func pullRequestNumber(ref string) int {
	rest, isPull := strings.CutPrefix(strings.Replace(ref, "refs/merge-requests/", "refs/pull/", 1), "refs/pull/")
	number, err := strconv.Atoi(strings.TrimSuffix(rest, "/head"))
	if !isPull || err != nil {
		return 0
	}
	return number
}
