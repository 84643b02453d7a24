package trends

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestSummarise(t *testing.T) {
	now := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	entry := func(daysAgo int, path, category string, decision model.Decision, change func(*Entry)) Entry {
		e := Entry{Finding: &model.Finding{}, Repository: "shop", Author: "author"}
		e.Source, e.Origin, e.Category, e.Decision = model.FromModel, "coder", category, decision
		e.CreatedAt, e.Anchor.Path, e.SinceRound = now.AddDate(0, 0, -daysAgo), path, 1
		if change != nil {
			change(&e)
		}
		return e
	}
	got := Summarise([]Entry{
		entry(1, "pay.go", "security", model.Accepted, func(e *Entry) { e.Status, e.Pushes = model.Addressed, 1 }),
		entry(8, "pay.go", "security", model.Accepted, func(e *Entry) { e.Status, e.ClosedRound = model.Obsolete, 3 }),
		entry(9, "pay.go", "naming", model.Accepted, func(e *Entry) { e.Pushes = 4 }),
		entry(-1, "api.go", "naming", model.Proposed, nil), // the clock was set back
		entry(2, "api.go", "naming", model.Rejected, nil),
		entry(3, "cart.go", "", model.Accepted, func(e *Entry) { e.Source, e.Author, e.Pushes = model.FromHuman, "", 1 }),
		entry(2, "api.go", "", model.Proposed, func(e *Entry) { e.Source = model.FromThread }),
		entry(21, "old.go", "security", model.Accepted, nil),
	}, Options{Now: now, Weeks: 3, Pushes: 2, Top: 2})

	want := Report{
		Since: now.AddDate(0, 0, -21), Findings: 5, Weekly: []int{0, 2, 3},
		Files:    []File{{"shop", "pay.go", 3, 1, []int{0, 2, 1}}, {"shop", "api.go", 1, 1, []int{0, 0, 1}}},
		Authors:  []Author{{"author", 3, []Kind{{"security", 2}, {"naming", 1}}}},
		Resolved: []Resolved{{1, 1, 4, 0.25}, {2, 2, 4, 0.5}},
		Acceptance: []Acceptance{{Model: "coder", Accepted: 3, Rejected: 1, Rate: 0.75, Categories: []Acceptance{
			{Category: "naming", Accepted: 1, Rejected: 1, Rate: 0.5}, {Category: "security", Accepted: 2, Rate: 1},
		}}},
	}
	if difference := cmp.Diff(want, got); difference != "" {
		t.Error(difference)
	}
}
