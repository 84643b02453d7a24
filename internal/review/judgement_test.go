package review

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestTheSecondPassRanksAndFoldsButDeletesNothing(t *testing.T) {
	first := saying(at(6, "log(url)", "Doubted"), at(4, "start := now()", "Unjudged"), closesEarly)
	client := localModel(func(p prompt) (llm.Reply, error) {
		switch {
		case p.wants("findings"):
			return first.answer(p)
		case p.has("Doubted"):
			return reply(judgement{"The URL holds no secret.", "Wrong"})
		case p.has("Unjudged"):
			return says("junk")
		}
		return reply(judgement{ClaimIs: "certain"})
	})
	found, coverage := reviewed(t, client, pingChange(t), Options{})
	if len(found) != 3 || !coverage.Complete() {
		t.Fatalf("found %+v with coverage %+v", found, coverage)
	}
	sure, unjudged, doubted := found[0], found[1], found[2]
	if *sure.Confidence < 0.9 || sure.Folded != "" || unjudged.Confidence != nil || unjudged.Folded != "" ||
		*doubted.Confidence > 0.2 || !strings.Contains(doubted.Folded, "holds no secret") {
		t.Errorf("found %+v", found)
	}
}

func TestEffort(t *testing.T) {
	reworded, leak := at(8, closesEarly.Quote, "Panics as resp is nil when the get call fails"), at(6, "log(url)", "Logs credentials")
	for effort, want := range map[string]struct{ runs, findings int }{quickEffort: {1, 1}, "normal": {1, 1}, deepEffort: {4, 2}} {
		runs := 0
		client := localModel(func(p prompt) (llm.Reply, error) {
			if p.wants("findings") {
				runs++
			}
			if p.has("Look only at security") {
				return saying(reworded, leak).answer(p)
			}
			return saying(closesEarly).answer(p)
		})
		found, _ := reviewed(t, client, pingChange(t), Options{Effort: effort})
		if runs != want.runs || len(found) != want.findings || (found[0].Confidence == nil) != (effort == quickEffort) {
			t.Errorf("%s: %d runs found %+v", effort, runs, found)
		}
	}
}

func TestATypoIsLowAndARelaxedReviewLeavesItOut(t *testing.T) {
	typo := at(6, "log(url)", "Misspelt")
	typo.Category, typo.Severity = "Typo", "critical"
	if found, _ := reviewed(t, saying(typo), pingChange(t), Options{}); found[0].Severity != model.Low {
		t.Errorf("severity = %s", found[0].Severity)
	}
	if found, _ := reviewed(t, saying(typo), pingChange(t), Options{Strictness: relaxed}); found != nil {
		t.Errorf("found %+v", found)
	}
}

func TestRejectionsTeach(t *testing.T) {
	finding := func(title string, decision model.Decision) model.Finding {
		return model.Finding{Wording: model.Wording{Title: title}, Decision: decision, Severity: model.Medium}
	}
	rejected := finding("Error from Close is not checked in saveUser", model.Rejected)
	accepted := finding("Error from Close is not checked in flush", model.Accepted)
	other := finding("The query is built from user input", model.Rejected)
	for name, tc := range map[string]struct {
		decided []model.Finding
		folded  bool
	}{
		"rejected again and again": {[]model.Finding{rejected, other, rejected}, true},
		"rejected once":            {[]model.Finding{rejected}, false},
		"accepted as often":        {[]model.Finding{rejected, rejected, accepted, accepted}, false},
		"other things rejected":    {[]model.Finding{other, other, other}, false},
	} {
		found := []model.Finding{finding("Error from Close is not checked in loadOrders", model.Proposed)}
		FoldUnwanted(found, tc.decided)
		if strings.Contains(found[0].Folded, "You rejected 2 like it") != tc.folded {
			t.Errorf("%s: folded = %q", name, found[0].Folded)
		}
	}
}

func TestARecheckShowsBeforeAfterAndTheReplyAndIsAskedOnce(t *testing.T) {
	found, _ := reviewed(t, saying(closesEarly), pingChange(t), Options{})
	mended := changeOf(t, files{"ping.go": pingBefore}, files{"ping.go": strings.Replace(pingAfter, "resp.Body.Close()", "closeIfOpen(resp)", 1)})
	f := found[0]
	f.Tracking = trackingAt(mended.Snapshot, "ping.go", place{model.Right, 8, 8})
	f.Verified = found[0].Anchor
	f.Thread = &model.Thread{Comments: []model.Comment{{Author: "reviewer"}, {Author: "author", Body: "It cannot be nil."}}}

	client := localModel(func(prompt) (llm.Reply, error) {
		return reply(recheck{"It checks for nil.", "Fixed", "+ defer closeIfOpen(resp)", disagrees})
	})
	engine := New(client, mended, Options{Cache: &memoryCache{}})
	for range 2 {
		got, err := engine.Recheck(t.Context(), f)
		if want := (lifecycle.Recheck{Fixed: true, Quote: "defer closeIfOpen(resp)", Disagrees: true, Why: "It checks for nil."}); err != nil || got != want {
			t.Fatalf("Recheck = %+v, %v", got, err)
		}
	}
	asked := client.asked()
	wantInOrder(t, asked[0].text(), f.Title, "resp.Body.Close()", "The code now", "func Ping", "closeIfOpen", "author: It cannot be nil.")
	if len(asked) != 1 {
		t.Errorf("%d calls", len(asked))
	}
}

func TestAnOverviewLeavesOutWhatIsRejectedOrPrivate(t *testing.T) {
	client := localModel(func(prompt) (llm.Reply, error) { return reply(Overview{"It closes the body.", "Needs Work"}) })
	overview, err := New(client, pingChange(t), Options{}).Overview(t.Context(), []model.Finding{
		{Wording: model.Wording{Title: "An open one"}},
		{Wording: model.Wording{Title: "A hidden one"}, Decision: model.Rejected},
		{Wording: model.Wording{Title: "A hidden note"}, Private: true},
	})
	if p := client.asked()[0]; err != nil || !p.has("An open one") || p.has("A hidden") || overview.Markdown() != "It closes the body.\n\n**Rating:** needs work" {
		t.Errorf("overview %+v, %v, from:\n%s", overview, err, p.text())
	}
}

func TestAFindingThatRepeatsThePromptsExampleStartsFolded(t *testing.T) {
	parroted := closesEarly
	parroted.Body = exampleBody
	if found, _ := reviewed(t, saying(parroted), pingChange(t), Options{}); found[0].Folded == "" || *found[0].Confidence >= unjudged {
		t.Errorf("found %+v", found)
	}
}

func TestATitleOfTheLengthAskedForIsKeptWholeInAnyScript(t *testing.T) {
	title := strings.Repeat("界", 80)
	if found, _ := reviewed(t, saying(at(8, closesEarly.Quote, title)), pingChange(t), Options{}); found[0].Title != title {
		t.Errorf("title = %q", found[0].Title)
	}
}
