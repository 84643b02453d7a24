package hosts

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Remote is a git remote that names a repository on a code host.
type Remote struct {
	git.Remote
	Repository model.Repository
}

// Remotes lists the clone's remotes in the order that gh prefers them.
func (h *Hosts) Remotes(ctx context.Context, repo *git.Repo) ([]Remote, error) {
	remotes, err := repo.Remotes(ctx)
	if err != nil {
		return nil, err
	}
	var hosted []Remote
	for _, remote := range remotes {
		repository, ok := h.Sites.ParseRemote(remote.URL)
		// An insteadOf setting can lead to a mirror, or expand a short name.
		if !ok || (!h.Sites.Knows(repository) && remote.Configured != remote.URL) {
			if configured, named := h.Sites.ParseRemote(remote.Configured); named && (!ok || h.Sites.Knows(configured)) {
				repository = configured
				ok = true
			}
		}
		if ok {
			hosted = append(hosted, Remote{remote, repository})
		}
	}
	return hosted, nil
}

// Repository is the repository that a pull request number alone belongs
// to: the one named, else GH_REPO, else the clone's.
func (h *Hosts) Repository(ctx context.Context, named string) (model.Repository, error) {
	if name := cmp.Or(named, os.Getenv("GH_REPO")); name != "" {
		return h.Sites.ParseRepository(name)
	}
	const nextStep = "; name the repository with -R OWNER/REPO"
	repo, err := h.clone()
	if errors.Is(err, git.ErrNoRepository) {
		return model.Repository{}, errors.New("this folder is not in a clone" + nextStep)
	} else if err != nil {
		return model.Repository{}, err
	}
	remotes, err := h.Remotes(ctx, repo)
	if err != nil {
		return model.Repository{}, err
	}
	for _, remote := range remotes {
		if h.Sites.Knows(remote.Repository) {
			return remote.Repository, nil
		}
	}
	return model.Repository{}, errors.New("no git remote points to a GitHub host that gh knows" + nextStep + otherHostAdvice(ctx, repo))
}

// otherHostAdvice says how to make the first remote's server known, if it has one.
func otherHostAdvice(ctx context.Context, repo *git.Repo) string {
	remotes, _ := repo.Remotes(ctx)
	for _, remote := range remotes {
		if at, ok := parseURL(remote.URL); ok {
			return "; or, if the host is not GitHub, " + howToAdd(at, model.GitHub)
		}
	}
	return ""
}
