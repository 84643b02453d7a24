package lifecycle_test

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

type step = func(model.Finding) model.Finding

func says(agent, body string, claim bool) step {
	return func(f model.Finding) model.Finding {
		f.LocalReplies = append(f.LocalReplies, model.LocalReply{Agent: agent, Body: body, Claim: claim})
		return f
	}
}

func TestAnAgentsWordClosesNothingAndAnExplanationIsCheckedAgainstItsQuote(t *testing.T) {
	first := snapshot(nil, tree{"pay.go": payFile})
	now := tracker(first, first)
	claims := says("claude", "Done.", true)
	explains := says("claude", "It closes the `body` so that\nthe connection is reused.", false)
	marks := func(status model.Status) step {
		return func(f model.Finding) model.Finding { return lifecycle.Mark(f, status) }
	}
	rechecks := func(r lifecycle.Recheck) step {
		return func(f model.Finding) model.Finding { return now.Recheck(f, r) }
	}
	stillThere := rechecks(lifecycle.Recheck{StillThere: true})
	quotes := func(quote string) step { return rechecks(lifecycle.Recheck{Fixed: true, Quote: quote}) }
	for name, tc := range map[string]struct {
		verb    string
		steps   []step
		want    model.Status
		recheck bool
	}{
		"a claim":                           {"", []step{claims}, model.Unverified, true},
		"a plain reply":                     {"", []step{explains}, model.Persists, false},
		"the user agrees":                   {"", []step{claims, marks(model.Addressed)}, model.Addressed, false},
		"the user overrules it":             {"", []step{claims, marks(model.Persists)}, model.Persists, false},
		"a claim after the user's word":     {"", []step{claims, marks(model.Persists), claims}, model.Unverified, true},
		"a claim on a closed finding":       {"", []step{marks(model.Addressed), claims}, model.Addressed, false},
		"a re-check refutes it":             {"", []step{claims, stillThere}, model.Persists, false},
		"a claim after a re-check":          {"", []step{stillThere, claims}, model.Unverified, true},
		"a re-check quotes the claim":       {"fix", []step{claims, quotes("Done.")}, model.Unverified, true},
		"an explanation":                    {"explain", []step{explains}, model.Unverified, true},
		"the user's own reply":              {"explain", []step{says("", "Well?", false)}, model.Persists, false},
		"an explanation is quoted":          {"explain", []step{explains, quotes("the body so that the connection")}, model.Addressed, false},
		"a quote is not in the explanation": {"explain", []step{explains, quotes("it is safe")}, model.Unverified, true},
		"a second explanation is quoted":    {"explain", []step{says("claude", "No idea.", false), stillThere, explains, quotes("It closes the body")}, model.Addressed, false},
		"an explanation falls short":        {"explain", []step{explains, stillThere}, model.Persists, false},
	} {
		f := remark(t, first, "pay.go", model.Right, 0, 8)
		f.Verb = tc.verb
		f.Source = model.FromHuman
		for _, step := range tc.steps {
			f = step(f)
		}
		f = lifecycle.Classify(f, 2)
		if f.Status != tc.want || lifecycle.NeedsRecheck(f) != tc.recheck {
			t.Errorf("%s: %s (%s), re-check %v", name, f.Status, f.Evidence, lifecycle.NeedsRecheck(f))
		}
	}
}

func TestATestInAnotherFileClosesOnlyIfItIsNew(t *testing.T) {
	const old, added = "func TestRefund(t *testing.T) {}\n", "func TestChargeFails(t *testing.T) {}\n"
	// The second has no function around its line.
	for _, code := range []string{payFile, "a = 1\nb = 2\nc = 3\nd = 4\ne = 5\nf = 6\ng = 7\nlimit = 8\n"} {
		first := snapshot(nil, tree{"pay.go": code, "pay_test.go": old})
		now := tracker(snapshot(nil, tree{"pay.go": code, "pay_test.go": old + added}), first)
		f := remark(t, first, "pay.go", model.Right, 0, 8)
		f.Verb = "test"
		f.Source = model.FromHuman
		if lifecycle.NeedsRecheck(f) {
			t.Error("it is re-checked before anything has changed")
		}
		f = tracker(first, first).Recheck(f, lifecycle.Recheck{StillThere: true})
		f = lifecycle.Classify(now.Follow(f), 2)
		if !lifecycle.NeedsRecheck(f) {
			t.Errorf("it is not re-checked: %s", f.Evidence)
		}
		for quote, want := range map[string]model.Status{old: model.Persists, added: model.Addressed} {
			if got := lifecycle.Classify(now.Recheck(f, lifecycle.Recheck{Fixed: true, Quote: quote}), 2); got.Status != want {
				t.Errorf("with %q quoted: %s", quote, got.Status)
			}
		}
	}
}
