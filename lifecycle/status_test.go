package lifecycle_test

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

var disagrees = lifecycle.Recheck{Disagrees: true}

// because requires the finding's evidence to begin with some words.
func (s *story) because(evidence string) *story {
	s.t.Helper()
	if !strings.HasPrefix(s.f.Evidence, evidence) {
		s.t.Fatalf("round %d: the evidence is %q, want %q", s.round, s.f.Evidence, evidence)
	}
	return s
}

func (s *story) needsRecheck(want bool) *story {
	s.t.Helper()
	if got := lifecycle.NeedsRecheck(s.f); got != want {
		s.t.Fatalf("round %d: NeedsRecheck = %v while %s, want %v", s.round, got, s.f.Status, want)
	}
	return s
}

func TestANewAnswerEndsADispute(t *testing.T) {
	newStory(t).push().answer().recheck(disagrees).is(model.Disputed, "").because("author disagrees.").
		answer().is(model.Unverified, "").because("author answered").needsRecheck(true).
		recheck(stillThere).is(model.Persists, "reply? badge").needsRecheck(false)
}

func TestTheUsersOwnReplyEndsNoDispute(t *testing.T) {
	newStory(t).push().answer().recheck(disagrees).
		comment(model.Comment{Author: "reviewer", Mine: true}).is(model.Disputed, "")
}

func TestThereIsNoDisputeWithoutAnAnswer(t *testing.T) {
	newStory(t).push().recheck(disagrees).is(model.Persists, "badge")
}

func TestSilenceLeavesAnAnswerUnread(t *testing.T) {
	newStory(t).push().answer().recheck(lifecycle.Recheck{}).is(model.Unverified, "").needsRecheck(true)
}

func TestANewAnswerOrResolutionOutdatesARecheck(t *testing.T) {
	newStory(t).push().recheck(stillThere).answer().is(model.Unverified, "").because("author answered")
	newStory(t).push().recheck(stillThere).resolve().is(model.Unverified, "").because("author resolved the thread")
}

func TestAnAnswerNeedsReadingThoughACheckStillFires(t *testing.T) {
	s := newStory(t)
	s.f.Source = model.FromCheck
	s.push().needsRecheck(false).answer().set(lifecycle.Confirm(s.f, s.f)).is(model.Persists, "reply? badge").needsRecheck(true).
		recheck(stillThere).needsRecheck(false).
		answer().set(lifecycle.Confirm(s.f, s.f)).needsRecheck(true)
}

func TestOnlyOurOpenUnmarkedFindingsAreRechecked(t *testing.T) {
	changed := func() *story { return newStory(t).push(closing, theFix).answer().needsRecheck(true) }
	changed().recheck(fixed).needsRecheck(false)
	changed().mark(model.Persists).needsRecheck(false)

	rejected := changed()
	rejected.f.Decision = model.Rejected
	rejected.needsRecheck(false)

	theirs := changed()
	theirs.f.Source = model.FromThread
	theirs.needsRecheck(false)
}

func TestAFindingConfirmedInItsFirstRoundIsStillNew(t *testing.T) {
	newStory(t).recheck(stillThere).is(model.New, "").push().is(model.Persists, "badge").because("A re-check still finds it.")
}

func TestAModelsRepeatDoesNotReopenWhatACheckCleared(t *testing.T) {
	s := newStory(t)
	s.f.Source, s.f.Rule = model.FromCheck, "debugger"
	again := model.Finding{Source: model.FromModel, Confidence: new(0.9)}
	s.push(closing, theFix).set(lifecycle.Clear(s.f)).because("The debugger check read the file again").
		set(lifecycle.Confirm(s.f, again)).is(model.Addressed, "reply? badge resolve")
}

func TestARepeatConfirmsAFindingWithNoFixOnThisCode(t *testing.T) {
	again := model.Finding{Source: model.FromModel, Origin: "coder"}
	s := newStory(t).push(closing, theFix)
	s.set(lifecycle.Confirm(s.f, again)).is(model.Persists, "reply? badge").because("coder still finds it.")

	s = newStory(t).push(closing, theFix).recheck(fixed).push(closing, theFix, "recordCharge", "saveCharge")
	s.set(lifecycle.Confirm(s.f, again)).is(model.Persists, "reply? badge")
}

func TestAFindingWithNoPlaceTakesThatOfItsRepeat(t *testing.T) {
	s := newStory(t).push(closing, "").is(model.Obsolete, "resolve").because("Its lines were deleted")
	again := remark(t, s.snapshots[1], "pay.go", model.Right, 0, 7)
	s.set(lifecycle.Confirm(s.f, again)).is(model.Persists, "reply? badge")
	if s.f.Placement != model.Inline || s.f.Anchor.Line != 7 {
		t.Errorf("it is %s at %s, want inline at line 7", s.f.Placement, s.f.Anchor.Where())
	}
}

func TestAFixMustBeNewerThanTheLastRecheck(t *testing.T) {
	const both = theFix + "\tlog(order)\n"
	s := newStory(t).push(closing, both).recheck(stillThere).push(closing, theFix)
	// The fix was there when the finding was last known to hold.
	s.recheck(fixed).is(model.Unverified, "")
	s.push(closing, "\tdefer closeSafely(resp.Body)\n").
		recheck(lifecycle.Recheck{Fixed: true, Quote: "closeSafely"}).is(model.Addressed, "reply? badge resolve")
}

