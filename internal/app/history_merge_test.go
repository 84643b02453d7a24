package app_test

import (
	"context"
	"maps"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/model"
)

// authorTakesInTheBase has the base gain lines at the top of a file, which the
// author then merges in or rebases on.
func (h *history) authorTakesInTheBase(*machine) {
	top := record.Place{Path: h.base.paths()[h.IntN(len(h.base))], Line: 1}
	theirs := h.newLines(2)
	base := maps.Clone(h.base)
	base.replace(top, 0, theirs...)
	h.commitToBase("main", h.word("base"), base.over(h.base))
	h.base = base

	next := maps.Clone(h.latest())
	if at, ok := next.find(base.at(top)); ok {
		next.replace(at, 0, theirs...)
	}
	if h.IntN(3) == 0 {
		h.pushTree(next, true)
		return
	}
	author := gitrepo.At(h.t, h.clone("--branch", h.branch))
	author.Git("merge", "--strategy=ours", "--no-commit", "origin/main")
	for path, lines := range next {
		author.Write(path, textOf(lines))
	}
	author.Commit(h.word("merge"))
	author.Git("push", "origin", h.branch)
	h.pushes = append(h.pushes, next)
	h.t.Logf("  %.7s, merged: %v", h.head(), next)
}

// mergesUnseen asks for a merge after a push that only the agent has met.
func (h *history) mergesUnseen(m *machine) {
	h.pushLines()
	s, err := m.agent.Open(h.t.Context(), app.Request{Target: h.url}, app.Synced)
	m.must(err)
	s.Close()
	if outcome, err := h.merge(h.t.Context(), m); err == nil {
		h.t.Errorf("a head that nobody saw is %s", outcome)
	}
	h.syncs(m)
}

// mergesWithFaults ends the history. Whatever goes wrong, only a head that was
// seen is merged, and asking again is safe.
func (h *history) mergesWithFaults(m *machine) {
	h.syncs(m)
	seen := h.head()
	var outcome forge.MergeOutcome
	h.withFaults(12, func(ctx context.Context) (err error) {
		outcome, err = h.merge(ctx, m)
		return err
	})
	if outcome == forge.Merged && !h.merged() {
		h.t.Errorf("it is said to be merged, and is not")
	}
	// A push can also come after the merge, and is then no part of the pull request.
	if h.merged() && h.head() != seen {
		h.t.Errorf("%.7s was seen, and %.7s is merged", seen, h.head())
	}
	if !h.merged() {
		h.syncs(m)
	}
	if outcome, err := h.merge(h.t.Context(), m); outcome != forge.Merged || !h.merged() {
		h.t.Errorf("asking again gave %q, %v", outcome, err)
	}
	for _, m := range h.machines {
		h.syncs(m)
		h.check(m)
	}
}

func (h *history) merge(ctx context.Context, m *machine) (forge.MergeOutcome, error) {
	prospect, err := standing.Survey(ctx, m.App, m.state().Reading().Ref)
	if err != nil {
		return "", err
	}
	return standing.Merge(ctx, m.App, prospect.Plan(forge.MergeOptions{Method: model.MergeSquash}))
}
