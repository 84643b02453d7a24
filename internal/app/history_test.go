package app

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/app/submission"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/trials"
	"github.com/gh-grippy/gh-grippy/model"
)

// A reviewer at two machines, an author and a bad network take turns at random.
// After each turn, what the stores and GitHub hold is held against what was done.
func TestNoHistoryLosesDoublesOrWronglyClosesAFinding(t *testing.T) {
	const turns = 70
	for seed := range trials.Count(t, 2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			h := newHistory(t, uint64(seed))
			for range turns {
				h.turn()
			}
			for _, m := range h.machines {
				h.submitsAll(m)
				h.check(m)
			}
		})
	}
}

// A history is what was done to one pull request. Every text in it is a word of
// its own, so that it can be counted wherever it turns up.
type history struct {
	*rand.Rand
	t        *testing.T
	gh       *fakegithub.Server
	pr       *fakegithub.PullRequest
	clone    string
	machines [2]*machine // the first works in the clone

	code   []string
	pushes [][]string
	words  int

	lines     map[string]string // the line that each finding is about, by its title
	allowed   map[string]bool   // the texts that a submit was asked to send
	published map[string]bool
	closable  map[string]bool // the titles of findings whose threads may be resolved
	fixed     map[string]bool // the titles of those that were marked as fixed
}

// A machine is one store, with what its user has put into it.
type machine struct {
	submitter
	notes   map[string]*note // by title
	drafts  []string
	replies []string
	body    string
}

// A note is a finding as the user last left it on one machine. Once its body has
// been published, the other machine may replace that.
type note struct {
	body     string
	decision model.Decision
}

func newHistory(t *testing.T, seed uint64) *history {
	h := &history{
		Rand: rand.New(rand.NewPCG(seed, 0)), t: t, gh: fakegithub.New(t), lines: map[string]string{},
		allowed: map[string]bool{}, published: map[string]bool{}, closable: map[string]bool{}, fixed: map[string]bool{},
	}
	h.gh.Configure(func(r *fakegithub.Rules) { r.Window, r.BadThreadsVanish = 0, seed%2 == 0 })
	base := h.newLines(16)
	h.code = slices.Concat(base, h.newLines(12))
	h.pushes = append(h.pushes, h.code)
	h.pr = h.gh.Repository("acme/shop", filesOf(base)).Open("Retry", filesOf(h.code))
	h.clone = h.pr.Repo.Clone("--branch", h.pr.Branch)
	for i := range h.machines {
		h.machines[i] = new(machine)
		h.losesStore(h.machines[i])
	}
	return h
}

func filesOf(lines []string) fakegithub.Files {
	return fakegithub.Files{"pay.go": strings.Join(lines, "\n") + "\n"}
}

func (h *history) word(kind string) string {
	h.words++
	return fmt.Sprintf("z%d%s", h.words, kind)
}

func (h *history) newLines(n int) (lines []string) {
	for range n {
		lines = append(lines, h.word("call")+"("+h.word("arg")+")")
	}
	return lines
}

func (h *history) turn() {
	moves := []struct {
		name   string
		weight int
		make   func(*machine)
	}{
		{"comments", 5, h.comments}, {"runs the model", 4, h.runsModel}, {"decides", 5, h.decides}, {"edits", 3, h.edits},
		{"marks as fixed", 1, h.marks}, {"drafts", 1, h.drafts}, {"replies", 2, h.replies}, {"writes the body", 1, h.writesBody},
		{"syncs", 4, h.syncs}, {"works locally", 1, h.worksLocally}, {"loses the store", 1, h.losesStore},
		{"submits all", 3, h.submitsAll}, {"submits with faults", 4, h.submitsWithFaults},
		{"sees the author push", 4, h.authorPushes}, {"sees the author answer", 2, h.authorAnswers},
	}
	var pool []int
	for i, move := range moves {
		pool = append(pool, slices.Repeat([]int{i}, move.weight)...)
	}
	move, at := moves[pool[h.IntN(len(pool))]], h.IntN(len(h.machines))
	m := h.machines[at]
	h.t.Logf("machine %d %s", at, move.name)
	if strings.HasPrefix(move.name, "submits") {
		move.make(m)
	} else {
		m.writesNothing(func() { move.make(m) })
	}
	h.check(m)
}

