package app_test

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

const checkoutCode = `function checkout(cart) {
  validate(cart);
  const due = total(cart, legacyRate);
  return charge(due);
}
`

func TestACommentOnAnUnchangedFileFollowsItsLine(t *testing.T) {
	for name, tc := range map[string]struct {
		push     func(branch)
		where    string
		outdated bool
		status   model.Status
	}{
		"another file changes": {func(b branch) { b.replace("taxRate", "rate") }, "checkout.js:3", false, model.New},
		"lines come above it":  {func(b branch) { b.Write("checkout.js", strings.Repeat("\n", 9)+checkoutCode) }, "checkout.js:12", false, model.New},
		"it is edited": {
			func(b branch) { b.Write("checkout.js", strings.Replace(checkoutCode, ", legacyRate", "", 1)) },
			"checkout.js:3", false, model.Unverified,
		},
		"it is deleted": {
			func(b branch) {
				b.Write("checkout.js", strings.Replace(checkoutCode, "  const due = total(cart, legacyRate);\n", "", 1))
			},
			"checkout.js:3", true, model.Obsolete,
		},
		"its file is renamed": {func(b branch) { b.Git("mv", "checkout.js", "pay.js") }, "pay.js:3", false, model.New},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBranch(t)
			b.Git("checkout", "-q", "main")
			b.Write("checkout.js", checkoutCode)
			b.Git("add", "checkout.js")
			b.Git("commit", "-qm", "Check out")
			b.Git("checkout", "-qB", "cart")
			added, _, err := b.sync().Record.Add(t.Context(), record.Place{Path: "checkout.js", Line: 3}, saying("Missed."))
			b.check(err)
			if added.Placement != model.OffDiff {
				t.Fatalf("it is placed %s", added.Placement)
			}
			tc.push(b)
			got := b.wantStatuses(b.sync(), tc.status)[0]
			if got.Anchor.Where() != tc.where || (got.Placement == model.Outdated) != tc.outdated {
				t.Errorf("it is %s at %s", got.Placement, got.Anchor.Where())
			}
		})
	}
}

func TestCommentsBeyondTheDiffGoInTheBodyAndAreRebuiltFromIt(t *testing.T) {
	gh := fakegithub.NewEnterprise(t, "git.example.test")
	repo := gh.Repository("acme/shop", fakegithub.Files{"pay.go": payCode(), "web (old)/checkout.js": checkoutCode})
	pr := repo.Open("Retry", fakegithub.Files{"pay.go": changedPayCode()})
	s := submitter{t: t, gh: gh, pr: pr}.onNewMachine()
	s.commentAt(record.Place{Path: "web (old)/checkout.js", Line: 3}, saying("This caller was missed."))
	s.commentAt(record.Place{}, saying("This needs a changelog."))
	s.submit()
	link := "[`web (old)/checkout.js:3`](https://git.example.test/acme/shop/blob/" + pr.Head() + "/web%20%28old%29/checkout.js#L3)"
	s.shows(1, link, "This caller was missed.", "This needs a changelog.")

	pr.Push("Move it down", fakegithub.Files{"web (old)/checkout.js": strings.Repeat("\n", 9) + checkoutCode})
	for machine, s := range map[string]submitter{"this": s.synced(), "another": s.onNewMachine()} {
		places := map[string]string{}
		for _, f := range s.state().Findings {
			if f.Posted() && f.Status == model.Persists {
				places[f.Body] = f.Anchor.Where()
			}
		}
		if places["This caller was missed."] != "web (old)/checkout.js:12" || places["This needs a changelog."] != "the whole change" {
			t.Errorf("%s machine has %v", machine, places)
		}
	}
}
