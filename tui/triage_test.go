package tui

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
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

func TestTheFooterOffersUndoOnARejectedFinding(t *testing.T) {
	drive(t, shopPatch, untouched).press("} a").lacks("u undo").press("x").sees("u undo")
}

func TestAQuestionAboutTheAgentDoesNotFollowTheUserOutOfTheBrief(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).press("B").typeAhead("ctrl+s esc :")
	d.until(func() bool { return strings.Contains(d.screen(), "Name your agent") }).sees("╭ Actions").lacks("such as %3")
}
