package app_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/testkit/trials"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A reviewer at two machines, their agent, an author and a bad network take turns at
// random, up to a merge. After each turn, what the stores and the host hold is held
// against what was done.
func TestNoHistoryLosesDoublesOrWronglyClosesAFinding(t *testing.T) {
	const turns = 70
	for _, on := range []struct {
		name  string
		open  openHost
		seeds int
	}{{"GitHub", onGitHub, 3}, {"Azure", onAzure, 1}, {"GitLab", onGitLab, 1}} {
		for seed := range trials.Count(t, on.seeds) {
			t.Run(fmt.Sprint(on.name, " seed ", seed), func(t *testing.T) {
				t.Parallel()
				h := newHistory(t, seed, on.open)
				for range turns {
					h.turn()
				}
				for _, m := range h.machines {
					h.submitsAll(m)
					h.check(m)
				}
				h.mergesWithFaults(h.machines[seed%2])
			})
		}
	}
}

type openHost func(t *testing.T, seed int, base, head map[string]string) host

// A history is what was done to one pull request. Every text in it is a word of
// its own, so that it can be counted wherever it turns up.
type history struct {
	*rand.Rand
	host
	t        *testing.T
	cloneDir string
	machines [2]*machine // the first works in the clone

	base   tree
	pushes []tree
	words  int

	lines     map[string]string // the line that each finding is about, by its title
	allowed   map[string]bool   // the texts that a submit was asked to send
	published map[string]bool
	closable  map[string]bool // the titles of findings whose threads may be resolved
	marked    map[string]bool // the titles of those that the user marked as fixed
	shown     map[string]bool // the titles of those whose fix a re-check quoted
}

// A machine is one store, with what its user has put into it.
type machine struct {
	submitter
	agent        *app.App
	agentReplies map[string]string // the title that each is on
	notes        map[string]*note  // by title
	drafts       []string
	replies      []string
	body         string
}

// A note is a finding as the user last left it on one machine. Once its body has
// been published, the other machine may replace that.
type note struct {
	body     string
	decision model.Decision
}

