package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// Fresh asks every host at once, and stores the answers. It fails only if none
// answers; otherwise the inbox has the Failures. If arrived is not nil, it is given
// the inbox after each answer but the last, so that a slow host holds up no other.
func Fresh(ctx context.Context, a *app.App, arrived func(Inbox)) (Inbox, error) {
	names, err := Hosts(ctx, a)
	if err != nil {
		return Inbox{}, err
	}
	failures := make([]error, len(names))
	finished := make(chan struct{})
	for i, host := range names {
		go func() {
			_, failures[i] = fetchListings(ctx, a, host)
			finished <- struct{}{}
		}()
	}
	for left := len(names); left > 0; left-- {
		<-finished
		if arrived == nil || left == 1 {
			continue
		}
		if soFar, err := Stored(ctx, a); err == nil {
			arrived(soFar)
		}
	}
	if !slices.Contains(failures, nil) {
		return Inbox{}, errors.Join(failures...)
	}
	inbox, err := Stored(ctx, a)
	for i, failure := range failures {
		if failure != nil {
			inbox.Failures = errors.Join(inbox.Failures, behind(names[i], fetchedAt(ctx, a, names[i]), failure))
		}
	}
	return inbox, err
}

// behind says what the inbox shows of a host that did not answer.
func behind(host string, fetchedAt time.Time, cause error) error {
	if fetchedAt.IsZero() {
		return fmt.Errorf("nothing of %s is listed: %w", host, cause)
	}
	return fmt.Errorf("the list of %s is from %s: %w", host, text.RelativeTimeAgo(time.Now(), fetchedAt), cause)
}

func fetchListings(ctx context.Context, a *app.App, host string) ([]model.Listing, error) {
	found, err := involved(ctx, a, host)
	// The tokens of glab and az last an hour or two, and those commands renew them.
	if site, _ := a.Hosts.Sites.Find(host); errors.Is(err, forge.ErrNotSignedIn) && site.Kind != model.GitHub && site.TokenEnv == "" {
		a.Hosts.Forget(host)
		found, err = involved(ctx, a, host)
	}
	if err != nil {
		return nil, err
	}
	db, err := a.Store()
	if err != nil {
		return nil, err
	}
	document := inboxDocument.Keyed(host)
	return found.Listings, db.Update(ctx, store.View{}, func(tx *store.Tx) error {
		last, err := document.Get(tx)
		if err != nil {
			return err
		}
		pinReviewedHeads(found.Listings, last.Listings)
		return document.Put(tx, found)
	})
}

func involved(ctx context.Context, a *app.App, host string) (found storedInbox, err error) {
	client, err := a.Hosts.Client(host)
	if err != nil {
		return found, err
	}
	if site, _ := a.Hosts.Sites.Find(host); site.Kind == model.Azure {
		known, err := projectsOn(ctx, a, host)
		if err != nil {
			return found, err
		}
		found.Projects = client.SearchAlso(known...)
	}
	var hidden forge.Hidden
	found.Listings, hidden, err = client.InvolvedWithHidden(ctx)
	found.FetchedAt = time.Now()
	found.Hidden = describeHidden(hidden)
	if found.Projects != nil {
		found.Hidden = describeSearch(host, found.Projects, hidden)
	}
	return found, err
}

// pinReviewedHeads undoes GitHub's re-pointing of a review at a force-push: a
// review is of the head in its marker, or else the one it was first seen with.
func pinReviewedHeads(listings, earlier []model.Listing) {
	firstSeen := map[string]string{}
	for _, l := range earlier {
		firstSeen[l.Review.ID] = l.Review.Commit
	}
	for i := range listings {
		review := &listings[i].Review
		review.Commit = cmp.Or(firstSeen[review.ID], review.Commit)
		for _, round := range post.Parse(review.Body).Rounds {
			review.Commit = round.Head
		}
		review.Body = ""
	}
}