// pick returns one of a machine's findings, if it has any that pass a test.
func (h *history) pick(m *machine, wanted func(model.Finding) bool) (model.Finding, bool) {
	findings := slices.DeleteFunc(m.state().Findings, func(f model.Finding) bool { return f.Title == "" || !wanted(f) })
	if len(findings) == 0 {
		return model.Finding{}, false
	}
	f := findings[h.IntN(len(findings))]
	h.t.Logf("  %s", f.Title)
	return f, true
}

func (m *machine) lines() []string {
	content, err := m.Content(m.t.Context(), "pay.go", model.Right)
	m.must(err)
	return strings.Fields(string(content))
}

func (h *history) comments(m *machine) {
	lines, title, body := m.lines(), h.word("title"), h.word("body")
	at := h.IntN(len(lines))
	severity := []model.Severity{"", model.Low, model.High}[h.IntN(3)]
	m.commentAt(Place{Path: "pay.go", Line: at + 1}, Remark{Wording: model.Wording{Title: title, Body: body}, Severity: severity})
	h.lines[title], m.notes[title] = lines[at], &note{body, model.Accepted}
	h.t.Logf("  %s on line %d, %s", title, at+1, lines[at])
}

// runsModel finds fault with one of the last lines, in the same words on any machine.
func (h *history) runsModel(m *machine) {
	lines := m.lines()
	at := len(lines) - 1 - h.IntN(4)
	name, _, _ := strings.Cut(lines[at], "call")
	f := model.Finding{Source: model.FromModel, Severity: model.Medium, Wording: model.Wording{Title: name + "title", Body: name + "about"}}
	var err error
	f.Anchor, f.Placement, err = m.Anchor(h.t.Context(), Place{Path: "pay.go", Line: at + 1})
	m.must(err)
	_, err = m.merge(h.t.Context(), []model.Finding{f})
	m.must(err)
	h.lines[f.Title] = lines[at]
	h.t.Logf("  %s on line %d", f.Title, at+1)
}

func (h *history) decides(m *machine) {
	f, ok := h.pick(m, func(f model.Finding) bool { return !f.Posted() })
	if !ok {
		return
	}
	decision := []model.Decision{model.Accepted, model.Accepted, model.Rejected}[h.IntN(3)]
	m.did(m.Decide(h.t.Context(), decision, "", f.ID))
	if f.Source == model.FromHuman && m.notes[f.Title] != nil {
		m.notes[f.Title].decision = decision
	}
	h.t.Logf("  is %s", decision)
}

func (h *history) edits(m *machine) {
	if f, ok := h.pick(m, func(f model.Finding) bool { return f.Source == model.FromHuman }); ok {
		m.notes[f.Title] = &note{h.word("body"), f.Decision}
		m.reword(f.ID, m.notes[f.Title].body)
	}
}

func (h *history) marks(m *machine) {
	if f, ok := h.pick(m, model.Finding.Open); ok {
		m.did(m.Mark(h.t.Context(), model.Addressed, f.ID))
		h.fixed[f.Title], h.closable[f.Title] = true, true
	}
}

func (h *history) drafts(m *machine) {
	draft := model.Draft{Kind: model.DraftComment, Wording: model.Wording{Body: h.word("draft")}}
	var err error
	draft.Anchor, draft.Placement, err = m.Anchor(h.t.Context(), Place{Path: "pay.go", Line: 1 + h.IntN(len(m.lines()))})
	m.must(err)
	_, err = m.SaveDraft(h.t.Context(), draft)
	m.must(err)
	m.drafts = append(m.drafts, draft.Body)
}

func (h *history) replies(m *machine) {
	if f, ok := h.pick(m, func(f model.Finding) bool { return f.Thread != nil }); ok {
		m.replies = append(m.replies, h.word("reply"))
		m.did(m.Reply(h.t.Context(), f.ID, m.replies[len(m.replies)-1]))
	}
}

func (h *history) writesBody(m *machine) {
	began := m.body
	m.body = h.word("remarks")
	m.must(m.SetBody(h.t.Context(), m.body, began))
}

func (h *history) syncs(m *machine) {
	m.submitter = m.synced()
	for title := range h.published {
		if strings.HasSuffix(title, "title") && !slices.ContainsFunc(m.state().Findings, func(f model.Finding) bool { return f.Title == title && f.Posted() }) {
			h.t.Errorf("%s is on GitHub, and not posted here", title)
		}
	}
}