func newHistory(t *testing.T, seed int, open openHost) *history {
	h := &history{
		Rand: rand.New(rand.NewPCG(uint64(seed), 0)), t: t, lines: map[string]string{},
		allowed: map[string]bool{}, published: map[string]bool{}, closable: map[string]bool{},
		marked: map[string]bool{}, shown: map[string]bool{},
	}
	h.base = tree{"pay.go": h.newLines(16), "lib/cart.go": h.newLines(12)}
	first := tree{"retry.go": h.newLines(10)}
	for _, path := range h.base.paths() {
		first[path] = slices.Concat(h.base[path], h.newLines(10))
	}
	h.pushes = []tree{first}
	h.host = open(t, seed, h.base.over(nil), first.over(nil))
	h.cloneDir = h.clone("--branch", h.branch)
	for i := range h.machines {
		h.machines[i] = new(machine)
		h.losesStore(h.machines[i])
	}
	return h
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

type move struct {
	name   string
	weight int
	make   func(*machine)
}

func (h *history) moves() []move {
	moves := []move{
		{"comments", 5, h.comments}, {"runs the model", 4, h.runsModel}, {"decides", 5, h.decides}, {"edits", 3, h.edits},
		{"re-checks", 3, h.rechecks}, {"marks as fixed", 1, h.marks}, {"drafts", 1, h.drafts}, {"replies", 2, h.replies}, {"writes the body", 1, h.writesBody},
		{"syncs", 4, h.syncs}, {"works locally", 1, h.worksLocally}, {"loses the store", 1, h.losesStore},
		{"has an agent comment", 2, h.asAgent(h.agentComments)}, {"has an agent answer", 3, h.asAgent(h.agentAnswers)},
		{"has an agent overstep", 1, h.asAgent(h.agentOversteps)}, {"merges unseen", 1, h.mergesUnseen},
		{"sees the author push", 5, h.authorPushes}, {"sees the author answer", 2, h.authorAnswers}, {"sees the base move", 1, h.authorTakesInTheBase},
		{"submits all", 3, h.submitsAll},
	}
	if h.gh == nil {
		return append(moves, move{"submits with faults", 8, h.submitsWithFaults})
	}
	return append(moves, []move{
		{"submits with faults", 3, h.submitsWithFaults}, {"submits to a slow host", 2, h.submitsToASlowHost},
		{"submits and thinks again", 1, h.submitsAndRejects}, {"submits again at once", 2, h.submitsAgainAtOnce},
	}...)
}

func (h *history) turn() {
	moves := h.moves()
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
		h.writesNothing(func() { move.make(m) })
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

func (h *history) comments(m *machine) {
	seen, title, body := m.tree(), h.word("title"), h.word("body")
	at := h.somewhereIn(seen)
	severity := []model.Severity{"", model.Low, model.High}[h.IntN(3)]
	m.commentAt(at, record.Remark{Wording: model.Wording{Title: title, Body: body}, Severity: severity})
	h.lines[title], m.notes[title] = seen.at(at), &note{body, model.Accepted}
	h.t.Logf("  %s on %s", title, seen.at(at))
}

// runsModel finds fault with one of the last lines, in the same words on any machine.
func (h *history) runsModel(m *machine) {
	seen := m.tree()
	places := seen.places()
	at := places[len(places)-1-h.IntN(4)]
	name, _, _ := strings.Cut(seen.at(at), "call")
	f := model.Finding{Source: model.FromModel, Severity: model.Medium, Wording: model.Wording{Title: name + "title", Body: name + "about"}}
	var err error
	f.Anchor, f.Placement, err = m.Record.Anchor(h.t.Context(), at)
	m.must(err)
	_, err = m.Record.Merger().Merge(h.t.Context(), lifecycle.Matcher{}, []model.Finding{f})
	m.must(err)
	h.lines[f.Title] = seen.at(at)
	h.t.Logf("  %s", f.Title)
}

// rechecks has a model call everything fixed. Half the time it quotes the line
// that is there now, and else nothing, an invention, or code that was always there.
func (h *history) rechecks(m *machine) {
	h.syncs(m)
	m.must(m.Record.Merger().Recheck(h.t.Context(), func(_ context.Context, f model.Finding) (lifecycle.Recheck, error) {
		lies := []string{"", h.newLines(1)[0], strings.Join(f.Verified.Text, "\n"), h.pushes[0]["pay.go"][0]}
		quote := lies[h.IntN(len(lies))]
		if now := strings.Join(f.Anchor.Text, "\n"); h.IntN(2) == 0 && f.Placement != model.Outdated && now != h.lines[f.Title] {
			quote, h.shown[f.Title] = now, true
		}
		h.t.Logf("  %s, quoting %q", f.Title, quote)
		return lifecycle.Recheck{Fixed: true, Quote: quote}, nil
	}))
}

func (h *history) decides(m *machine) {
	f, ok := h.pick(m, func(f model.Finding) bool { return !f.Posted() })
	if !ok {
		return
	}
	decision := []model.Decision{model.Accepted, model.Accepted, model.Rejected}[h.IntN(3)]
	m.did(m.Record.Decide(h.t.Context(), decision, "", f.ID))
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
		m.did(m.Record.Mark(h.t.Context(), model.Addressed, f.ID))
		h.marked[f.Title], h.closable[f.Title] = true, true
	}
}

func (h *history) drafts(m *machine) {
	draft := model.Draft{Kind: model.DraftComment, Wording: model.Wording{Body: h.word("draft")}}
	var err error
	draft.Anchor, draft.Placement, err = m.Record.Anchor(h.t.Context(), h.somewhereIn(m.tree()))
	m.must(err)
	_, err = m.Record.SaveDraft(h.t.Context(), draft)
	m.must(err)
	m.drafts = append(m.drafts, draft.Body)
}

func (h *history) replies(m *machine) {
	if f, ok := h.pick(m, func(f model.Finding) bool { return f.Thread != nil }); ok {
		m.replies = append(m.replies, h.word("reply"))
		m.did(m.Record.Reply(h.t.Context(), f.ID, m.replies[len(m.replies)-1]))
	}
}

func (h *history) writesBody(m *machine) {
	began := m.body
	m.body = h.word("remarks")
	m.must(m.Outbox.SetBody(h.t.Context(), m.body, began))
}

func (h *history) syncs(m *machine) {
	session, err := m.App.Open(h.t.Context(), app.Request{Target: h.url}, app.Synced)
	m.must(err)
	h.t.Cleanup(session.Close)
	m.Session = session
	for title := range h.published {
		if strings.HasSuffix(title, "title") && !slices.ContainsFunc(m.state().Findings, func(f model.Finding) bool { return f.Title == title && f.Posted() }) {
			h.t.Errorf("%s is on the host, and not posted here", title)
		}
	}
}

// worksLocally deletes lines in the working tree, and writes a private note there.
func (h *history) worksLocally(*machine) {
	m := h.machines[0]
	edited := maps.Clone(h.pushes[0])
	at := h.aboveAFinding(edited)
	edited.replace(at, 4)
	m.must(os.WriteFile(filepath.Join(h.cloneDir, at.Path), []byte(textOf(edited[at.Path])), 0o600))
	local, err := m.App.Open(h.t.Context(), app.Request{}, app.Synced)
	m.must(err)
	defer local.Close()
	_, _, err = local.Record.Add(h.t.Context(), at, record.Remark{Wording: model.Wording{Body: h.word("private")}})
	m.must(err)
}

func (h *history) losesStore(m *machine) {
	dir := h.t.TempDir()
	if m == h.machines[0] {
		dir = h.cloneDir
	}
	options := app.Options{Settings: config.Defaults(), Dir: dir, DataDir: h.t.TempDir()}
	options.Settings.WriteInterval = 0
	options.Settings.Hosts = h.sites
	*m = machine{
		submitter: submitter{Session: app.On(h.start(options)), t: h.t, gh: h.gh, pr: h.pr},
		notes:     map[string]*note{}, agentReplies: map[string]string{},
	}
	options.Actor = "claude"
	m.agent = h.start(options)
	h.syncs(m)
}

func (h *history) start(options app.Options) *app.App {
	a := app.New(h.t.Context(), options)
	h.t.Cleanup(a.Close)
	client, err := forge.Open(h.address, h.signIn)
	if err != nil {
		h.t.Fatal(err)
	}
	a.Hosts.SetClient(h.address, client)
	return a
}
