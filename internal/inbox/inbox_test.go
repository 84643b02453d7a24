package inbox

import (
	"slices"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

func newApp(t *testing.T) (*app.App, *store.Store) {
	t.Helper()
	t.Setenv("GH_HOST", "github.com")
	a := app.New(t.Context(), app.Options{Dir: t.TempDir(), DataDir: t.TempDir()})
	t.Cleanup(a.Close)
	db, err := a.Store()
	if err != nil {
		t.Fatal(err)
	}
	return a, db
}

func openView(t *testing.T, db *store.Store, ref model.PullRequestRef) store.View {
	t.Helper()
	view, err := db.OpenView(t.Context(), app.PullRequest, app.PullRequestTarget(ref).Alias)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func TestAPublicHostAndItsProjectAreKnownOnceAPullRequestThereWasOpened(t *testing.T) {
	a, db := newApp(t)
	openView(t, db, model.PullRequestRef{Repository: model.Repository{Host: "dev.azure.com", Owner: "acme/web", Name: "shop", Kind: model.Azure}, Number: 7})

	names, err := store.Get(t.Context(), db, store.View{}, func(tx *store.Tx) ([]string, error) { return knownHosts(tx, a) })
	if want := []string{"github.com", "dev.azure.com"}; err != nil || !slices.Equal(names, want) {
		t.Errorf("hosts = %q, %v; want %q", names, err, want)
	}
	projects, err := projectsOn(t.Context(), a, "dev.azure.com")
	if want := []string{"acme/web"}; err != nil || !slices.Equal(projects, want) {
		t.Errorf("projects = %q, %v; want %q", projects, err, want)
	}
}

var shopOnGitHub = model.Repository{Host: "github.com", Owner: "acme", Name: "shop"}

func TestAnUnsentGeneralCommentIsListedThoughTheHostListsNothing(t *testing.T) {
	a, db := newApp(t)
	pr := model.PullRequest{ID: "PR_7", State: "OPEN", Ref: model.PullRequestRef{Repository: shopOnGitHub, Number: 7}}
	unsent := record.New(record.Options{Store: db, View: openView(t, db, pr.Ref)})
	err := unsent.Update(t.Context(), func(tx *store.Tx) error {
		return store.Document[model.PullRequest]{Scope: store.PerRecord, Name: "pull_request"}.Put(tx, pr)
	})
	if err == nil {
		_, _, err = unsent.Comment(t.Context(), "After the release?")
	}
	if err != nil {
		t.Fatal(err)
	}
	if inbox, err := Stored(t.Context(), a); err != nil || len(inbox.Entries) != 1 || inbox.Entries[0].Unsent != 1 {
		t.Errorf("entries = %+v, %v", inbox.Entries, err)
	}
}

func TestTheStoredInboxKeepsAStackTogether(t *testing.T) {
	a, db := newApp(t)
	var listings []model.Listing
	for _, number := range []int{1, 2, 3} {
		ref := model.PullRequestRef{Repository: shopOnGitHub, Number: number}
		listings = append(listings, model.Listing{Ref: ref, Requested: true, UpdatedAt: time.Unix(int64(number), 0)})
	}
	listings[2].Stack = model.Stack{Entries: []model.StackEntry{{Number: 1}, {Number: 3}}}
	err := db.Update(t.Context(), store.View{}, func(tx *store.Tx) error {
		return inboxDocument.Keyed("github.com").Put(tx, storedInbox{Listings: listings})
	})
	if err != nil {
		t.Fatal(err)
	}
	inbox, err := Stored(t.Context(), a)
	var order []int
	for _, e := range inbox.Entries {
		order = append(order, e.Ref.Number)
	}
	if want := []int{1, 3, 2}; err != nil || !slices.Equal(order, want) {
		t.Errorf("order = %v, %v; want %v", order, err, want)
	}
}
