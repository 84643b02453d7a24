package app_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

func (b branch) note(s *app.Session, path string, line int, body string) model.Finding {
	b.t.Helper()
	f, _, err := s.Record.Add(b.t.Context(), record.Place{Path: path, Line: line}, record.Remark{Wording: model.Wording{Body: body}})
	b.check(err)
	return f
}

func TestARenamedBranchKeepsItsReviewAndFreesItsName(t *testing.T) {
	b := newBranch(t)
	id := b.note(b.sync(), "cart.js", 2, "Round this.").ID
	b.Git("branch", "--move", "basket")
	b.Git("branch", "--move", "shop/basket")
	s, err := b.app.Open(t.Context(), app.Request{}, app.Stored)
	b.check(err)
	if _, found := b.state(s).Finding(id); !found {
		t.Error("the note did not follow")
	}
	b.Commit("Add a cart")
	b.Checkout("main").Branch("cart").Write("other.js", "other();\n")
	if findings := b.state(b.sync()).Findings; len(findings) != 0 {
		t.Errorf("new work under the old name has %+v", findings)
	}
}

func TestNotesDecisionsAndDraftsGoWithTheWorkToANewBranch(t *testing.T) {
	b := newBranch(t)
	b.Checkout("main").Write("scratch.js", "tryThis();\n")
	s := b.sync()
	b.note(s, "cart.js", 2, "Round this.")
	b.note(s, "scratch.js", 1, "Left behind.")
	_, err := s.Record.Decide(t.Context(), model.Rejected, "", b.found(s, 6, "Not a list", "").ID)
	b.check(err)
	draft := model.Draft{Kind: model.DraftComment, Wording: model.Wording{Body: "Half a thought"}}
	draft.Anchor, draft.Placement, err = s.Record.Anchor(t.Context(), record.Place{Path: "cart.js", Line: 10})
	b.check(err)
	_, err = s.Record.SaveDraft(t.Context(), draft)
	b.check(err)

	b.Remove("scratch.js").Branch("basket").Write("cart.js", "// A cart.\n"+cartCode).Git("add", "--all")
	_, err = b.app.Open(t.Context(), app.Request{Staged: true}, app.Synced)
	b.check(err)
	b.sync()
	state := b.state(b.sync())
	if got := state.Findings; len(got) != 2 || got[0].Body != "Round this." || got[0].Anchor.Line != 3 || !got[0].Private || got[1].Decision != model.Rejected {
		t.Errorf("the findings are %+v", got)
	}
	if len(state.Drafts) != 1 || state.Drafts[0].Anchor.Line != 11 {
		t.Errorf("the drafts are %+v", state.Drafts)
	}
	if left := b.state(s); len(left.Findings) != 3 || len(left.Drafts) != 1 {
		t.Errorf("main is left with %+v", left)
	}
}

func TestANoteFollowsItsCodeHoweverThatGetsToAnotherBranch(t *testing.T) {
	for route, commands := range map[string][]string{
		"by way of a third":      {"switch -c typo", "branch --move basket"},
		"to a name used before":  {"branch --delete old", "branch --move old"},
		"through the stash":      {"stash --include-untracked", "switch -c basket", "sync", "stash pop"},
		"by a cherry-pick":       {"add --all", "commit -m Cart", "switch old", "cherry-pick cart"},
		"there and back, as one": {"switch -c basket", "sync", "switch cart", "add --all", "commit -m Cart"},
	} {
		t.Run(route, func(t *testing.T) {
			b := newBranch(t)
			b.Branch("old").Remove("cart.js")
			b.sync()
			b.Checkout("cart").Write("cart.js", cartCode)
			b.note(b.sync(), "cart.js", 2, "Round this.")
			for _, command := range commands {
				if command == "sync" {
					b.sync()
				} else {
					b.Git(strings.Fields(command)...)
				}
			}
			if findings := b.state(b.sync()).Findings; len(findings) != 1 || !findings[0].Open() {
				t.Errorf("got %+v", findings)
			}
		})
	}
}

func TestANoteOnWorkThatIsInTheBaseStaysBehind(t *testing.T) {
	b := newBranch(t)
	b.Checkout("main")
	b.note(b.sync(), "cart.js", 10, "May have no owner.")
	b.Commit("Add a cart")
	b.Branch("next")
	b.sync()
	b.Write("cart.js", cartCode+"export { label };\n")
	if findings := b.state(b.sync()).Findings; len(findings) != 0 {
		t.Errorf("got %+v", findings)
	}
}

func TestANewBranchGetsTheUsersLatestWordOnANote(t *testing.T) {
	for word, tc := range map[string]struct {
		say  func(s *app.Session, id string) (record.Undo, error)
		open int
	}{
		"accepted": {func(s *app.Session, id string) (record.Undo, error) {
			return s.Record.Decide(t.Context(), model.Accepted, "", id)
		}, 1},
		"rejected": {func(s *app.Session, id string) (record.Undo, error) {
			return s.Record.Decide(t.Context(), model.Rejected, "", id)
		}, 0},
		"fixed": {func(s *app.Session, id string) (record.Undo, error) {
			return s.Record.Mark(t.Context(), model.Addressed, id)
		}, 0},
	} {
		t.Run(word, func(t *testing.T) {
			b := newBranch(t)
			s := b.sync()
			earlier := []model.Decision{model.Accepted, model.Rejected}[tc.open]
			_, err := s.Record.Decide(t.Context(), earlier, "", b.found(s, 2, "Rounding", "").ID)
			b.check(err)
			b.Branch("second")
			s = b.sync()
			_, err = tc.say(s, b.state(s).Findings[0].ID)
			b.check(err)
			b.Checkout("cart")
			b.sync()

			b.Branch("third")
			if open := slices.DeleteFunc(b.state(b.sync()).Findings, func(f model.Finding) bool { return !f.Open() }); len(open) != tc.open {
				t.Errorf("want %d open, got %+v", tc.open, open)
			}
		})
	}
}