func TestASecretIsNotQuotedAsEvidence(t *testing.T) {
	newStory(t).push(closing, theFix).recheck(fixed).because("A re-check found it fixed by: defer closeIfAny(resp.Body)")
	s := newStory(t)
	s.f.Sensitive = true
	s.push(closing, theFix).recheck(fixed).because("A re-check found it fixed.")
}

func TestRestoreRebuildsAStatusFromAnotherMachine(t *testing.T) {
	for name, tc := range map[string]struct {
		placement      model.Placement
		recorded, want model.Status
		closedRound    int
	}{
		"addressed":                     {model.Inline, model.Addressed, model.Addressed, 2},
		"obsolete":                      {model.Outdated, model.Obsolete, model.Obsolete, 2},
		"obsolete, but its lines exist": {model.Inline, model.Obsolete, model.Persists, 0},
		"disputed":                      {model.Inline, model.Disputed, model.Disputed, 0},
		"persists":                      {model.Inline, model.Persists, model.Persists, 0},
	} {
		f := newStory(t).f
		f.Placement = tc.placement
		got := lifecycle.Classify(lifecycle.Restore(f, tc.recorded, 2), 4)
		if got.Status != tc.want || got.ClosedRound != tc.closedRound {
			t.Errorf("%s: got %s, closed in round %d; want %s, %d", name, got.Status, got.ClosedRound, tc.want, tc.closedRound)
		}
	}
}

// An anchor made from a thread has a few lines and no function.
func TestWithoutItsFunctionAFindingIsComparedByTheLinesAroundIt(t *testing.T) {
	for name, tc := range map[string]struct {
		edits []string
		want  model.Status
	}{
		"nothing changed":        {nil, model.Persists},
		"a line above changed":   {[]string{"newChargeRequest", "build"}, model.Unverified},
		"a line below changed":   {[]string{"recordCharge", "saveCharge"}, model.Unverified},
		"a distant line changed": {[]string{"Reverse", "Undo"}, model.Persists},
	} {
		s := newStory(t)
		s.f.Verified.Scope = ""
		s.f.Verified.Before = s.f.Verified.Before[2:]
		s.push(tc.edits...)
		learnedScope := s.f.Verified.Scope != ""
		if s.f.Status != tc.want || learnedScope != (tc.want == model.Persists) {
			t.Errorf("%s: got %s (%s) with scope %q, want %s", name, s.f.Status, s.f.Evidence, s.f.Verified.Scope, tc.want)
		}
	}
}

func TestAdoptTakesAFindingOnlyWhereItsCodeIs(t *testing.T) {
	first := snapshot(nil, tree{"pay.go": payFile})
	edited, deleted := swap(payFile, closing, theFix), swap(payFile, closing, "")
	proposed := model.Finding{Source: model.FromModel, Decision: model.Proposed}
	accepted := model.Finding{Source: model.FromModel, Decision: model.Accepted}
	for name, tc := range map[string]struct {
		finding model.Finding
		head    string
		want    bool
	}{
		"a proposal on the same code":       {proposed, payFile + audit, true},
		"a proposal in an edited function":  {proposed, swap(payFile, "recordCharge", "save"), true},
		"a proposal on an edited line":      {proposed, edited, false},
		"an accepted one on an edited line": {accepted, edited, true},
		"a private one on an edited line":   {model.Finding{Decision: model.Proposed, Private: true}, edited, true},
		"the user's on an edited line":      {model.Finding{Source: model.FromHuman, Decision: model.Proposed}, edited, true},
		"an accepted one on a deleted line": {accepted, deleted, false},
		"a posted one on a deleted line":    {model.Finding{Posting: &model.Posting{}}, deleted, true},
	} {
		f := tc.finding
		f.Tracking = remark(t, first, "pay.go", model.Right, 0, 8).Tracking
		got, ok := tracker(snapshot(nil, tree{"pay.go": tc.head}), first).Adopt(f, 3)
		if ok != tc.want || got.SinceRound != 3 {
			t.Errorf("%s: got %v since round %d, want %v since round 3", name, ok, got.SinceRound, tc.want)
		}
	}
}

func TestSayingThatAFindingPersistsVerifiesItsCode(t *testing.T) {
	s := newStory(t).push(closing, theFix).mark(model.Persists).push(closing, theFix, "recordCharge", "saveCharge")
	s.recheck(fixed).is(model.Unverified, "").push().is(model.Unverified, "")
}

func TestAgreeingWithAFixKeepsItsEvidence(t *testing.T) {
	newStory(t).push(closing, theFix).recheck(fixed).mark(model.Addressed).because("You marked it").
		push(closing, theFix, "recordCharge", "saveCharge").is(model.Addressed, "reply? badge resolve")
}

func TestTheEvidenceNamesWhatChanged(t *testing.T) {
	newStory(t).push(closing, theFix).because("Its lines changed")
	newStory(t).push("recordCharge", "saveCharge").because("Its function changed")

	onFile := newStory(t)
	onFile.f = remark(t, onFile.snapshots[0], "pay.go", model.Right, 0, 0)
	onFile.push("Reverse", "Undo").because("Its file changed")
}
