package app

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

// A hostedRemote is a git remote that names a repository on a code host.
type hostedRemote struct {
	git.Remote
	Repository model.Repository
}

// hostedRemotes lists the clone's remotes in the order that gh prefers them.
func hostedRemotes(ctx context.Context, repo *git.Repo) ([]hostedRemote, error) {
	remotes, err := repo.Remotes(ctx)
	if err != nil {
		return nil, err
	}
	var hosted []hostedRemote
	for _, remote := range remotes {
		repository, ok := forge.ParseRemote(remote.URL)
		// An insteadOf setting can lead to a mirror, or expand a short name.
		if !ok || !forge.KnownHost(repository.Host) && remote.Configured != remote.URL {
			if configured, named := forge.ParseRemote(remote.Configured); named && (!ok || forge.KnownHost(configured.Host)) {
				repository, ok = configured, true
			}
		}
		if ok {
			hosted = append(hosted, hostedRemote{remote, repository})
		}
	}
	return hosted, nil
}

// hostedRepository is the repository that a bare pull request number belongs
// to: the one named, else GH_REPO, else the clone's.
func (a *App) hostedRepository(ctx context.Context, named string) (model.Repository, error) {
	if name := cmp.Or(named, os.Getenv("GH_REPO")); name != "" {
		return forge.ParseRepository(name)
	}
	const nextStep = "; name the repository with -R OWNER/REPO"
	repo, err := a.repo()
	if errors.Is(err, git.ErrNoRepository) {
		return model.Repository{}, errors.New("this folder is not in a clone" + nextStep)
	} else if err != nil {
		return model.Repository{}, err
	}
	remotes, err := hostedRemotes(ctx, repo)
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

// repositoryKey is how the store names a hosted repository.
func repositoryKey(r model.Repository) string { return strings.ToLower(r.Host + "/" + r.String()) }

// localRepositoryKey is how the store names the clone: as its hosted
// repository, else by its git directory.
func (a *App) localRepositoryKey(ctx context.Context, repo *git.Repo) (string, error) {
	remotes, err := hostedRemotes(ctx, repo)
	if err != nil || len(remotes) == 0 {
		return repo.CommonDir, err
	}
	key := repositoryKey(remotes[0].Repository)
	db, err := a.store()
	if err != nil {
		return "", err
	}
	// Reviews made before the first remote was added come along.
	return key, db.RenameRepository(ctx, repo.CommonDir, key)
}

// repositoryOfKey reverses repositoryKey, and reports false for a directory.
func repositoryOfKey(key string) (model.Repository, bool) {
	parts := strings.Split(key, "/")
	if len(parts) != 3 || parts[0] == "" || strings.Contains(parts[0], ":") {
		return model.Repository{}, false
	}
	return model.Repository{Host: parts[0], Owner: parts[1], Name: parts[2]}, true
}
