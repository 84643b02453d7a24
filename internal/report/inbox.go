package report

import (
	"time"

	"github.com/gh-grippy/gh-grippy/internal/inbox"
	"github.com/gh-grippy/gh-grippy/internal/watch"
	"github.com/gh-grippy/gh-grippy/model"
)

// An InboxEntry is one pull request of the inbox.
type InboxEntry struct {
	Group        watch.Group       `json:"group"`
	Why          *string           `json:"why"`
	Host         string            `json:"host"`
	Repo         string            `json:"repo"`
	Number       int               `json:"number"`
	URL          string            `json:"url"`
	Title        string            `json:"title"`
	Author       *string           `json:"author"`
	Draft        bool              `json:"draft"`
	Head         string            `json:"head"`
	Files        int               `json:"files"`
	Additions    int               `json:"additions"`
	Deletions    int               `json:"deletions"`
	Checks       *model.CheckState `json:"checks"`
	UpdatedAt    time.Time         `json:"updated_at"`
	OpenFindings *int              `json:"open_findings"`
	Unsent       int               `json:"unsent"`
	Stack        []int             `json:"stack"`
}

// NewInbox reports the entries of an inbox.
func NewInbox(listed inbox.Inbox) []InboxEntry { return each(listed.Entries, newInboxEntry) }

func newInboxEntry(e inbox.Entry) InboxEntry {
	entry := InboxEntry{
		Group: e.Group, Why: orNull(e.Why), Host: e.Ref.Repository.Host, Repo: e.Ref.Repository.String(), Number: e.Ref.Number, URL: e.URL,
		Title: e.Title, Author: orNull(e.Author), Draft: e.Draft, Head: e.Head,
		Files: e.ChangedFiles, Additions: e.Additions, Deletions: e.Deletions,
		Checks: orNull(e.Checks), UpdatedAt: e.UpdatedAt.UTC().Truncate(time.Second), Unsent: e.Unsent,
		Stack: stackNumbers(e.Stack),
	}
	if e.Stored {
		entry.OpenFindings = &e.OpenFindings
	}
	return entry
}

// An Event is one line of what watch prints.
type Event struct {
	Kind   watch.Kind `json:"kind"`
	Host   string     `json:"host"`
	Repo   string     `json:"repo"`
	Number int        `json:"number"`
	Head   string     `json:"head"`
	Title  string     `json:"title"`
	URL    string     `json:"url"`
}

// NewEvent reports news of a pull request.
func NewEvent(e watch.Event) Event {
	return Event{
		Kind: e.Kind, Host: e.Ref.Repository.Host, Repo: e.Ref.Repository.String(), Number: e.Ref.Number, Head: e.Head, Title: e.Title, URL: e.URL,
	}
}
