package inbox

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/watch"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Filter narrows the inbox. Letter case does not count, and the zero value keeps all.
type Filter struct {
	// Repo is a repository's name, with or without its owner and host.
	Repo string
	// Text is words that must all be in the title, the author, the branch or OWNER/REPO#N.
	Text string
}

func (f Filter) keeps(e Entry) bool {
	repo := e.Ref.Repository
	if full := strings.ToLower("/" + repo.Host + "/" + repo.String()); f.Repo != "" && !strings.HasSuffix(full, "/"+strings.ToLower(f.Repo)) {
		return false
	}
	said := strings.ToLower(strings.Join([]string{e.Title, e.Author, e.HeadBranch, e.Ref.String()}, " "))
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(f.Text)), func(word string) bool { return !strings.Contains(said, word) })
}

// Filtered is the inbox with only the entries that a filter keeps.
func (in Inbox) Filtered(f Filter) Inbox {
	in.Entries = slices.DeleteFunc(slices.Clone(in.Entries), func(e Entry) bool { return !f.keeps(e) })
	return in
}

// Index is the place of a pull request among the entries, or -1.
func (in Inbox) Index(ref model.PullRequestRef) int {
	return slices.IndexFunc(in.Entries, func(e Entry) bool { return e.Ref == ref })
}

// NextWaiting is the place of the first entry that waits for the user, going round
// from one that they have dealt with in the order of an earlier list. It is -1 if none does.
func (in Inbox) NextWaiting(earlier Inbox, done model.PullRequestRef) int {
	after := earlier.Index(done) + 1
	for _, e := range slices.Concat(earlier.Entries[after:], in.Entries) {
		if i := in.Index(e.Ref); i >= 0 && e.Ref != done && in.Entries[i].Group != watch.Waiting {
			return i
		}
	}
	return -1
}
