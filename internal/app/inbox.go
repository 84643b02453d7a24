package app

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/watch"
	"github.com/gh-grippy/gh-grippy/model"
)

// An Inbox is the user's open pull requests on gh's default host.
type Inbox struct {
	// Entries are by group, and the last updated first in each.
	Entries []InboxEntry
	// FetchedAt is zero if GitHub has never been asked.
	FetchedAt time.Time
}

// An InboxEntry is a pull request with what the store knows of its review.
type InboxEntry struct {
	model.Listing
	Group watch.Group
	Why   string
	// Stored is set once it has been synced, so that its findings are known.
	Stored       bool
	OpenFindings int
	// Unsent counts what the user wrote or accepted and has not submitted.
	Unsent int
}

// Request opens the entry's pull request.
func (e InboxEntry) Request() Request { return requestFor(pullRequestTarget(e.Ref)) }

type storedInbox struct {
	Listings  []model.Listing `json:"listings"`
	FetchedAt time.Time       `json:"fetched_at"`
}

// inboxDocument is keyed by host.
var inboxDocument = store.Document[storedInbox]{Scope: store.PerStore, Name: "inbox"}

// StoredInbox is the inbox as GitHub last gave it, with no network.
func (a *App) StoredInbox(ctx context.Context) (Inbox, error) {
	db, err := a.store()
	if err != nil {
		return Inbox{}, err
	}
	return store.Get(ctx, db, store.View{}, func(tx *store.Tx) (Inbox, error) { return readInbox(tx, forge.DefaultHost()) })
}

// FreshInbox asks GitHub, and stores the answer.
func (a *App) FreshInbox(ctx context.Context) (Inbox, error) {
	if _, err := a.fetchListings(ctx); err != nil {
		return Inbox{}, err
	}
	return a.StoredInbox(ctx)
}

func (a *App) fetchListings(ctx context.Context) ([]model.Listing, error) {
	host := forge.DefaultHost()
	client, err := a.github(host)
	if err != nil {
		return nil, err
	}
	listings, err := client.Involved(ctx)
	if err != nil {
		return nil, err
	}
	db, err := a.store()
	if err != nil {
		return nil, err
	}
	document := inboxDocument.Keyed(host)
	return listings, db.Update(ctx, store.View{}, func(tx *store.Tx) error {
		last, err := document.Get(tx)
		if err != nil {
			return err
		}
		pinReviewedHeads(listings, last.Listings)
		return document.Put(tx, storedInbox{listings, time.Now()})
	})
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

func readInbox(tx *store.Tx, host string) (Inbox, error) {
	stored, err := inboxDocument.Keyed(host).Get(tx)
	if err != nil {
		return Inbox{}, err
	}
	var listed []store.Alias
	for _, listing := range stored.Listings {
		listed = append(listed, pullRequestTarget(listing.Ref).alias)
	}
	views, err := tx.InboxViews(host, listed, outboxDocument.Name)
	if err != nil {
		return Inbox{}, err
	}
	local := map[store.Alias]localReview{}
	for _, view := range views {
		review, err := readLocalReview(tx.In(view))
		if err != nil {
			return Inbox{}, err
		}
		local[pullRequestTarget(review.pr.Ref).alias] = review
	}
	inbox := Inbox{FetchedAt: stored.FetchedAt}
	for _, listing := range stored.Listings {
		alias := pullRequestTarget(listing.Ref).alias
		// The review may have seen it close since the list was fetched.
		if review := local[alias]; review.pr.ID == "" || review.pr.Open() || review.pr.FetchedAt.Before(stored.FetchedAt) {
			inbox.Entries = append(inbox.Entries, review.entry(listing))
		}
		delete(local, alias)
	}
	for _, review := range local {
		if review.unsent > 0 && review.pr.Open() {
			inbox.Entries = append(inbox.Entries, review.entry(review.pr.Listing()))
		}
	}
	groups := watch.Groups()
	slices.SortFunc(inbox.Entries, func(a, b InboxEntry) int {
		return cmp.Or(slices.Index(groups, a.Group)-slices.Index(groups, b.Group), b.UpdatedAt.Compare(a.UpdatedAt), cmp.Compare(a.URL, b.URL))
	})
	return inbox, nil
}

// A localReview is what the inbox needs from one record.
type localReview struct {
	pr           model.PullRequest
	open, unsent int
	lastEnded    model.Round
}

func readLocalReview(tx *store.Tx) (localReview, error) {
	state, work, err := readUnsent(tx)
	if err != nil {
		return localReview{}, err
	}
	review := localReview{pr: *state.PullRequest, unsent: work.total()}
	for _, f := range state.Findings {
		if settled := f.Source == model.FromThread && f.Thread != nil && f.Thread.Resolved; f.Open() && !settled {
			review.open++
		}
	}
	for _, round := range state.Rounds {
		if round.Ended() {
			review.lastEnded = round
		}
	}
	return review, nil
}

func (r localReview) entry(listing model.Listing) InboxEntry {
	work := watch.Work{ReviewedHead: listing.Review.Commit, ReviewedAt: listing.Review.SubmittedAt, Unsent: r.unsent > 0}
	// A round that only resolves threads makes no review on GitHub.
	if r.lastEnded.EndedAt.After(work.ReviewedAt) {
		work.ReviewedHead, work.ReviewedAt = r.lastEnded.Head, r.lastEnded.EndedAt
	}
	entry := InboxEntry{Listing: listing, Stored: r.pr.ID != "", OpenFindings: r.open, Unsent: r.unsent}
	entry.Group, entry.Why = watch.Turn(listing, work)
	return entry
}
