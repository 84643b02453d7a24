package post

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/golden"
	"github.com/gh-grippy/gh-grippy/model"
)

func posted(title string, severity model.Severity, round int, status model.Status) model.Finding {
	f := modelFinding()
	f.UID, f.Title, f.Severity, f.SinceRound, f.Status = "uid-"+strings.ReplaceAll(title, " ", "-"), title, severity, round, status
	f.Posting = &model.Posting{CommentID: "c", URL: fmt.Sprintf("https://github.com/acme/shop/pull/1#discussion_r%d", len(title)), Round: round}
	if status.Closed() {
		f.ClosedRound = 4
	}
	return f
}

func fourthRound() Summary {
	offDiff := posted("The caller ignores the error", model.Low, 4, model.New)
	offDiff.Placement, offDiff.Posting.CommentID = model.OffDiff, ""
	threadless := posted("Ask @octo about #12", model.Low, 4, model.New)
	threadless.Posting = &model.Posting{Round: 4, InSummary: true}
	return Summary{
		Rounds: []model.Round{
			{Number: 1, Head: strings.Repeat("a", 40), Score: 55, Verdict: model.Fail},
			{Number: 3, Head: strings.Repeat("b", 40), Score: 60, Verdict: model.Fail},
			{Number: 4, Head: headCommit, Score: 71, Verdict: model.Provisional, Rewritten: true},
		},
		Findings: []model.Finding{
			posted("Retries never stop", model.High, 2, model.Persists),
			posted("The timer leaks", model.Medium, 1, model.Disputed),
			posted("resp is nil", model.Critical, 1, model.Addressed),
			posted("No jitter", model.Medium, 4, model.New),
			offDiff, threadless,
		},
		Coverage: model.Coverage{Files: 9, Reviewed: 8, Model: "coder:7b"},
	}
}

func TestTheSummaryOfAFourthRound(t *testing.T) {
	text, _ := Writer{Round: 4, Head: headCommit}.Summary(fourthRound())
	golden.Check(t, filepath.Join("testdata", "summary.golden.md"), Visible(text)+"\n")
}

func TestTheSummaryAlwaysFits(t *testing.T) {
	var s Summary
	for n := 1; n <= 300; n++ {
		s.Rounds = append(s.Rounds, model.Round{Number: n, Head: headCommit, Score: 100, Verdict: model.Provisional, Rewritten: true})
	}
	for n := range 600 {
		f := posted(fmt.Sprint(n, " long"), model.High, 1, []model.Status{model.Unverified, model.Obsolete}[n%2])
		f.UID, f.Title, f.Posting.InSummary = fmt.Sprintf("%020d", n), strings.Repeat("界", 90), n%10 == 0
		s.Findings = append(s.Findings, f)
	}
	text, omitted := writer.Summary(s)
	read := Parse(text)
	if len(text) > MaxBody || read.Edited || !strings.Contains(text, "more did not fit") {
		t.Errorf("%d bytes, edited: %v", len(text), read.Edited)
	}
	if len(omitted) == 0 || len(read.Findings)+len(omitted) != 60 {
		t.Errorf("of 60 findings with no other home, %d are in full and %d reported as omitted", len(read.Findings), len(omitted))
	}
}

func TestTickingABoxIsNoEdit(t *testing.T) {
	text, _ := writer.Summary(fourthRound())
	if Parse(strings.Replace(text, "- [ ]", "- [x]", 1)).Edited {
		t.Error("the summary would never be rewritten again")
	}
}

// The bodies in testdata/v1 are on hosts for good: they are never regenerated.
func TestBodiesPostedByEarlierReleasesAreReadWhole(t *testing.T) {
	type finding struct {
		UID      string
		Finding  model.Finding
		Tracking model.Tracking
	}
	for _, name := range []string{"finding", "plain", "resolved", "reply", "review", "summary", "config-error", "agent", "own-words", "linked-reply", "waived"} {
		body, err := os.ReadFile(filepath.Join("testdata", "v1", name+".md"))
		if err != nil {
			t.Fatal(err)
		}
		p := Parse(string(body))
		read := map[string]any{"edited": p.Edited, "submission": p.Submission, "remarks": p.Remarks, "summary": p.Summary, "config_error": p.ConfigError}
		for i, f := range p.Findings {
			read[fmt.Sprint("finding ", i)] = finding{f.UID, f, f.Tracking}
		}
		for _, r := range p.Rounds {
			read[fmt.Sprint("round ", r.Number)] = r
		}
		if p.Sent != nil {
			read["sent "+p.Sent.UID] = p.Sent
		}
		if p.ReplyTo != "" {
			read["reply_to"] = p.ReplyTo
		}
		read["standings"] = p.Standings
		text, err := json.MarshalIndent(read, "", " ")
		if err != nil {
			t.Fatal(err)
		}
		golden.Check(t, filepath.Join("testdata", "v1", name+".json"), string(text)+"\n")
	}
}

func TestTheChangeSinceTheLastRoundLeavesThatRoundOut(t *testing.T) {
	closedThen := posted("Closed then", model.Low, 1, model.Addressed)
	closedThen.ClosedRound = 3
	s := fourthRound()
	s.Findings = []model.Finding{closedThen, posted("Posted then", model.Low, 3, model.Persists)}
	text, _ := writer.Summary(s)
	if want := "**Since round 3:** 0 resolved, 0 new, 1 still open."; !strings.Contains(text, want) {
		t.Errorf("want %q in\n%s", want, text)
	}
}

func TestTheSummarySaysWhenNoModelReadTheChange(t *testing.T) {
	for _, coverage := range []model.Coverage{{Files: 2}, {Files: 2, Model: "coder:7b", ChecksOnly: true}} {
		s := fourthRound()
		s.Coverage = coverage
		if text, _ := writer.Summary(s); !strings.Contains(text, "No model read this change.") {
			t.Errorf("with %+v:\n%s", coverage, text)
		}
	}
}

func TestStandingsThatABadgeRepeatsComeLast(t *testing.T) {
	noThread := posted("e", model.Low, 1, model.Addressed)
	noThread.Posting.CommentID = ""
	var uids []string
	for _, standing := range Standings([]model.Finding{
		posted("a", model.Low, 1, model.Addressed), posted("b", model.Low, 1, model.New), posted("c", model.Low, 1, model.Persists),
		posted("d", "", 1, model.Addressed), noThread, posted("f", model.Low, 1, model.Disputed),
	}) {
		uids = append(uids, standing.UID)
	}
	if got, want := strings.Join(uids, " "), "uid-d uid-e uid-f uid-a"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAChecklistOfManyShortItemsFits(t *testing.T) {
	s := Summary{Rounds: []model.Round{{Number: 1}}}
	for range 2000 {
		f := posted("x", model.Low, 1, model.New)
		f.Posting.URL = ""
		s.Findings = append(s.Findings, f)
	}
	if text, _ := writer.Summary(s); len(text) > MaxBody {
		t.Errorf("%d bytes", len(text))
	}
}
