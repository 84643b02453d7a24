package tui

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

func TestASuggestionStartsFromTheLinesAndKeepsTheirTabs(t *testing.T) {
	d := drive(t, shopPatch, untouched).press("/").paste("send(ctx").press("enter esc v j c")
	d.sees("Comment on pay/retry.go:58-59").paste("Log it.").press("ctrl+g enter tab tab tab backspace").paste("log(resp)").press("ctrl+t ctrl+s")

	f := d.finding("Log it.")
	want := "\t\tresp, err := r.send(ctx, req)\n\t\tdefer resp.Body.Close()\n\t\tlog(resp)"
	if f.Suggestion == nil || *f.Suggestion != want || f.Severity != model.Low || f.Anchor.StartLine != 58 || f.Anchor.Line != 59 {
		t.Errorf("got %+v", f)
	}
	d.sees("+         log(resp)")
}

func TestAFindingCanBeMovedToOtherLines(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).press("} } e ctrl+n backspace backspace").paste("900").press("enter")
	d.sees("✗", "Edit the comment on pay/retry.go:57")
	d.press("ctrl+n").paste("-60").press("enter ctrl+s")
	if at := d.finding(question).Anchor; at.StartLine != 57 || at.Line != 60 {
		t.Errorf("it is at %d-%d, want 57-60", at.StartLine, at.Line)
	}
}

func TestADraftIsTakenUpAgainAndItsDiscardingCanBeUndone(t *testing.T) {
	d := drive(t, shopPatch, untouched).press("} c").paste("Half a").press("esc").sees("Kept, unfinished.", "unfinished comment", "pending 0")
	d.press("c").lacks("unfinished comment").paste(" thought").press("esc } d").lacks("Half a")
	d.press("u").sees("Half a thought").press("p e ctrl+s").sees("pending 1").lacks("unfinished")
}

func TestLeavingAnUntouchedEditorLeavesNoDraft(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t))
	d.press("} e esc c esc c a backspace esc c ctrl+g esc").lacks("unfinished").wantDecision(debugger, model.Proposed)
}

func TestARefusedCommentStaysInTheEditor(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).press("} c ctrl+s").sees("the comment is empty", "Comment on")
	d.paste(strings.Repeat("long ", 20_000)).sees("more text than fits here")
}

func TestWhenTwoWindowsEditOneFindingBothVersionsShow(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).resize(120, 40).press("} } e").paste(" Mine.")
	other := record.Edit{Change: func(r *record.Remark) { r.Body = "From the other window." }}
	if _, _, err := d.top().w.Session.Record.Edit(t.Context(), d.finding(question).ID, other); err != nil {
		t.Fatal(err)
	}
	d.press("ctrl+s").sees("between tries? Mine.", "Another window edited this", "From the other window.")
}

func TestABodyDraftThatIsTakenUpLaterReplacesTheBodyThatItBeganFrom(t *testing.T) {
	d := drive(t, shopPatch, func(s *app.Session) {
		if err := s.Outbox.SetBody(t.Context(), "Nearly there.", ""); err != nil {
			t.Fatal(err)
		}
	})
	w := d.top().w
	w.Send(ui.EditBody("Nearly there."))
	d.paste(" One thing.").press("esc p e ctrl+s")
	if body, err := w.Session.Outbox.Body(t.Context()); err != nil || body != "Nearly there. One thing." || len(w.State.Drafts) > 0 {
		t.Errorf("the body is %q (%v), with the drafts %+v", body, err, w.State.Drafts)
	}
}

func TestTextThatCannotBeSavedIsNotLost(t *testing.T) {
	d := drive(t, shopPatch, untouched).press("} c")
	d.app.Close() // every write fails from here on
	d.paste("Hard-won words.").press("esc").sees("✗", "Comment on", "Hard-won words.")

	if err := d.top().close(); err == nil || !strings.Contains(err.Error(), "Hard-won words.") {
		t.Errorf("on leaving, want an error with the text, got %v", err)
	}
	d.screens = nil
}
