// Package inbox lists the pull requests that involve the user, polls them for
// news, and prepares them for use offline. It only reads from a host, and nothing
// that it opens counts as seen.
package inbox

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/internal/watch"
	"github.com/gh-grippy/gh-grippy/model"
)

// An Inbox is the user's open pull requests on all their hosts.
type Inbox struct {
	// Entries are by group, and the last updated first in each, with a stack together.
	Entries []Entry
	// FetchedAt is when a host last answered, and zero if none ever has.
	FetchedAt time.Time
	// Hidden is a sentence on the pull requests that the token may not see, or empty.
	Hidden string
	// Failures are of the hosts that did not answer Fresh, whose entries are older.
	Failures error
}

// An Entry is a pull request with what the store knows of its review.
type Entry struct {
	model.Listing
	Group watch.Group
	Why   string
	// Stored is set once it has been synced, so that its findings are known.
	Stored       bool
	OpenFindings int
	// Unsent counts what the user wrote or accepted and has not submitted.
	Unsent int
	// ReviewedAt is when the user last submitted a review of it.
	ReviewedAt time.Time

	// readStack is its stack as the review last read it, if it still has that head.
	readStack model.Stack
}

// Request opens the entry's pull request.
func (e Entry) Request() app.Request { return app.PullRequestTarget(e.Ref).Request() }

type storedInbox struct {
	Listings  []model.Listing `json:"listings"`
	FetchedAt time.Time       `json:"fetched_at"`
	Hidden    string          `json:"hidden,omitempty"`
	// Projects are those searched, on a host that is not searched whole.
	Projects []string `json:"projects,omitempty"`
}

// inboxDocument is keyed by host.
var inboxDocument = store.Document[storedInbox]{Scope: store.PerStore, Name: "inbox"}

// Stored is the inbox as the hosts last gave it, with no network.
func Stored(ctx context.Context, a *app.App) (Inbox, error) {
	db, err := a.Store()
	if err != nil {
		return Inbox{}, err
	}
	return store.Get(ctx, db, store.View{}, func(tx *store.Tx) (Inbox, error) { return readInbox(tx, a) })
}

func readInbox(tx *store.Tx, a *app.App) (Inbox, error) {
	names, err := knownHosts(tx, a)
	if err != nil {
		return Inbox{}, err
	}
	var inbox Inbox
	for _, host := range names {
		part, err := readHost(tx, host)
		if err != nil {
			return Inbox{}, err
		}
		inbox.Entries = append(inbox.Entries, part.Entries...)
		inbox.Hidden = strings.TrimSpace(inbox.Hidden + " " + part.Hidden)
		if part.FetchedAt.After(inbox.FetchedAt) {
			inbox.FetchedAt = part.FetchedAt
		}
	}
	joinStacks(inbox.Entries)
	groups := watch.Groups()
	slices.SortFunc(inbox.Entries, func(a, b Entry) int {
		return cmp.Or(slices.Index(groups, a.Group)-slices.Index(groups, b.Group), b.UpdatedAt.Compare(a.UpdatedAt), cmp.Compare(a.URL, b.URL))
	})
	gatherStacks(inbox.Entries)
	return inbox, nil
}

// SpansHosts reports whether the entries are of more than one host.
func (in Inbox) SpansHosts() bool {
	return slices.ContainsFunc(in.Entries, func(e Entry) bool { return e.Ref.Repository.Host != in.Entries[0].Ref.Repository.Host })
}

// readHost leaves the entries unsorted.
func readHost(tx *store.Tx, host string) (Inbox, error) {
	stored, err := inboxDocument.Keyed(host).Get(tx)
	if err != nil {
		return Inbox{}, err
	}
	var listed []store.Alias
	for _, listing := range stored.Listings {
		listed = append(listed, app.PullRequestTarget(listing.Ref).Alias)
	}
	views, err := tx.InboxViews(strings.ToLower(host), listed, submission.OutboxDocument, record.PendingLists())
	if err != nil {
		return Inbox{}, err
	}
	local := map[store.Alias]localReview{}
	for _, view := range views {
		review, err := readLocalReview(tx.In(view))
		if err != nil {
			return Inbox{}, err
		}
		local[app.PullRequestTarget(review.pr.Ref).Alias] = review
	}
	inbox := Inbox{FetchedAt: stored.FetchedAt, Hidden: stored.Hidden}
	for _, listing := range stored.Listings {
		alias := app.PullRequestTarget(listing.Ref).Alias
		// The review may have seen it close since the list was fetched.
		if review := local[alias]; review.pr.ID == "" || review.pr.Open() || review.pr.FetchedAt.Before(stored.FetchedAt) {
			// Submitting answers the request, which the list may not know yet.
			listing.Requested = listing.Requested && !review.lastEnded.EndedAt.After(stored.FetchedAt)
			inbox.Entries = append(inbox.Entries, review.entry(listing))
		}
		delete(local, alias)
	}
	for _, review := range local {
		if review.unsent > 0 && review.pr.Open() {
			inbox.Entries = append(inbox.Entries, review.entry(review.pr.Listing()))
		}
	}
	return inbox, nil
}

// A localReview is what the inbox needs from one record.
type localReview struct {
	pr           model.PullRequest
	open, unsent int
	lastEnded    model.Round
}

func readLocalReview(tx *store.Tx) (localReview, error) {
	state, work, err := submission.ReadUnsent(tx)
	if err != nil {
		return localReview{}, err
	}
	review := localReview{pr: *state.PullRequest, unsent: work.Total()}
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

func (r localReview) entry(listing model.Listing) Entry {
	work := watch.Work{ReviewedHead: listing.Review.Commit, ReviewedAt: listing.Review.SubmittedAt, Unsent: r.unsent > 0}
	// A round that only resolves threads makes no review on the host.
	if r.lastEnded.EndedAt.After(work.ReviewedAt) {
		work.ReviewedHead = r.lastEnded.Head
		work.ReviewedAt = r.lastEnded.EndedAt
	}
	entry := Entry{Listing: listing, Stored: r.pr.ID != "", OpenFindings: r.open, Unsent: r.unsent, ReviewedAt: work.ReviewedAt}
	if s := r.pr.Standing; s != nil && s.Head == listing.Head {
		entry.readStack = s.Stack
	}
	entry.Group, entry.Why = watch.Turn(listing, work)
	return entry
}
