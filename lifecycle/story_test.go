package lifecycle_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A story takes one posted finding, on payFile's deferred Close, through rounds.
type story struct {
	t         *testing.T
	f         model.Finding
	round     int
	snapshots []lifecycle.Snapshot
	queue     []model.Action
}

func newStory(t *testing.T) *story {
	first := snapshot(nil, tree{"pay.go": payFile})
	s := &story{t: t, f: remark(t, first, "pay.go", model.Right, 0, 8), round: 1, snapshots: []lifecycle.Snapshot{first}}
	s.f.Posting = &model.Posting{CommentID: "c0", Round: 1}
	s.f.Thread = &model.Thread{Comments: []model.Comment{{ID: "c0", Author: "reviewer", Mine: true}}}
	return s
}

func (s *story) tracker() *lifecycle.Tracker {
	return tracker(s.snapshots[len(s.snapshots)-1], s.snapshots...)
}

func (s *story) set(f model.Finding) *story {
	s.f = lifecycle.Classify(f, s.round)
	return s
}

// push begins a round with payFile edited, and an unrelated change besides.
func (s *story) push(edits ...string) *story {
	s.round++
	s.snapshots = append(s.snapshots, snapshot(nil, tree{"pay.go": swap(payFile, edits...), "round.txt": fmt.Sprint(s.round)}))
	return s.set(s.tracker().Follow(s.f))
}

func (s *story) recheck(r lifecycle.Recheck) *story { return s.set(s.tracker().Recheck(s.f, r)) }
func (s *story) mark(status model.Status) *story    { return s.set(lifecycle.Mark(s.f, status)) }

func (s *story) comment(c model.Comment) *story {
	c.ID = fmt.Sprint("c", len(s.f.Thread.Comments))
	s.f.Thread.Comments = append(s.f.Thread.Comments, c)
	return s.set(s.f)
}

func (s *story) answer() *story {
	return s.comment(model.Comment{Author: "author", Body: "It is fine."})
}

func (s *story) resolve() *story {
	s.f.Thread.Resolved, s.f.Thread.ResolvedBy = true, "author"
	return s.set(s.f)
}

// is requires a status and a plan, with a "?" after each proposed action.
func (s *story) is(status model.Status, plan string) *story {
	s.t.Helper()
	var kinds []string
	for _, a := range lifecycle.Plan(s.f, s.round, s.queue) {
		kinds = append(kinds, string(a.Kind)+map[model.Decision]string{model.Proposed: "?"}[a.Decision])
	}
	if got := strings.Join(kinds, " "); s.f.Status != status || got != plan {
		s.t.Fatalf("round %d: got %s (%s) with plan %q, want %s with %q", s.round, s.f.Status, s.f.Evidence, got, status, plan)
	}
	if s.f.Evidence == "" && status != model.New {
		s.t.Fatalf("round %d: %s has no evidence", s.round, status)
	}
	return s
}

// submit sends the whole plan.
func (s *story) submit() *story {
	for _, a := range lifecycle.Plan(s.f, s.round, s.queue) {
		a.Sent = true
		s.queue = append(s.queue, a)
		switch a.Kind {
		case model.Reply:
			s.comment(model.Comment{Author: "reviewer", Mine: true, Body: a.Body})
		case model.Resolve, model.Reopen:
			s.f.Thread.Resolved = a.Kind == model.Resolve
		}
	}
	return s.set(s.f)
}

const theFix = "\tdefer closeIfAny(resp.Body)\n"

var (
	fixed      = lifecycle.Recheck{Fixed: true, Quote: "defer closeIfAny(resp.Body)"}
	stillThere = lifecycle.Recheck{StillThere: true}
)

func TestAnUntouchedFindingGetsOneBadgeARoundAndNoReply(t *testing.T) {
	newStory(t).is(model.New, "").
		push().is(model.Persists, "badge").submit().is(model.Persists, "").
		push().is(model.Persists, "badge")
}