// worksLocally deletes lines in the working tree, and writes a private note there.
func (h *history) worksLocally(*machine) {
	m := h.machines[0]
	from := h.IntN(len(h.code) - 4)
	edited := slices.Concat(h.code[:from], h.code[from+4:], h.newLines(1))
	m.must(os.WriteFile(filepath.Join(h.clone, "pay.go"), []byte(filesOf(edited)["pay.go"]), 0o600))
	local, err := m.app.OpenSynced(h.t.Context(), Request{})
	m.must(err)
	defer local.Close()
	_, _, err = local.Add(h.t.Context(), Place{Path: "pay.go", Line: 1 + h.IntN(len(edited))}, Remark{Wording: model.Wording{Body: h.word("private")}})
	m.must(err)
}

func (h *history) losesStore(m *machine) {
	dir := h.t.TempDir()
	if m == h.machines[0] {
		dir = h.clone
	}
	*m = machine{submitter: submitter{t: h.t, gh: h.gh, pr: h.pr}.onNewMachineIn(dir), notes: map[string]*note{}}
	h.syncs(m)
}

func (h *history) authorPushes(*machine) {
	at := h.IntN(len(h.code))
	switch h.IntN(5) {
	case 0:
		h.code = slices.Concat(h.code[:at], h.newLines(3), h.code[at:])
	case 1:
		h.code = slices.Concat(h.code[:at], h.newLines(1), h.code[at+1:])
	case 2:
		h.code = h.pushes[h.IntN(len(h.pushes))]
	default:
		h.code = slices.Concat(h.code[:at], h.code[min(at+2, len(h.code)):])
	}
	h.pushes = append(h.pushes, h.code)
	push := []func(string, fakegithub.Files) string{h.pr.Push, h.pr.Push, h.pr.ForcePush}[h.IntN(3)]
	h.t.Logf("  %.7s: %v", push(h.word("push"), filesOf(h.code)), h.code)
}

func (h *history) authorAnswers(*machine) {
	threads := slices.DeleteFunc(h.pr.Threads(), func(t fakegithub.Thread) bool { return t.Comments[0].Pending })
	if len(threads) == 0 {
		return
	}
	thread := threads[h.IntN(len(threads))]
	if h.IntN(2) == 0 {
		h.pr.Resolve("author", thread.ID)
		h.closable[historyWord.FindString(thread.Comments[0].Body)] = true
	} else {
		h.pr.Reply("author", thread.ID, "Done.")
	}
}

// offers notes what a submit from a machine may publish.
func (h *history) offers(m *machine) {
	for _, f := range m.state().Findings {
		if (f.Decision == model.Accepted || f.Posted()) && f.Title != "" {
			h.allowed[f.Title], h.allowed[f.Body] = true, true
		}
	}
	for _, text := range append(slices.Clip(m.replies), m.body) {
		h.allowed[text] = true
	}
}

// submitsWithFaults ends as it may: in a crash, with the network gone, or well.
func (h *history) submitsWithFaults(m *machine) {
	h.offers(m)
	ctx, kill := context.WithCancel(h.t.Context())
	defer kill()
	failures := []fakegithub.Failure{fakegithub.Drop, fakegithub.BadGateway, fakegithub.RateLimit, fakegithub.GraphQLFault, fakegithub.Hang}
	fault := fakegithub.Fault{Failure: failures[h.IntN(len(failures))], Applied: h.IntN(2) == 0}
	at, lasting := len(h.gh.Requests())+h.IntN(8), h.IntN(2) == 0
	switch {
	case fault.Failure == fakegithub.Hang:
		fault.Then = kill
	case h.IntN(4) == 0:
		files := filesOf(slices.Concat(h.newLines(2), h.code))
		fault.Then = func() { h.pr.Push("Meanwhile", files) }
	}
	h.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if r.Index == at {
			return fault
		} else if r.Index > at && lasting {
			return fakegithub.Fault{Failure: fakegithub.Drop}
		}
		return fakegithub.Fault{}
	})
	_, err := m.SubmitUnseen(ctx, SubmitOptions{})
	h.gh.Intercept(nil)
	h.t.Logf("  %s, applied %v: %v", fault.Failure, fault.Applied, err)
}

