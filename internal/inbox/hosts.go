package inbox

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// knownHosts are gh's default host, those in the settings, and the public ones of
// which the store has a pull request or a list. No other is ever asked.
func knownHosts(tx *store.Tx, a *app.App) ([]string, error) {
	names := []string{forge.DefaultHost()}
	for _, site := range a.Hosts.Sites {
		names = append(names, site.Host)
	}
	repositories, err := tx.HostedRepositories()
	if err != nil {
		return nil, err
	}
	for _, site := range hosts.PublicSites() {
		stored, err := inboxDocument.Keyed(site.Host).Get(tx)
		if err != nil {
			return nil, err
		}
		opened := slices.ContainsFunc(repositories, func(key string) bool { return strings.HasPrefix(key, site.Host+"/") })
		if (opened || !stored.FetchedAt.IsZero()) && !slices.Contains(names, site.Host) {
			names = append(names, site.Host)
		}
	}
	return names, nil
}

// Hosts lists those to ask: the known ones, and that of the clone. One for which
// there has never been a token is left out, unless it is in the settings or is the
// only one, so that someone who uses only GitLab hears nothing of GitHub.
func Hosts(ctx context.Context, a *app.App) ([]string, error) {
	db, err := a.Store()
	if err != nil {
		return nil, err
	}
	names, err := store.Get(ctx, db, store.View{}, func(tx *store.Tx) ([]string, error) { return knownHosts(tx, a) })
	if err != nil {
		return nil, err
	}
	if here, err := a.Hosts.Repository(ctx, ""); err == nil && here.Kind != model.GitHub && !slices.Contains(names, here.Host) {
		names = append(names, here.Host)
	}
	if len(names) == 1 {
		return names, nil
	}
	inUse := slices.DeleteFunc(slices.Clone(names), func(host string) bool { return neverSignedIn(ctx, a, host) })
	if len(inUse) == 0 {
		return names, nil
	}
	return inUse, nil
}

func neverSignedIn(ctx context.Context, a *app.App, host string) bool {
	if slices.ContainsFunc(a.Hosts.Sites, func(site hosts.Site) bool { return site.Host == host }) || !fetchedAt(ctx, a, host).IsZero() {
		return false
	}
	_, err := a.Hosts.Client(host)
	return errors.Is(err, forge.ErrNotSignedIn)
}

// fetchedAt is zero if the store has no list of a host, or cannot say.
func fetchedAt(ctx context.Context, a *app.App, host string) time.Time {
	db, err := a.Store()
	if err != nil {
		return time.Time{}
	}
	stored, _ := store.Get(ctx, db, store.View{}, inboxDocument.Keyed(host).Get)
	return stored.FetchedAt
}

// Name is a pull request as a command takes it, which outside GitHub needs the host.
func Name(ref model.PullRequestRef) string {
	if ref.Repository.Kind == model.GitHub {
		return ref.String()
	}
	return ref.Repository.Host + "/" + ref.String()
}
