package app_test

import (
	"context"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

const cartCode = `function total(cart) {
  return sum(cart.items) * taxRate;
}

function empty(cart) {
  cart.items = undefined;
}

function label(cart) {
  return cart.owner.name;
}
`

// A branch is someone's own work: cart.js, added on a branch of its own.
type branch struct {
	*gitrepo.Repo
	t   *testing.T
	app *app.App
}

func newBranch(t *testing.T) branch {
	t.Parallel()
	repo := gitrepo.New(t).Write("README", "one\ntwo\nthree\n")
	repo.Commit("Start")
	settings := config.Defaults()
	settings.Model = config.NoModel
	a := app.New(context.Background(), app.Options{Settings: settings, Dir: repo.Dir, DataDir: t.TempDir()})
	t.Cleanup(a.Close)
	return branch{repo.Branch("cart").Write("cart.js", cartCode), t, a}
}

func (b branch) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b branch) sync() *app.Session {
	b.t.Helper()
	s, err := b.app.Open(b.t.Context(), app.Request{}, app.Synced)
	b.check(err)
	b.t.Cleanup(s.Close)
	return s
}

func (b branch) state(s *app.Session) record.State {
	b.t.Helper()
	state, err := s.Record.State(b.t.Context())
	b.check(err)
	return state
}

func (b branch) replace(old, text string) {
	b.Write("cart.js", strings.Replace(b.Read("cart.js"), old, text, 1))
}

func (b branch) found(s *app.Session, line int, title, body string) model.Finding {
	b.t.Helper()
	f := model.Finding{Source: model.FromModel, Severity: model.Medium, Wording: model.Wording{Title: title, Body: body}}
	var err error
	f.Anchor, f.Placement, err = s.Record.Anchor(b.t.Context(), record.Place{Path: "cart.js", Line: line})
	b.check(err)
	stored, err := s.Record.Merger().Merge(b.t.Context(), lifecycle.Matcher{}, []model.Finding{f})
	b.check(err)
	return stored[0]
}

func (b branch) wantStatuses(s *app.Session, want ...model.Status) []model.Finding {
	b.t.Helper()
	findings := b.state(s).Findings
	for i, f := range findings {
		if len(findings) != len(want) || f.Status != want[i] {
			b.t.Fatalf("finding %d of %d is %s (%s), want %v", i+1, len(findings), f.Status, f.Evidence, want)
		}
	}
	return findings
}

func TestEditingUncommittedWorkKeepsEveryFindingAndDecision(t *testing.T) {
	b := newBranch(t)
	s := b.sync()
	accepted, rejected := b.found(s, 2, "Rounding", ""), b.found(s, 6, "Not a list", "")
	b.found(s, 10, "No owner", "")
	_, err := s.Record.Decide(t.Context(), model.Accepted, "", accepted.ID)
	b.check(err)
	_, err = s.Record.Decide(t.Context(), model.Rejected, "", rejected.ID)
	b.check(err)

	b.replace("sum(cart.items) * taxRate", "round(sum(cart.items) * taxRate)")
	got := b.wantStatuses(b.sync(), model.Unverified, model.New, model.New)
	if got[0].Decision != model.Accepted || got[1].Decision != model.Rejected || got[2].Decision != model.Proposed {
		t.Errorf("the decisions are now %s, %s and %s", got[0].Decision, got[1].Decision, got[2].Decision)
	}
}

func TestFindingsDraftsAndViewedMarksSurviveARenameARebaseAndVanishedCommits(t *testing.T) {
	b := newBranch(t)
	b.Write("README", "one\ntwo\nthree\nfour\n").Write("notes", "a\n").Commit("Add a cart")
	s := b.sync()
	f := b.found(s, 6, "Not a list", "")
	draft := model.Draft{Kind: model.DraftComment, Wording: model.Wording{Body: "Half a thought"}}
	var err error
	draft.Anchor, draft.Placement, err = s.Record.Anchor(t.Context(), record.Place{Path: "cart.js", Line: 10})
	b.check(err)
	draft, err = s.Record.SaveDraft(t.Context(), draft)
	b.check(err)
	for _, path := range []string{"README", "notes"} {
		b.check(s.Record.SetViewed(t.Context(), path, true))
	}

	b.Checkout("main").Write("README", "zero\none\ntwo\nthree\n").Commit("Move on")
	b.Checkout("cart").Git("rebase", "main")
	b.Remove("cart.js").Write("lib/basket.js", strings.Repeat("// A line.\n", 5)+cartCode).Write("notes", "b\n").Git("add", "--all")
	b.Git("commit", "--amend", "--no-edit")
	b.Git("reflog", "expire", "--expire=now", "--all")
	b.Git("gc", "--quiet", "--prune=now")

	s = b.sync()
	state := b.state(s)
	if got := state.Findings[0]; got.ID != f.ID || got.Anchor.Path != "lib/basket.js" || got.Anchor.Line != 11 || !got.Open() {
		t.Errorf("the finding is now %+v", got)
	}
	if at := state.Drafts[0].Anchor; at.Path != "lib/basket.js" || at.Line != 15 {
		t.Errorf("the draft is now at %+v", at)
	}
	if !state.Viewed["README"] || state.Viewed["notes"] || !state.Round().Rewritten {
		t.Errorf("viewed: %v, in %+v; want README alone, and history rewritten", state.Viewed, state.Round())
	}
	// The editor still holds the draft as it was at the old head.
	if saved, _, err := s.Record.FinishDraft(t.Context(), draft); err != nil || saved.Anchor.Line != 15 || len(b.state(s).Drafts) > 0 {
		t.Errorf("finishing the draft gave line %d, %v", saved.Anchor.Line, err)
	}
}

