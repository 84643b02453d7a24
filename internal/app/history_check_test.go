package app_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

func (h *history) check(m *machine) {
	for title, line := range h.lines {
		if _, there := h.latest().find(line); !there {
			h.closable[title] = true
		}
	}
	h.checkStore(m)
	h.checkHost()
	if h.t.Failed() {
		h.t.FailNow()
	}
}

func (h *history) checkStore(m *machine) {
	state, seen, missing := m.state(), m.tree(), maps.Clone(m.notes)
	for _, f := range state.Findings {
		if f.Title == "" {
			if f.Pending() || f.Source == model.FromThread {
				h.t.Errorf("a private note is pending, or a comment of ours has come back as a stranger's: %+v", f)
			}
			continue
		}
		if n := missing[f.Title]; n != nil {
			kept := f.Body == n.body || (h.published[n.body] && slices.ContainsFunc(f.Versions, func(v model.Version) bool { return v.Body == n.body }))
			delete(missing, f.Title)
			if !kept || f.Decision != n.decision {
				h.t.Errorf("%s was left as %+v, and is %s with %q", f.Title, *n, f.Decision, f.Body)
			}
		}
		repeated := func(o model.Finding) bool {
			return o.URL() == f.Repeats || (o.Thread != nil && o.Thread.ID == f.Repeats)
		}
		if at := slices.IndexFunc(state.Findings, repeated); f.Repeats != "" &&
			(at < 0 || state.Findings[at].Title != f.Title) {
			h.t.Errorf("%s is held back as a repeat of something else", f.Title)
		}
		h.checkStanding(f, seen, state.Behind)
	}
	if len(missing) > 0 {
		h.t.Errorf("lost: %v", slices.Sorted(maps.Keys(missing)))
	}
	for words, title := range m.agentReplies {
		holds := func(f model.Finding) bool {
			return f.Title == title && slices.ContainsFunc(f.LocalReplies, func(r model.LocalReply) bool { return r.Body == words })
		}
		if !slices.ContainsFunc(state.Findings, holds) {
			h.t.Errorf("the agent's %s on %s is lost", words, title)
		}
	}
	h.checkDrafts(m, state)
}

// checkStanding holds a finding's place and status against where its line really is.
func (h *history) checkStanding(f model.Finding, seen tree, behind bool) {
	line := h.lines[f.Title]
	_, unfixed := seen.find(line)
	// A machine that learned it from the host knows only the code that it was posted on, if any.
	if !slices.Contains(f.Verified.Text, line) {
		line = strings.Join(f.Verified.Text, "\n")
	}
	at, there := seen.find(line)
	// So short a line, once parted from both of its neighbours, may be taken for rewritten.
	rewritten := there && seen.parted(at, f.Verified) && !slices.Contains(f.Anchor.Text, line)
	stands := there && !rewritten && !behind // a later head may lack it
	if (f.Status == model.Addressed && !h.marked[f.Title] && (!h.shown[f.Title] || (unfixed && stands))) || (f.Status == model.Obsolete && there && !behind) {
		h.t.Errorf("%s is %s on no evidence: %s", f.Title, f.Status, f.Evidence)
	}
	// One line that was rewritten to several takes the place of them all.
	within := f.Anchor.Path == at.Path && f.Anchor.StartLine <= at.Line && at.Line <= f.Anchor.Line && len(f.Anchor.Text) == len(f.Verified.Text)
	if there && !rewritten && f.Placement != model.Outdated && !within {
		h.t.Errorf("%s is at %s, and its code at %s:%d", f.Title, f.Anchor.Where(), at.Path, at.Line)
	}
}

func (h *history) checkDrafts(m *machine, state record.State) {
	for _, text := range m.drafts {
		if !slices.ContainsFunc(state.Drafts, func(d model.Draft) bool { return d.Body == text }) {
			h.t.Errorf("%s is lost", text)
		}
	}
}

var historyWord = regexp.MustCompile(`\bz\d+(title|body|about|reply|remarks|draft|private)\b`)

func (h *history) checkHost() {
	counts := map[string]int{}
	for _, word := range historyWord.FindAllString(h.onShow(), -1) {
		counts[word]++
	}
	for word, count := range counts {
		h.published[word] = true
		if count > 1 || !h.allowed[word] {
			h.t.Errorf("%s is on the host %d times; a submit was asked to send it: %v", word, count, h.allowed[word])
		}
	}
	for word := range h.published {
		if counts[word] == 0 && !strings.HasSuffix(word, "body") {
			h.t.Errorf("%s has gone from the host", word)
		}
	}
	summaries := 0
	for _, thread := range h.threads() {
		first := thread.comments[0]
		if thread.isSummary() {
			summaries++
			if summaries > 1 || strings.Contains(first, "private") {
				h.t.Errorf("summary %d is %s", summaries, first)
			}
		}
		if title := historyWord.FindString(first); thread.resolved && !h.closable[title] {
			h.t.Errorf("the thread of %s was resolved on no evidence", title)
		}
	}
}

func (h *history) writesNothing(during func()) {
	h.t.Helper()
	before := h.writes()
	during()
	if wrote := h.writes() - before; wrote > 0 {
		h.t.Errorf("it wrote to the host %d times", wrote)
	}
}

func (h *history) showsOnce(texts ...string) {
	h.t.Helper()
	all := h.onShow()
	for _, text := range texts {
		if got := strings.Count(all, text); got != 1 {
			h.t.Errorf("%q is there %d times, want once", text, got)
		}
	}
}
