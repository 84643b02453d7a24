package lifecycle_test

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestAQuotedFixCountsOnlyIfItIsNew(t *testing.T) {
	const guard = "\tguard(resp)\n"
	guarded := func(function string) string { return swap(function, "\tif err", guard+"\tif err") }
	edited := swap(payFile, "recordCharge", "saveCharge")
	for name, tc := range map[string]struct {
		base, before, after tree
		fixes               bool
	}{
		"its function gains a line that another has": {
			nil, tree{"pay.go": header + charge + guarded(refund)}, tree{"pay.go": header + guarded(charge) + guarded(refund)}, true},
		"a new file has it": {
			nil, tree{"pay.go": payFile}, tree{"pay.go": edited, "b.go": guarded(audit)}, true},
		"another function had it": {
			nil, tree{"pay.go": header + charge + guarded(refund)}, tree{"pay.go": header + audit + charge + guarded(refund)}, false},
		"it moves from one other file to a third": {
			nil, tree{"pay.go": payFile, "b.go": guarded(audit) + ship}, tree{"pay.go": edited, "b.go": ship, "c.go": guarded(audit)}, false},
		"the base had it in a file that is now changed": {
			tree{"b.go": guarded(audit)}, tree{"pay.go": payFile, "b.go": guarded(audit)}, tree{"pay.go": edited, "b.go": swap(guarded(audit), "Since(", "From(")}, false},
		"the base had it in the same file, and it moves out": {
			tree{"pay.go": header + refund + ship + guarded(audit)}, tree{"pay.go": payFile + ship + guarded(audit)}, tree{"pay.go": edited + ship, "b.go": guarded(audit)}, false},
	} {
		first := snapshot(tc.base, tc.before)
		now := tracker(snapshot(tc.base, tc.after), first)
		f := now.Recheck(now.Follow(remark(t, first, "pay.go", model.Right, 0, 8)), lifecycle.Recheck{Fixed: true, Quote: guard})
		if got := lifecycle.Classify(f, 2); (got.Status == model.Addressed) != tc.fixes {
			t.Errorf("%s: got %s (%s)", name, got.Status, got.Evidence)
		}
	}
}

func TestAQuoteOfPartOfALineIsFoundInAnotherFileIfItIsNew(t *testing.T) {
	const part = "closeWhenDone(resp)"
	calling := func(rest string) string { return swap(audit, "\tif err", "\tdefer "+part+rest+"\n\tif err") }
	edited := swap(payFile, "recordCharge", "saveCharge")
	for name, tc := range map[string]struct {
		base, before, after tree
		quote               string
		fixes               bool
	}{
		"a new file has it":    {nil, tree{}, tree{"b.go": calling("")}, part, true},
		"a file gains it":      {nil, tree{"b.go": audit}, tree{"b.go": calling("")}, part, true},
		"it spans two lines":   {nil, tree{}, tree{"b.go": calling("")}, part + "\nif err", true},
		"it is too short":      {nil, tree{}, tree{"b.go": calling("")}, "(resp)", false},
		"its line is edited":   {nil, tree{"b.go": calling("")}, tree{"b.go": calling(".Wait()")}, part, false},
		"it moves, edited":     {nil, tree{"b.go": calling("")}, tree{"c.go": calling(".Wait()")}, part, false},
		"the base had it":      {tree{"b.go": calling("")}, tree{"b.go": calling("")}, tree{"b.go": calling(".Wait()")}, part, false},
		"it is only a comment": {nil, tree{}, tree{"b.go": "// " + part + " later\n"}, part, false},
	} {
		tc.before["pay.go"] = payFile
		tc.after["pay.go"] = edited
		first := snapshot(tc.base, tc.before)
		now := tracker(snapshot(tc.base, tc.after), first)
		f := remark(t, first, "pay.go", model.Right, 0, 8)
		f.Severity = model.High
		f = now.Recheck(now.Follow(f), lifecycle.Recheck{Fixed: true, Quote: tc.quote})
		if got := lifecycle.Classify(f, 2); (got.Status == model.Addressed) != tc.fixes {
			t.Errorf("%s: got %s (%s)", name, got.Status, got.Evidence)
		}
	}
}

