package hosts

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Remote is a git remote that names a repository on a code host.
type Remote struct {
	git.Remote
	Repository model.Repository
}

// Remotes lists the clone's remotes in the order that gh prefers them.
func Remotes(ctx context.Context, repo *git.Repo) ([]Remote, error) {
	remotes, err := repo.Remotes(ctx)
	if err != nil {
		return nil, err
	}
	var hosted []Remote
	for _, remote := range remotes {
		repository, ok := forge.ParseRemote(remote.URL)
		// An insteadOf setting can lead to a mirror, or expand a short name.
		if !ok || (!forge.KnownHost(repository.Host) && remote.Configured != remote.URL) {
			if configured, named := forge.ParseRemote(remote.Configured); named && (!ok || forge.KnownHost(configured.Host)) {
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
		return forge.ParseRepository(name)
	}
	const nextStep = "; name the repository with -R OWNER/REPO"
	repo, err := h.clone()
	if errors.Is(err, git.ErrNoRepository) {
		return model.Repository{}, errors.New("this folder is not in a clone" + nextStep)
	} else if err != nil {
		return model.Repository{}, err
	}
	remotes, err := Remotes(ctx, repo)
	if err != nil {
		return model.Repository{}, err
	}
	for _, remote := range remotes {
		if forge.KnownHost(remote.Repository.Host) {
			return remote.Repository, nil
		}
	}
	return model.Repository{}, errors.New("no git remote points to a GitHub host that gh knows" + nextStep)
}

// Key is how the store names a hosted repository.
func Key(r model.Repository) string { return strings.ToLower(r.Host + "/" + r.String()) }

// FromKey reverses Key, and reports false for a directory.
func FromKey(key string) (model.Repository, bool) {
	parts := strings.Split(key, "/")
	if len(parts) != 3 || parts[0] == "" || strings.Contains(parts[0], ":") {
		return model.Repository{}, false
	}
	return model.Repository{Host: parts[0], Owner: parts[1], Name: parts[2]}, true
}
