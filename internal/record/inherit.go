package record

import (
	"context"
	"errors"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// recentViews is how many views of other branches are searched for the same work.
const recentViews = 20

// An inheritance is what the user wrote and decided on other branches about
// lines that this change has too. Work gets from one branch to another in more
// ways than git records, so the code decides.
type inheritance struct {
	findings []model.Finding
	drafts   []model.Draft
}

func (w *syncWork) readInheritance(ctx context.Context) (inheritance, error) {
	// The last commit, shown for want of a change, is not this branch's work.
	origin := w.source.Origin()
	ownWork := origin.Kind == source.FromGit && !origin.LastCommit
	if !ownWork || w.view.Kind == store.RangeView || w.view.Kind == store.PullRequestView {
		return inheritance{}, nil
	}
	others, err := store.Get(ctx, w.store, w.view, readOtherBranches)
	here := inheritance{findings: latestOfEach(slices.DeleteFunc(others.findings, func(f model.Finding) bool {
		if !w.source.Changes(f.Anchor.Path) {
			return true
		}
		moved, _ := w.tracker.Adopt(f, 1)
		return !w.isSameWork(f.Anchor, moved.Anchor, moved.Placement)
	}))}
	here.findings = slices.DeleteFunc(here.findings, func(f model.Finding) bool {
		return f.Posted() || f.Thread != nil || f.Status == model.Addressed
	})
	for _, draft := range others.drafts {
		was := draft.Anchor
		if draft.Kind != model.DraftComment || !w.source.Changes(was.Path) {
			continue
		}
		draft.Anchor, draft.Placement = w.tracker.Move(was, draft.Placement)
		if w.isSameWork(was, draft.Anchor, draft.Placement) {
			here.drafts = append(here.drafts, draft)
		}
	}
	return here, err
}

// latestOfEach keeps, of a note's copies, the one with the user's latest word.
func latestOfEach(copies []model.Finding) (latest []model.Finding) {
	index := map[string]int{}
	for _, f := range copies {
		if i, seen := index[f.UID]; !seen {
			index[f.UID] = len(latest)
			latest = append(latest, f)
		} else if f.TouchedAt.After(latest[i].TouchedAt) {
			latest[i] = f
		}
	}
	return latest
}

func readOtherBranches(tx *store.Tx) (others inheritance, err error) {
	views, err := tx.OtherBranchViews(recentViews)
	for _, view := range views {
		findings, findingsErr := tx.In(view).DecidedFindings()
		others.findings = append(others.findings, findings...)
		err = errors.Join(err, findingsErr)
	}
	// Earlier views would have earlier states of the same drafts.
	if last := slices.IndexFunc(views, func(v store.View) bool { return v.Kind == tx.View().Kind }); last >= 0 && err == nil {
		others.drafts, err = tx.In(views[last]).Drafts()
	}
	return others, err
}

// isSameWork reports whether an anchor has found its very lines, and they or
// their surroundings are changed here. Lines that are in the base are old work.
func (w *syncWork) isSameWork(was, is model.Anchor, placement model.Placement) bool {
	sameLines := was.Path == is.Path && was.Heading == is.Heading && slices.Equal(was.Text, is.Text)
	if placement == model.Outdated || !sameLines {
		return false
	}
	if is.Line == 0 {
		return was.Scope == is.Scope
	}
	first, last := is.StartLine, is.Line
	if slices.Equal(was.Before, is.Before) && slices.Equal(was.After, is.After) {
		first, last = first-len(is.Before), last+len(is.After)
	}
	file, _ := w.now.Change.File(is.Path)
	return slices.ContainsFunc(file.Hunks, func(h model.Hunk) bool {
		return slices.ContainsFunc(h.Lines, func(l model.Line) bool {
			inRange := l.Number(is.Side) >= max(first, 1) && l.Number(is.Side) <= last
			return (l.Added() || l.Deleted()) && inRange
		})
	})
}

// inheritFindings copies those that the record lacks. What was accepted becomes
// a private note, and so is never posted from two records.
func (w *syncWork) inheritFindings(l *ledger, untracked []model.Finding) {
	known := map[string]bool{}
	for _, f := range slices.Concat(l.findings, untracked) {
		known[f.UID] = true
	}
	var copies []model.Finding
	for _, f := range w.inherited.findings {
		if !known[f.UID] {
			f, _ = w.tracker.Adopt(f, l.round.Number)
			f.ID = ""
			f.Undoes = ""
			f.Repeats = ""
			f.Private = f.Decision == model.Accepted
			copies = append(copies, f)
		}
	}
	for i, match := range (lifecycle.Matcher{}).Match(copies, l.findings) {
		// Two branches may each have found the same, and decided on it.
		if match < 0 && !slices.ContainsFunc(l.findings, func(f model.Finding) bool { return isTwin(f, copies[i]) }) {
			l.findings = append(l.findings, copies[i])
		}
	}
}

func isTwin(a, b model.Finding) bool { return lifecycle.Duplicate(a, b) && a.Body == b.Body }

// inheritDrafts is for a view's first sync only, or a draft that the user has
// finished or dropped would come back.
func (w *syncWork) inheritDrafts(tx *store.Tx) error {
	for _, draft := range w.inherited.drafts {
		draft.ID = ""
		if err := tx.SaveDraft(&draft); err != nil {
			return err
		}
	}
	return nil
}