func TestSinceReviewSeesAnAmendmentWithItsDatesUnchanged(t *testing.T) {
	b := newBranch(t)
	b.Commit("Add a cart")
	b.sync()
	b.replace("undefined", "[]")
	amend := b.Command("commit", "--all", "--amend", "--no-edit")
	amend.Env = append(amend.Env, "GIT_COMMITTER_DATE="+b.Git("log", "-1", "--format=%cI"))
	b.check(amend.Run())

	since, err := b.sync().Record.SinceReview(t.Context())
	b.check(err)
	if files := since.Change.Files; len(files) != 1 || files[0].Additions != 1 || files[0].Deletions != 1 {
		t.Fatalf("got %+v, want the one edited line", files)
	}
	if before, err := since.Content(t.Context(), since.Change.Files[0], model.Left); err != nil || string(before) != cartCode {
		t.Errorf("the left side is %q, %v", before, err)
	}
}

func TestAWindowAtAnOlderHeadSeesItsOwnLinesAndMovesNothingBack(t *testing.T) {
	b := newBranch(t)
	old := b.sync()
	b.found(old, 6, "Not a list", "")
	b.Write("cart.js", "// A cart.\n"+cartCode)
	newer := b.sync()

	_, err := old.Sync(t.Context())
	b.check(err)
	b.found(old, 6, "Not a list", "")
	b.found(old, 10, "No owner", "")
	for s, first := range map[*app.Session]int{old: 6, newer: 7} {
		state := b.state(s)
		if f := state.Findings; len(f) != 2 || f[0].Anchor.Line != first || f[1].Anchor.Line != first+4 || state.Behind != (s == old) {
			t.Errorf("want two findings from line %d on, got %+v (behind: %v)", first, f, state.Behind)
		}
	}
}

func TestACheckClosesItsOwnFindingAndLooksAgain(t *testing.T) {
	b := newBranch(t)
	b.replace("  cart.items =", "  debugger;\n  cart.items =")
	withFault := b.Read("cart.js")
	b.wantStatuses(b.sync(), model.New)
	b.wantStatuses(b.sync(), model.New)
	b.Write("cart.js", cartCode)
	b.wantStatuses(b.sync(), model.Addressed)
	b.Write("cart.js", withFault)
	b.wantStatuses(b.sync(), model.Persists)
}

func TestAFailingOrSilentModelClosesNothing(t *testing.T) {
	b := newBranch(t)
	b.found(b.sync(), 6, "Not a list", "")
	b.replace("undefined", "[]")
	s := b.sync()
	answer := func(r lifecycle.Recheck, err error) {
		b.check(s.Record.Merger().Recheck(t.Context(), func(context.Context, model.Finding) (lifecycle.Recheck, error) { return r, err }))
	}
	fixed := lifecycle.Recheck{Fixed: true, Quote: "cart.items = [];"}
	answer(lifecycle.Recheck{}, nil)
	answer(fixed, context.DeadlineExceeded)
	b.wantStatuses(s, model.Unverified)

	answer(fixed, nil)
	asked := b.wantStatuses(s, model.Addressed)[0]
	if f := b.found(s, 6, "Unnecessary allocation", "Drop the new array."); f.Undoes != asked.ID {
		t.Errorf("a finding that takes the fix back undoes %q, want %q", f.Undoes, asked.ID)
	}
}

func TestMarkingCanBeUndone(t *testing.T) {
	b := newBranch(t)
	s := b.sync()
	f := b.found(s, 6, "Not a list", "")
	if _, err := s.Record.Mark(t.Context(), model.Addressed, f.ID, "nosuch"); err == nil {
		t.Error("an unknown id was taken")
	}
	b.wantStatuses(s, model.New)
	undo, err := s.Record.Mark(t.Context(), model.Addressed, f.ID)
	b.check(err)
	b.wantStatuses(b.sync(), model.Addressed)
	b.check(undo(t.Context()))
	b.wantStatuses(s, model.New)
}

func TestARejectionHoldsInEveryViewOfABranch(t *testing.T) {
	b := newBranch(t)
	s := b.sync()
	_, err := s.Record.Decide(t.Context(), model.Rejected, "", b.found(s, 6, "Not a list", "Later code iterates over items, and crashes.").ID)
	b.check(err)

	b.Write("cart.js", "// A cart.\n"+cartCode).Git("add", "--all")
	staged, err := b.app.Open(t.Context(), app.Request{Staged: true}, app.Synced)
	b.check(err)
	defer staged.Close()
	if f := b.found(staged, 7, "Crash later", "Iterating crashes once this is no list."); f.Decision != model.Rejected {
		t.Errorf("raised again in other words, it is %s", f.Decision)
	}
}

func TestAnOlderWindowKeepsAFindingOnItsOwnLineAfterALaterOneSawItReplaced(t *testing.T) {
	b := newBranch(t)
	const three = "  cart.coupon = null;\n  cart.items = undefined;\n  cart.total = 0;\n"
	b.replace("  cart.items = undefined;\n", three)
	older := b.sync()
	b.found(older, 7, "Not a list", "")
	b.replace(three, "  forget(everything);\n")
	b.sync()
	if state := b.state(older); !state.Behind || state.Findings[0].Anchor.Where() != "cart.js:7" {
		t.Errorf("it is at %s; the window is behind: %v", state.Findings[0].Anchor.Where(), state.Behind)
	}
}
