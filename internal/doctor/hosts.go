package doctor

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/model"
)

// hostChecks are for the clone's host, or else gh's, and for those in the settings.
// Each is named after its kind.
func hostChecks(ctx context.Context, a *app.App) (checks []check) {
	here, err := a.Hosts.Repository(ctx, "")
	if err != nil {
		here = model.Repository{Host: forge.DefaultHost()}
	}
	repos := []model.Repository{here}
	for _, site := range a.Hosts.Sites {
		if site.Host != here.Host {
			repos = append(repos, model.Repository{Host: site.Host, Kind: site.Kind})
		}
	}
	for _, repo := range repos {
		checks = append(checks, check{cmp.Or(string(repo.Kind), "github"), func() Checkup { return checkSignIn(ctx, a, repo) }})
	}
	return checks
}

func checkSignIn(ctx context.Context, a *app.App, repo model.Repository) Checkup {
	var login string
	client, err := a.Hosts.Client(repo.Host)
	if err == nil && repo.Owner != "" {
		client.SearchAlso(repo.Owner) // Azure DevOps is asked by organisation
	}
	if err == nil {
		login, err = client.Viewer(ctx)
	}
	switch {
	case err == nil:
		return healthy("signed in to %s as %s", repo.Host, login)
	case errors.Is(err, forge.ErrNotSignedIn) && repo.Kind == model.GitHub:
		return limited("not signed in to "+repo.Host+", so its pull requests cannot be reviewed", "run `gh auth login --hostname "+repo.Host+"`")
	case errors.Is(err, forge.ErrOffline):
		return limited(err.Error(), "check the network; pull requests opened before work offline")
	}
	problem, remedy, _ := strings.Cut(err.Error(), "; ")
	return limited(problem, cmp.Or(remedy, "check the host's address and its token"))
}
