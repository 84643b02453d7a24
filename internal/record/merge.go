package record

import (
	"cmp"
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Merger stores what a model or a linter finds. It keeps the findings between
// calls, so it is for one goroutine at a time.
type Merger struct {
	record *Record
	list   lister
}

// Merger begins a run of merges.
func (r *Record) Merger() *Merger { return &Merger{r, cachingLister()} }

// Known lists the stored findings, which the caller must not alter.
func (m *Merger) Known(ctx context.Context) ([]model.Finding, error) {
	return Get(ctx, m.record, m.list)
}

// Merge stores findings that are anchored at the loaded head, and returns
// each as it is stored. One that is known already, in whatever words, keeps its
// id, decision, edits and thread.
func (m *Merger) Merge(ctx context.Context, matcher lifecycle.Matcher, found []model.Finding) ([]model.Finding, error) {
	if len(found) == 0 {
		return nil, nil
	}
	var indexes []int
	l, err := m.record.withLedgerAsAnyone(ctx, m.list, func(l *ledger) error {
		indexes = l.merge(matcher, found)
		return nil
	})
	if err != nil {
		return nil, err
	}
	stored := make([]model.Finding, len(indexes))
	for i, index := range indexes {
		stored[i] = l.findings[index]
	}
	return stored, nil
}

// A Report is all that one tool found at the loaded head.
type Report struct {
	Source model.Source
	Origin string
	Found  []model.Finding
	// Read reports whether the tool read a file.
	Read func(path string) bool
}

// MergeReport is Merge for a tool whose silence on a file that it read is
// evidence of a fix. It returns how many findings are new.
func (m *Merger) MergeReport(ctx context.Context, matcher lifecycle.Matcher, r Report) (added int, err error) {
	// An agent could hand in an empty report, or set a linter that prints one.
	trusted := !m.record.actor.IsAgent()
	_, err = m.record.withLedgerAsAnyone(ctx, m.list, func(l *ledger) error {
		known := len(l.findings)
		l.mergeReport(matcher, r.Found, func(f model.Finding) bool {
			sameTool := f.Source == r.Source && f.Origin == r.Origin
			return trusted && sameTool && r.Read(f.Anchor.Path)
		})
		added = len(l.findings) - known
		return nil
	})
	return added, err
}

// mergeReport closes each finding that was not found again and that the tool covers.
func (l *ledger) mergeReport(matcher lifecycle.Matcher, found []model.Finding, covers func(model.Finding) bool) {
	again := map[int]bool{}
	for _, index := range l.merge(matcher, found) {
		again[index] = true
	}
	for i, f := range l.findings {
		if !again[i] && covers(f) {
			l.findings[i] = lifecycle.Clear(f)
		}
	}
}

// merge returns where in the ledger each finding went.
func (l *ledger) merge(matcher lifecycle.Matcher, found []model.Finding) []int {
	// Someone else's thread is no finding of ours, but one of ours may repeat it.
	ours := slices.Clone(l.findings)
	var threads, maybeFixed []model.Finding
	for i, f := range ours {
		if f.Source == model.FromThread && f.Thread != nil {
			threads = append(threads, f)
		}
		if f.Source == model.FromThread {
			ours[i] = model.Finding{}
		} else if f.Status == model.Addressed || f.Status == model.Unverified {
			maybeFixed = append(maybeFixed, f)
		}
	}
	indexes := matcher.Match(found, ours)
	repeats := matcher.Match(found, threads)
	firsts := lifecycle.FirstSayings(found)
	for i, f := range found {
		switch {
		case indexes[i] >= 0:
			l.findings[indexes[i]] = foundAgain(l.findings[indexes[i]], f)
		case firsts[i] < i:
			indexes[i] = indexes[firsts[i]]
		default:
			if repeats[i] >= 0 {
				f.Repeats = threads[repeats[i]].Thread.ID
			}
			f.Undoes = lifecycle.Undoes(f, maybeFixed)
			f.Decision = model.Proposed
			f = lifecycle.Start(f, l.round.Number)
			f.Compared = true
			indexes[i] = len(l.findings)
			l.findings = append(l.findings, f)
		}
	}
	return indexes
}

func foundAgain(known, again model.Finding) model.Finding {
	known.Sensitive = known.Sensitive || again.Sensitive
	known.SecretSum = cmp.Or(again.SecretSum, known.SecretSum)
	if known.Source == again.Source && again.Confidence != nil {
		known.Confidence = again.Confidence
		known.Folded = again.Folded
		known.Lookups = again.Lookups
	}
	return lifecycle.Confirm(known, again)
}