func TestAQuotedFixClosesAFindingForAsLongAsItIsThere(t *testing.T) {
	newStory(t).
		push(closing, theFix).is(model.Unverified, "").
		recheck(fixed).is(model.Addressed, "reply? badge resolve").submit().is(model.Addressed, "").
		push(closing, theFix, "recordCharge", "saveCharge").is(model.Addressed, "").
		push().is(model.Persists, "reply? badge reopen?").submit().
		push(closing, theFix).recheck(fixed).is(model.Addressed, "reply? badge resolve").submit().
		push(closing, "\tdefer closeLater(resp.Body)\n").is(model.Unverified, "")
}

func TestAFixedWithoutNewCodeToShowIsDiscarded(t *testing.T) {
	for name, r := range map[string]lifecycle.Recheck{
		"silence":                           {},
		"no quote":                          {Fixed: true},
		"a quote that is nowhere":           {Fixed: true, Quote: "if resp != nil {"},
		"a quote of punctuation":            {Fixed: true, Quote: "("},
		"a quote of the faulty line":        {Fixed: true, Quote: "defer resp.Body.Close()"},
		"a quote of what was always there":  {Fixed: true, Quote: "if err != nil {"},
		"a quote that is only half present": {Fixed: true, Quote: "return saveCharge(order, resp)\nlog(order)"},
	} {
		t.Run(name, func(t *testing.T) {
			newStory(t).push("recordCharge", "saveCharge").recheck(r).is(model.Unverified, "")
		})
	}
	t.Run("a quote of code that only moved", func(t *testing.T) {
		newStory(t).push(charge+refund, refund+audit+charge).answer().
			recheck(lifecycle.Recheck{Fixed: true, Quote: "return recordCharge"}).is(model.Unverified, "").
			push(charge+refund, refund+audit+swap(charge, "client.Do", "client.Send")).
			recheck(lifecycle.Recheck{Fixed: true, Quote: "return recordCharge"}).is(model.Unverified, "")
	})
	t.Run("no push at all", func(t *testing.T) {
		newStory(t).answer().recheck(lifecycle.Recheck{Fixed: true, Quote: "return recordCharge"}).is(model.Unverified, "")
	})
}

func TestACommentFixesOnlyAMinorFinding(t *testing.T) {
	for quote, edited := range map[string]string{
		"// TODO: check resp":             "\t// TODO: check resp\n" + closing,
		"defer resp.Body.Close() // safe": "\tdefer resp.Body.Close() // safe\n",
	} {
		s := newStory(t).push(closing, edited).recheck(lifecycle.Recheck{Fixed: true, Quote: quote}).is(model.Unverified, "")
		s.f.Severity = model.Low
		s.recheck(lifecycle.Recheck{Fixed: true, Quote: quote}).is(model.Addressed, "reply? badge resolve")
	}
}

func TestAFixStandsAgainstAFreshFindingUnlessASecondPassBearsThatOut(t *testing.T) {
	s := newStory(t).push(closing, theFix).recheck(fixed)
	again := model.Finding{Source: model.FromModel}
	s.set(lifecycle.Confirm(s.f, again)).is(model.Addressed, "reply? badge resolve")
	again.Confidence, again.Folded = new(0.3), "Unlikely."
	s.set(lifecycle.Confirm(s.f, again)).is(model.Addressed, "reply? badge resolve")
	again.Confidence, again.Folded = new(0.4), "" // it cannot tell
	s.set(lifecycle.Confirm(s.f, again)).is(model.Addressed, "reply? badge resolve")
	again.Confidence, again.Folded = new(0.9), ""
	s.set(lifecycle.Confirm(s.f, again)).is(model.Persists, "reply? badge")
}

func TestAFixMayBeTheSameLinesInAnotherOrder(t *testing.T) {
	moved := []string{closing, "", "\treturn recordCharge", closing + "\treturn recordCharge"}
	newStory(t).push(moved...).recheck(lifecycle.Recheck{Fixed: true, Quote: "}\ndefer resp.Body.Close()"}).
		is(model.Addressed, "reply? badge resolve").submit().
		push().is(model.Persists, "reply? badge reopen?")
}

