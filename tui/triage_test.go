package tui

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const debugger, nilResp, question = "Debugger", "resp is nil", "Should this wait"

func (d driver) wantDecision(headline string, want model.Decision) driver {
	d.t.Helper()
	if got := d.finding(headline).Decision; got != want {
		d.t.Fatalf("%q is %s, want %s:\n%s", headline, got, want, d.screen())
	}
	return d
}

func TestAKeyThatCannotWorkSaysWhy(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t))
	d.press("a").sees("Select a finding first: } goes to the next.")
	d.press("u").sees("Nothing to undo.")
	d.press("j").lacks("Nothing to undo.")
	d.press("C ctrl+g").sees("this comment is on the whole file")
}

func TestUndoTakesBackEachStepInTurn(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t))
	d.press("} a ! c r enter } x } f e ! ctrl+s")
	if f := d.finding(nilResp); f.Status != model.Addressed || !strings.HasSuffix(f.Body, "!") {
		t.Fatalf("after marking and editing it: %+v", f)
	}
	d.wantDecision(debugger, model.Accepted).wantDecision(question, model.Rejected)

	d.press("u").sees("Undid the edit.").press("u").sees("Undid marking as fixed")
	if f := d.finding(nilResp); f.Status.Closed() || strings.HasSuffix(f.Body, "!") {
		t.Errorf("after undoing both: %+v", f)
	}
	d.press("u").wantDecision(question, model.Accepted)
	if got := d.finding(debugger).Severity; got != model.Critical {
		t.Errorf("severity = %q, want critical", got)
	}
	d.press("u u").wantDecision(debugger, model.Proposed)
	if got := d.finding(debugger).Severity; got == model.Critical {
		t.Error("the severity was not put back")
	}
}

func TestARejectionCanCarryAReason(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).press("} X").paste("only in development").press("enter")
	if f := d.finding(debugger); f.Decision != model.Rejected || f.Reason != "only in development" {
		t.Errorf("got %s for %q", f.Decision, f.Reason)
	}
	d.lacks("Rejected: only").press("enter").sees("Rejected: only in development")
}

func TestInTheListADecisionMovesOn(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).press("F s s s s").sees("by place")
	d.press("a x").sees("3/3")
	d.wantDecision(debugger, model.Accepted).wantDecision(question, model.Rejected).wantDecision(nilResp, model.Accepted)
}

func TestADecisionThatFiltersItsRowOutSkipsNoOther(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).press("F 4 4").sees("1/2")
	d.press("x").sees("1/1").press("x").sees("No finding passes these filters")
	d.wantDecision(question, model.Rejected).wantDecision(nilResp, model.Rejected).wantDecision(debugger, model.Proposed)
}

func TestABulkDecisionReachesOnlyWhatIsListedAndIsOneUndo(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).press("F * /").paste("RETRY.GO").press("enter").sees("2 marked").lacks(debugger)
	d.press("x").wantDecision(question, model.Rejected).wantDecision(nilResp, model.Rejected).wantDecision(debugger, model.Proposed)
	d.press("u").sees("Undid rejecting 2 findings.").wantDecision(question, model.Accepted).wantDecision(nilResp, model.Accepted)
}

func TestTheListLeadsToTheFindingInTheDiff(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).press("F 1").sees("1/1", nilResp).press("enter x")
	d.lacks("╭ Findings").wantDecision(nilResp, model.Rejected)
}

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
	d.sees("✗", "Edit the finding on pay/retry.go:57")
	d.press("ctrl+n").paste("-60").press("enter ctrl+s")
	if at := d.finding(question).Anchor; at.StartLine != 57 || at.Line != 60 {
		t.Errorf("it is at %d-%d, want 57-60", at.StartLine, at.Line)
	}
}

func TestADraftIsTakenUpAgainAndItsDiscardingCanBeUndone(t *testing.T) {
	d := drive(t, shopPatch, untouched).press("} c").paste("Half a").press("esc").sees("Kept as a draft.", "draft comment", "pending 0")
	d.press("c").lacks("draft comment").paste(" thought").press("esc } d").lacks("Half a")
	d.press("u").sees("Half a thought").press("p e ctrl+s").sees("pending 1").lacks("draft")
}

func TestLeavingAnUntouchedEditorLeavesNoDraft(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t))
	d.press("} e esc c esc c a backspace esc c ctrl+g esc").lacks("draft").wantDecision(debugger, model.Proposed)
}

func TestARefusedCommentStaysInTheEditor(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).press("} c ctrl+s").sees("the comment is empty", "Comment on")
	d.paste(strings.Repeat("long ", 20_000)).sees("more text than fits here")
}

func TestWhenTwoWindowsEditOneFindingBothVersionsShow(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).resize(120, 40).press("} } e").paste(" Mine.")
	other := app.Edit{Change: func(r *app.Remark) { r.Body = "From the other window." }}
	if _, _, err := d.top().w.Session.Edit(t.Context(), d.finding(question).ID, other); err != nil {
		t.Fatal(err)
	}
	d.press("ctrl+s").sees("between tries? Mine.", "Another window edited this", "From the other window.")
}

func TestThePaletteRunsAnActionByName(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).press("} :").paste("reject").press("enter")
	d.wantDecision(debugger, model.Rejected)
}

func TestAClickOnThePalettesEdgeRunsNothing(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).press("} :").sees("Actions")
	palette := d.top().drawn.panes[0].area
	d.click(palette.Min.X+5, palette.Max.Y-1).sees("Actions").wantDecision(debugger, model.Proposed)
}

func TestKeysTypedAheadActOnWhatTheEarlierOnesLeft(t *testing.T) {
	d := drive(t, shopPatch, untouched).press("} c").typeAhead("O ctrl+s x")
	d.press("k").wantDecision("O", model.Rejected).wantDecision(debugger, model.Proposed)
}

func TestABodyDraftThatIsTakenUpLaterReplacesTheBodyThatItBeganFrom(t *testing.T) {
	d := drive(t, shopPatch, func(s *app.Session) {
		if err := s.SetBody(t.Context(), "Nearly there.", ""); err != nil {
			t.Fatal(err)
		}
	})
	w := d.top().w
	w.Send(ui.EditBody("Nearly there."))
	d.paste(" One thing.").press("esc p e ctrl+s")
	if body, err := w.Session.Body(t.Context()); err != nil || body != "Nearly there. One thing." || len(w.State.Drafts) > 0 {
		t.Errorf("the body is %q (%v), with the drafts %+v", body, err, w.State.Drafts)
	}
}

func TestTheFooterOffersUndoOnARejectedFinding(t *testing.T) {
	drive(t, shopPatch, untouched).press("} a").lacks("u undo").press("x").sees("u undo")
}

func TestAQuestionAboutTheAgentDoesNotFollowTheUserOutOfTheBrief(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).press("B").typeAhead("ctrl+s esc :")
	d.until(func() bool { return strings.Contains(d.screen(), "Name your agent") }).sees("╭ Actions").lacks("such as %3")
}