// submitsAll requires that all that the machine had pending arrives in one review.
func (h *history) submitsAll(m *machine) {
	h.pr.Age(time.Hour)
	h.syncs(m)
	for _, f := range m.state().Findings {
		if f.Thread != nil {
			m.must(m.ReadAnswers(h.t.Context(), submission.Answers(f, *f.Thread)))
		}
	}
	h.offers(m)
	reviews := len(slices.DeleteFunc(h.pr.Reviews(), func(r fakegithub.Review) bool { return r.Author != "reviewer" || r.State == "PENDING" }))
	if m.submit().ReviewURL != "" {
		reviews++
	}
	m.myReviews(reviews)
	m.hasPending(0)
	m.shows(1, m.replies...)
	if m.body != "" {
		m.shows(1, m.body)
	}
	for _, f := range m.state().Findings {
		if f.Decision == model.Accepted && f.Open() && f.Repeats == "" {
			m.shows(1, f.Title)
		}
		if n := m.notes[f.Title]; n != nil && !h.published[n.body] && f.Posted() && f.Decision == model.Accepted {
			m.shows(1, n.body)
		}
	}
	m.writesNothing(func() { m.submit() })
}

func (h *history) check(m *machine) {
	for title, line := range h.lines {
		h.closable[title] = h.closable[title] || !slices.Contains(h.code, line)
	}
	h.checkStore(m)
	h.checkGitHub(m)
	if h.t.Failed() {
		h.t.FailNow()
	}
}

func (h *history) checkStore(m *machine) {
	state, lines, missing := m.state(), m.lines(), maps.Clone(m.notes)
	for _, f := range state.Findings {
		if f.Title == "" {
			if f.Pending() || f.Source == model.FromThread {
				h.t.Errorf("a private note is pending, or a comment of ours has come back as a stranger's: %+v", f)
			}
			continue
		}
		if n := missing[f.Title]; n != nil {
			kept := f.Body == n.body || h.published[n.body] && slices.ContainsFunc(f.Versions, func(v model.Version) bool { return v.Body == n.body })
			if delete(missing, f.Title); !kept || f.Decision != n.decision {
				h.t.Errorf("%s was left as %+v, and is %s with %q", f.Title, *n, f.Decision, f.Body)
			}
		}
		if at := slices.IndexFunc(state.Findings, func(o model.Finding) bool { return homeOf(o) == f.Repeats }); f.Repeats != "" &&
			(at < 0 || state.Findings[at].Title != f.Title) {
			h.t.Errorf("%s is held back as a repeat of something else", f.Title)
		}
		line := slices.Index(lines, h.lines[f.Title]) + 1
		if f.Status == model.Addressed && !h.fixed[f.Title] || f.Status == model.Obsolete && line > 0 && !state.Behind {
			h.t.Errorf("%s is %s on no evidence: %s", f.Title, f.Status, f.Evidence)
		}
		if line > 0 && f.Placement != model.Outdated && f.Anchor.Line != line {
			h.t.Errorf("%s is on line %d, and its code on line %d", f.Title, f.Anchor.Line, line)
		}
	}
	if len(missing) > 0 {
		h.t.Errorf("lost: %v", slices.Sorted(maps.Keys(missing)))
	}
	h.checkDrafts(m, state)
}

func (h *history) checkDrafts(m *machine, state State) {
	for _, text := range m.drafts {
		if !slices.ContainsFunc(state.Drafts, func(d model.Draft) bool { return d.Body == text }) {
			h.t.Errorf("%s is lost", text)
		}
	}
}

var historyWord = regexp.MustCompile(`\bz\d+(title|body|about|reply|remarks|draft|private)\b`)

func (h *history) checkGitHub(m *machine) {
	counts := map[string]int{}
	for _, word := range historyWord.FindAllString(m.onShow(), -1) {
		counts[word]++
	}
	for word, count := range counts {
		if h.published[word] = true; count > 1 || !h.allowed[word] {
			h.t.Errorf("%s is on GitHub %d times; a submit was asked to send it: %v", word, count, h.allowed[word])
		}
	}
	for word := range h.published {
		if counts[word] == 0 && !strings.HasSuffix(word, "body") {
			h.t.Errorf("%s has gone from GitHub", word)
		}
	}
	if summaries := h.pr.Comments(); len(summaries) > 1 || len(summaries) == 1 && strings.Contains(summaries[0].Body, "private") {
		h.t.Errorf("the summaries are %+v", summaries)
	}
	for _, thread := range h.pr.Threads() {
		title := historyWord.FindString(thread.Comments[0].Body)
		if thread.Resolved && !h.closable[title] {
			h.t.Errorf("the thread of %s was resolved on no evidence", title)
		}
	}
}