func TestAFindingIsComparedWithTheCodeThatWasLastVerified(t *testing.T) {
	newStory(t).
		push(closing, theFix).is(model.Unverified, "").
		push(closing, theFix).is(model.Unverified, "").
		push().is(model.Persists, "badge")
}

func TestDeletedLinesAreObsoleteUntilTheyComeBack(t *testing.T) {
	newStory(t).
		push(closing, "").is(model.Obsolete, "resolve").submit().
		push(closing, "").is(model.Obsolete, "").
		push().is(model.Persists, "reply? badge reopen?")
}

func TestTheSameNewsIsNotRepeated(t *testing.T) {
	newStory(t).
		push("recordCharge", "saveCharge").recheck(stillThere).is(model.Persists, "reply? badge").submit().
		push("recordCharge", "saveCharge").is(model.Persists, "badge").submit().
		push("recordCharge", "keepCharge").recheck(lifecycle.Recheck{StillThere: true, Why: "In other words."}).is(model.Persists, "badge")
}

func TestADisputeIsLeftAloneUntilSomethingChanges(t *testing.T) {
	s := newStory(t).push().answer().is(model.Unverified, "")
	if !lifecycle.NeedsRecheck(s.f) {
		t.Error("an answer needs reading")
	}
	s.recheck(lifecycle.Recheck{StillThere: true, Disagrees: true}).is(model.Disputed, "").push().is(model.Disputed, "")
	if lifecycle.NeedsRecheck(s.f) {
		t.Error("the answer has been read")
	}
	s.push(closing, theFix).is(model.Unverified, "").recheck(fixed).is(model.Addressed, "reply? badge resolve")
}

func TestAResolvedThreadIsReopenedOncePerResolution(t *testing.T) {
	newStory(t).push().resolve().is(model.Unverified, "").
		recheck(stillThere).is(model.Persists, "reply? badge reopen?").submit().is(model.Persists, "").
		push().is(model.Persists, "badge").submit().
		resolve().recheck(stillThere).is(model.Persists, "reopen?")
}

func TestTheUsersWordStandsUntilTheCodeChanges(t *testing.T) {
	newStory(t).push().mark(model.Addressed).is(model.Addressed, "reply? badge resolve").submit().
		recheck(stillThere).is(model.Addressed, "").
		push().is(model.Addressed, "").
		push("recordCharge", "saveCharge").is(model.Unverified, "").
		recheck(stillThere).is(model.Persists, "reply? badge")
}

func TestTheUserCanOverruleAFix(t *testing.T) {
	newStory(t).push(closing, theFix).recheck(fixed).mark(model.Persists).is(model.Persists, "badge").
		push(closing, theFix, "recordCharge", "saveCharge").is(model.Unverified, "")
}

func TestAQuestionGetsNoBadgeAndNoReply(t *testing.T) {
	s := newStory(t)
	s.f.Source, s.f.Severity = model.FromHuman, ""
	s.push().is(model.Persists, "").push(closing, theFix).recheck(fixed).is(model.Addressed, "resolve")
}

func TestNothingIsPlannedForSomeoneElsesThread(t *testing.T) {
	s := newStory(t)
	s.f.Source = model.FromThread
	s.push(closing, "").is(model.Obsolete, "")
}

func TestALinterThatIsCleanClosesItsFindingUntilItsLineReturns(t *testing.T) {
	s := newStory(t)
	s.f.Source = model.FromImport
	s.push(closing, theFix).set(lifecycle.Clear(s.f)).is(model.Addressed, "reply? badge resolve").submit().
		push(closing, theFix, "recordCharge", "saveCharge").is(model.Addressed, "").
		push().is(model.Persists, "reply? badge reopen?")
}

func TestAModelCannotCloseWhatACheckStillFinds(t *testing.T) {
	s := newStory(t)
	s.f.Source = model.FromCheck
	s.push(closing, theFix).set(lifecycle.Confirm(s.f, s.f)).recheck(fixed).is(model.Persists, "reply? badge")
}
