package inbox

import (
	"context"
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/store"
)

// projectsOn lists what to search on Azure DevOps, which has no search of a whole host: the
// clone's project, those searched before, and those of the stored pull requests.
func projectsOn(ctx context.Context, a *app.App, host string) (owners []string, err error) {
	if here, err := a.Hosts.Repository(ctx, ""); err == nil && here.Host == host {
		owners = append(owners, here.Owner)
	}
	db, err := a.Store()
	if err != nil {
		return nil, err
	}
	return store.Get(ctx, db, store.View{}, func(tx *store.Tx) ([]string, error) {
		last, err := inboxDocument.Keyed(host).Get(tx)
		if err != nil {
			return nil, err
		}
		owners = append(owners, last.Projects...)
		repositories, err := tx.HostedRepositories()
		for _, key := range repositories {
			if repo, _ := a.Hosts.Sites.FromKey(key); repo.Host == host {
				owners = append(owners, repo.Owner)
			}
		}
		return owners, err
	})
}

// describeSearch names the projects, since a pull request in any other is missed.
func describeSearch(host string, projects []string, hidden forge.Hidden) string {
	text := fmt.Sprintf("On %s only these projects were searched: %s.", host, strings.Join(projects, ", "))
	if hidden.Count > 0 {
		text += fmt.Sprintf(" The token cannot read %d of them.", hidden.Count)
	}
	return text
}