func TestWithTheEarlierSnapshotGoneAFixMustLieAmongTheStoredLines(t *testing.T) {
	const guard = "\tguard(resp)\n"
	long := header + "\nfunc Long() {\n" + numbered("\tabove(%d)\n", 9) + closing + numbered("\tbelow(%d)\n", 9) + "}\n"
	before := func(line string) tree { return tree{"a.go": swap(long, line, guard+line)} }
	for name, tc := range map[string]struct {
		after tree
		quote string
		fixes bool
	}{
		"in place of its line":                       {tree{"a.go": swap(long, closing, theFix)}, theFix, true},
		"just above its line":                        {before(closing), guard, true},
		"just below its line":                        {before("\tbelow(0)"), guard, true},
		"quoted with what precedes it":               {before("\tbelow(2)"), ")\n" + guard, true},
		"near the top of what was kept":              {before("\tabove(6)"), guard, true},
		"above what was kept":                        {before("\tabove(1)"), guard, false},
		"below what was kept":                        {before("\tbelow(8)"), guard, false},
		"an old line":                                {before(closing), "below(0)", false},
		"an old line that came into view from above": {tree{"a.go": swap(long, "\tabove(7)\n", "")}, "above(3)", false},
		"an old line that came into view from below": {tree{"a.go": swap(long, "\tbelow(1)\n", "")}, "below(5)", false},
		"an old line further up":                     {before(closing), "above(0)", false},
		"an old line further down":                   {before(closing), "below(8)", false},
		"on the same line of another file":           {tree{"a.go": long, "b.go": numbered("// %d\n", 14) + guard}, guard, false},
	} {
		f := remark(t, snapshot(nil, tree{"a.go": long}), "a.go", model.Right, 0, lineOf(t, long, "defer"))
		now := tracker(snapshot(nil, tc.after))
		got := lifecycle.Classify(now.Recheck(now.Follow(f), lifecycle.Recheck{Fixed: true, Quote: tc.quote}), 2)
		if (got.Status == model.Addressed) != tc.fixes {
			t.Errorf("%s: got %s (%s)", name, got.Status, got.Evidence)
		}
	}
}

func TestAQuoteFixesNothingUnlessTheModelSaysSo(t *testing.T) {
	newStory(t).push(closing, theFix).recheck(lifecycle.Recheck{Quote: theFix}).is(model.Unverified, "")
}

func TestASecondCopyOfTheFaultyLineIsNoFix(t *testing.T) {
	s := newStory(t)
	s.f.Severity = model.Low
	s.push("\treturn recordCharge", closing+"\treturn recordCharge").
		recheck(lifecycle.Recheck{Fixed: true, Quote: closing}).is(model.Unverified, "")
}

func TestAFixInAnotherFileIsFollowedUntilItGoes(t *testing.T) {
	first := snapshot(nil, tree{"pay.go": payFile})
	second := snapshot(nil, tree{"pay.go": payFile, "b.go": audit})
	now := tracker(second, first)
	f := now.Recheck(now.Follow(remark(t, first, "pay.go", model.Right, 0, 8)), lifecycle.Recheck{Fixed: true, Quote: "events, err := log.Since(since)"})
	for name, tc := range map[string]struct {
		head tree
		want string
	}{
		"it moves":                          {tree{"pay.go": payFile, "c.go": header + audit}, "A re-check found it fixed"},
		"it goes":                           {tree{"pay.go": payFile, "b.go": header}, "The fix is gone"},
		"it goes, and the function changes": {tree{"pay.go": swap(payFile, "recordCharge", "save")}, "Its function changed"},
	} {
		if got := lifecycle.Classify(tracker(snapshot(nil, tc.head), first, second).Follow(f), 3); !strings.HasPrefix(got.Evidence, tc.want) {
			t.Errorf("%s: got %s (%s), want %q", name, got.Status, got.Evidence, tc.want)
		}
	}
}

func TestACleanLintersWordLapsesWhenTheLineReturnsInAnEditedFunction(t *testing.T) {
	s := newStory(t).push(closing, theFix)
	s.set(lifecycle.Clear(s.f)).push("recordCharge", "saveCharge").is(model.Unverified, "")

	s = newStory(t).push("recordCharge", "saveCharge")
	s.set(lifecycle.Clear(s.f)).push("recordCharge", "saveCharge").is(model.Addressed, "reply? badge resolve")
}

func TestAQuotedFixOutweighsAModelButNotACheckOnTheSameCode(t *testing.T) {
	for source, want := range map[model.Source]model.Status{model.FromCheck: model.Persists, model.FromModel: model.Addressed} {
		first := snapshot(nil, tree{"pay.go": payFile})
		f := remark(t, first, "pay.go", model.Right, 0, 8)
		f.Source = source
		f = lifecycle.Confirm(f, f)
		// The quoted line is new, and the finding's own function is as it was.
		now := tracker(snapshot(nil, tree{"pay.go": payFile + audit}), first)
		got := lifecycle.Classify(now.Recheck(now.Follow(f), lifecycle.Recheck{Fixed: true, Quote: "publish(events)"}), 2)
		if got.Status != want {
			t.Errorf("from a %s: got %s, want %s", source, got.Status, want)
		}
	}
}

func TestOldCodeThatIsBackPersistsThoughItsFixRemainsElsewhereInTheFile(t *testing.T) {
	const fix = "\tpanicUnlessThereIsAnAnswer(resp)\n"
	newStory(t).push(closing, fix+closing).recheck(lifecycle.Recheck{Fixed: true, Quote: fix}).is(model.Addressed, "reply? badge resolve").
		push(refund, refund+"\nfunc Retry() {\n"+fix+"}\n").is(model.Persists, "reply? badge")
}
