// Package trends sums up many reviews. It is pure, and its results are in a
// fixed order: the largest count first, then by name.
package trends

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/model"
)

// An Entry is a finding with where it was made.
type Entry struct {
	*model.Finding
	Repository string
	// Author is the pull request's author, and empty for a local change.
	Author string
}

// Options bound a report.
type Options struct {
	Now    time.Time
	Weeks  int // how far back to look
	Pushes int // how many pushes Resolved runs to
	Top    int // the most files and authors to list
}

// A Report is the trends of a period. Its JSON tags are what stats prints.
type Report struct {
	Since time.Time `json:"since"`
	// Findings counts those that were not rejected, and Weekly splits them into
	// spans of seven days, the oldest first.
	Findings int   `json:"findings"`
	Weekly   []int `json:"weekly"`

	Files      []File       `json:"files"`
	Authors    []Author     `json:"authors"`
	Resolved   []Resolved   `json:"resolved"`
	Acceptance []Acceptance `json:"acceptance"`
}

// A File is a place where findings gather.
type File struct {
	Repository string `json:"repo"`
	Path       string `json:"path"`
	Findings   int    `json:"findings"`
	Open       int    `json:"open"`
	Weekly     []int  `json:"weekly"`
}

// An Author is someone whose pull requests had findings that the user accepted.
type Author struct {
	Login    string `json:"login"`
	Findings int    `json:"findings"`
	Kinds    []Kind `json:"kinds"`
}

// A Kind is a category of finding, and how often it came up.
type Kind struct {
	Category string `json:"category"`
	Findings int    `json:"findings"`
}

// Resolved says how many accepted findings closed within some pushes, of those
// that have met at least one.
type Resolved struct {
	Pushes   int     `json:"pushes"`
	Resolved int     `json:"resolved"`
	Of       int     `json:"of"`
	Share    float64 `json:"share"`
}

// Acceptance says what the user made of one model's findings, with a breakdown
// whose entries have a Category in place of a Model.
type Acceptance struct {
	Model      string       `json:"model,omitempty"`
	Category   string       `json:"category,omitempty"`
	Accepted   int          `json:"accepted"`
	Rejected   int          `json:"rejected"`
	Rate       float64      `json:"rate"`
	Categories []Acceptance `json:"categories,omitempty"`
}

const week = 7 * 24 * time.Hour

// Summarise reports on the findings made within the period. Threads that other
// people began are left out.
func Summarise(entries []Entry, o Options) Report {
	since := o.Now.Add(-time.Duration(o.Weeks) * week)
	entries = where(entries, func(e Entry) bool { return e.Source != model.FromThread && e.CreatedAt.After(since) })
	standing := where(entries, func(e Entry) bool { return e.Decision != model.Rejected })
	accepted := where(standing, isAccepted)
	return Report{
		Since: since, Findings: len(standing), Weekly: weekly(standing, o),
		Files: files(standing, o), Authors: authors(accepted, o), Resolved: resolved(accepted, o), Acceptance: acceptance(entries),
	}
}

func isAccepted(e Entry) bool { return e.Decision == model.Accepted || e.Private }

func where(entries []Entry, keep func(Entry) bool) []Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return !keep(e) })
}

// groups splits entries by a name, the largest group first.
func groups(entries []Entry, name func(Entry) string) [][]Entry {
	byName := map[string][]Entry{}
	for _, e := range entries {
		byName[name(e)] = append(byName[name(e)], e)
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b []Entry) int {
		return cmp.Or(len(b)-len(a), cmp.Compare(name(a[0]), name(b[0])))
	})
}

func weekly(entries []Entry, o Options) []int {
	counts := make([]int, o.Weeks)
	for _, e := range entries {
		counts[o.Weeks-1-max(int(o.Now.Sub(e.CreatedAt)/week), 0)]++
	}
	return counts
}

func files(entries []Entry, o Options) []File {
	files := []File{}
	all := groups(entries, func(e Entry) string { return e.Repository + "\x00" + e.Anchor.Path })
	for _, group := range all[:min(len(all), o.Top)] {
		open := len(where(group, Entry.Open))
		files = append(files, File{group[0].Repository, group[0].Anchor.Path, len(group), open, weekly(group, o)})
	}
	return files
}

func category(e Entry) string { return cmp.Or(e.Category, "comment") }

func authors(entries []Entry, o Options) []Author {
	authors := []Author{}
	all := groups(where(entries, func(e Entry) bool { return e.Author != "" }), func(e Entry) string { return e.Author })
	for _, group := range all[:min(len(all), o.Top)] {
		author := Author{Login: group[0].Author, Findings: len(group)}
		for _, kind := range groups(group, category) {
			author.Kinds = append(author.Kinds, Kind{category(kind[0]), len(kind)})
		}
		authors = append(authors, author)
	}
	return authors
}

// pushes falls back on rounds, each of which took a push, for a finding that
// another machine followed.
func pushes(e Entry) int { return max(e.Pushes, e.ClosedRound-e.SinceRound) }

func resolved(entries []Entry, o Options) []Resolved {
	tried := where(entries, func(e Entry) bool { return pushes(e) > 0 })
	shares := []Resolved{}
	for within := 1; within <= o.Pushes && len(tried) > 0; within++ {
		closed := len(where(tried, func(e Entry) bool { return e.Status.Closed() && pushes(e) <= within }))
		shares = append(shares, Resolved{within, closed, len(tried), float64(closed) / float64(len(tried))})
	}
	return shares
}

func acceptance(entries []Entry) []Acceptance {
	decided := where(entries, func(e Entry) bool {
		return e.Source == model.FromModel && (isAccepted(e) || e.Decision == model.Rejected)
	})
	rate := func(group []Entry) Acceptance {
		accepted := len(where(group, isAccepted))
		return Acceptance{Accepted: accepted, Rejected: len(group) - accepted, Rate: float64(accepted) / float64(len(group))}
	}
	models := []Acceptance{}
	for _, group := range groups(decided, func(e Entry) string { return e.Origin }) {
		total := rate(group)
		total.Model = cmp.Or(group[0].Origin, "unknown")
		for _, kind := range groups(group, category) {
			part := rate(kind)
			part.Category = category(kind[0])
			total.Categories = append(total.Categories, part)
		}
		models = append(models, total)
	}
	return models
}
