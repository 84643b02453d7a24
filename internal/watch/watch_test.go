package watch

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/model"
)

var shop = model.PullRequestRef{Repository: model.Repository{Host: "github.com", Owner: "acme", Name: "shop"}, Number: 7}

type poll = []model.Listing

func mine(head string, checks model.CheckState, objections ...string) poll {
	return poll{{Ref: shop, Mine: true, Head: head, Checks: checks, Objections: objections}}
}

func reviewed(head, reviewID, commit string) poll {
	return poll{{Ref: shop, Head: head, Review: model.Review{Comment: model.Comment{ID: reviewID}, Commit: commit}}}
}

func TestWhatIsNews(t *testing.T) {
	const failed, passed, pending = model.CheckFailed, model.CheckPassed, model.CheckPending
	requested := poll{{Ref: shop, Head: "a", Requested: true}}
	noon := time.Date(2026, time.May, 4, 12, 0, 0, 0, time.UTC)
	talked := poll{{Ref: shop, Mine: true, Head: "a", CommentedAt: noon, RepliedAt: noon, ApprovedAt: noon}}
	answered := reviewed("a", "r1", "a")
	answered[0].AnsweredAt = noon
	for name, tc := range map[string]struct {
		polls []poll
		want  []Kind
	}{
		"the first poll never fires":         {[]poll{mine("a", failed, "r1"), mine("a", failed, "r1")}, nil},
		"checks begin to fail":               {[]poll{mine("a", pending), mine("a", failed)}, []Kind{ChecksFailing}},
		"a re-run fails on the same head":    {[]poll{mine("a", failed), mine("a", pending), mine("a", ""), mine("a", failed)}, nil},
		"a new head fails":                   {[]poll{mine("a", failed), mine("b", failed)}, []Kind{ChecksFailing}},
		"checks pass and then fail again":    {[]poll{mine("a", failed), mine("a", passed), mine("a", failed)}, []Kind{ChecksPassing, ChecksFailing}},
		"checks go green, and are run again": {[]poll{mine("a", pending), mine("a", passed), mine("a", pending), mine("a", passed)}, []Kind{ChecksPassing}},
		"a comment, a reply and an approval": {[]poll{mine("a", ""), talked, nil, talked}, []Kind{Commented, Replied, Approved}},
		"the author answers a review":        {[]poll{reviewed("a", "r1", "a"), answered, answered}, []Kind{Replied}},
		"search misses it once":              {[]poll{mine("a", failed, "r1"), nil, mine("a", failed, "r1")}, nil},
		"a new pull request fails at once":   {[]poll{nil, mine("a", failed)}, []Kind{ChecksFailing}},
		"someone else's checks fail":         {[]poll{nil, {{Ref: shop, Head: "a", Checks: failed}}}, nil},
		"a push leaves the objection there":  {[]poll{mine("a", ""), mine("a", "", "r1"), mine("b", "", "r1")}, []Kind{ChangesRequested}},
		"approved, then changes again":       {[]poll{mine("a", "", "r1"), mine("a", ""), mine("a", "", "r2")}, []Kind{ChangesRequested}},
		"asked, reviewed and asked again":    {[]poll{nil, requested, requested, reviewed("a", "r1", "a"), requested}, []Kind{ReviewRequested, ReviewRequested}},
		"asked, withdrawn and asked again":   {[]poll{requested, nil, requested}, []Kind{ReviewRequested}},
		"a push after the review":            {[]poll{reviewed("a", "r1", "a"), reviewed("b", "r1", "a"), reviewed("b", "r1", "a")}, []Kind{Pushed}},
		"a force-push re-points the review":  {[]poll{reviewed("a", "r1", "a"), reviewed("b", "r1", "b")}, []Kind{Pushed}},
		"a push that was reviewed meanwhile": {[]poll{reviewed("a", "r1", "a"), reviewed("b", "r2", "b")}, nil},
		"a push before any review":           {[]poll{requested, {{Ref: shop, Head: "b", Requested: true}}}, nil},
	} {
		var memory Memory
		var got []Kind
		for _, listings := range tc.polls {
			for _, event := range memory.Observe(listings) {
				got = append(got, event.Kind)
			}
		}
		if !slices.Equal(got, tc.want) {
			t.Errorf("%s: events = %v, want %v", name, got, tc.want)
		}
	}
}

func TestFailedPollsBackOffUpToALimit(t *testing.T) {
	got := []time.Duration{Pause(time.Minute, 0), Pause(time.Minute, 2), Pause(time.Minute, 1000), Pause(time.Hour, 3)}
	if want := []time.Duration{time.Minute, 4 * time.Minute, longestBackOff, time.Hour}; !slices.Equal(got, want) {
		t.Errorf("pauses = %v, want %v", got, want)
	}
}

func TestAPromptHoldsOnlyFiveCleanedNamesOfOtherPeoplesText(t *testing.T) {
	listing := model.Listing{Ref: shop, Title: "TITLE", URL: "URL", HeadBranch: "BRANCH", FailedChecks: []string{
		"test (1.26)", "a\n\x1b[2J$(b)`c`; @d", "!!!", strings.Repeat("long ", 50), "four", "five", "sixth",
	}}
	got := Prompt(Event{ChecksFailing, listing}, "claude")
	if want := `pull/7): "test 1.26", "a 2J b c d", "long long long long long long long long", "four", "five". `; !strings.Contains(got, want) {
		t.Errorf("prompt = %s\nwant in it: %s", got, want)
	}
	got += Prompt(Event{ChangesRequested, listing}, "claude") + Prompt(Event{Pushed, listing}, "claude")
	for _, foreign := range []string{"TITLE", "URL", "BRANCH", "sixth", "\n", "%!"} {
		if strings.Contains(got, foreign) {
			t.Errorf("the prompts hold %q: %s", foreign, got)
		}
	}
}

func TestAPromptHasTheAgentReadTheRightHostUnderItsOwnName(t *testing.T) {
	ref := model.PullRequestRef{Repository: model.Repository{Host: "gitlab.com", Owner: "acme/pay", Name: "shop", Kind: model.GitLab}, Number: 7}
	got := Prompt(Event{ChangesRequested, model.Listing{Ref: ref}}, "codex")
	if want := "gh grippy brief https://gitlab.com/acme/pay/shop/-/merge_requests/7 --threads --checks --as codex "; !strings.Contains(got, want) {
		t.Errorf("prompt = %s\nwant in it: %s", got, want)
	}
}

func TestANotificationsHeadingHoldsNothingThatWindowsWouldRun(t *testing.T) {
	event := Event{}
	event.Ref, event.Title = shop, "Fix ]]> $(calc) `n\n\"@"
	if got, want := Heading(event), "acme/shop#7 Fix ]] > ＄(calc) 'n␊\"@"; got != want {
		t.Errorf("Heading = %q, want %q", got, want)
	}
}
