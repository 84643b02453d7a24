package post

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	headCommit = "1111111111111111111111111111111111111111"
	markerText = "<!-- gh-grippy:"
)

var writer = Writer{Round: 2, Head: headCommit}

func modelFinding() model.Finding {
	return model.Finding{
		ID: "k3x9pq", UID: "uid-of-the-nil-close", Source: model.FromModel, Origin: "coder:7b",
		Severity: model.High, Category: "correctness", Decision: model.Accepted,
		Wording: model.Wording{
			Title: "resp is nil when send fails", Body: "`Close` is deferred before `err` is checked.",
			Suggestion: new("if err == nil {\n\tdefer resp.Body.Close()\n}"),
		},
		Tracking: model.Tracking{
			Anchor:    model.Anchor{Path: "pay/retry.go", Side: model.Right, StartLine: 58, Line: 59},
			Placement: model.Inline, Status: model.New, SinceRound: 2,
		},
	}
}

func plainComment(body string) model.Finding {
	f := modelFinding()
	f.Source, f.Origin, f.Severity, f.Category, f.Wording = model.FromHuman, "", "", "", model.Wording{Body: body}
	return f
}

func TestAFindingShowsBadgeTitleExplanationSuggestionAndFooter(t *testing.T) {
	want := "🟠 **HIGH** · correctness\n\n#### resp is nil when send fails\n\n`Close` is deferred before `err` is checked.\n\n" +
		"```suggestion\nif err == nil {\n\tdefer resp.Body.Close()\n}\n```\n\n<sub>gh grippy · k3x9pq · round 2 · found by `coder:7b`</sub>"
	if diff := cmp.Diff(want, Visible(writer.Finding(modelFinding(), true).Text)); diff != "" {
		t.Error(diff)
	}
}

func TestAPlainCommentArrivesAsTyped(t *testing.T) {
	for _, typed := range []string{`say "hi" to C:\tmp`, "@author see #12 and <b>this</b>", "    indented code", `password = "changeme123"`} {
		if got := Visible(writer.Finding(plainComment(typed), true).Text); got != typed {
			t.Errorf("%q arrived as %q", typed, got)
		}
	}
}

func TestAnotherMachineReadsTheFindingBack(t *testing.T) {
	for name, change := range map[string]func(*model.Finding){
		"as it is":               func(*model.Finding) {},
		"a plain comment":        func(f *model.Finding) { *f = plainComment("#### Why?\n\n<sub>just asking</sub>") },
		"removing the lines":     func(f *model.Finding) { f.Suggestion = new("") },
		"fences in a suggestion": func(f *model.Finding) { f.Suggestion = new("```go\nx\n```") },
		"a suggestion alone":     func(f *model.Finding) { f.Title, f.Body = "", "" },
		"the left side":          func(f *model.Finding) { f.Anchor.Side = model.Left },
		"a whole file":           func(f *model.Finding) { f.Anchor.StartLine, f.Anchor.Line, f.Anchor.Path = 0, 0, "日本 `語.txt" },
	} {
		for _, inPlace := range []bool{true, false} {
			t.Run(fmt.Sprint(name, ", in place: ", inPlace), func(t *testing.T) {
				f := modelFinding()
				change(&f)
				read := Parse(writer.Finding(f, inPlace).Text)
				f.ID, f.Posting = "", &model.Posting{Round: 2, Head: headCommit}
				if diff := cmp.Diff([]model.Finding{f}, read.Findings); diff != "" || read.Edited {
					t.Errorf("edited: %v\n%s", read.Edited, diff)
				}
			})
		}
	}
}

func TestASuggestionHasAButtonOnlyWhereItWouldApplyRightly(t *testing.T) {
	for name, tc := range map[string]struct {
		change  func(*model.Finding)
		inPlace bool
		want    string
	}{
		"holding a fence":  {func(f *model.Finding) { f.Suggestion = new("````\nx") }, true, "`````suggestion\n````\nx\n`````"},
		"away from lines":  {func(f *model.Finding) { f.Suggestion = new("x") }, false, "Suggested code:\n\n```\nx\n```"},
		"on deleted lines": {func(f *model.Finding) { f.Suggestion, f.Anchor.Side = new("x"), model.Left }, true, "Suggested code:\n\n```\nx\n```"},
		"over a secret":    {func(f *model.Finding) { f.Suggestion, f.Sensitive = new("x"), true }, true, "Suggested code:\n\n```\nx\n```"},
	} {
		t.Run(name, func(t *testing.T) {
			f := modelFinding()
			tc.change(&f)
			if got := writer.Finding(f, tc.inPlace).Text; !strings.Contains(got, tc.want) {
				t.Errorf("want %q in\n%s", tc.want, got)
			}
		})
	}
}

// hiddenText is a body with its markers decoded.
func hiddenText(t *testing.T, body string) string {
	for _, m := range markerLine().FindAllStringSubmatch(body, -1) {
		payload, err := base64.RawStdEncoding.DecodeString(m[3])
		if err != nil {
			t.Fatal(err)
		}
		body += string(payload)
	}
	return body
}

func TestNeitherSecretsNorCodeArePosted(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2", 9)
	for _, source := range []model.Source{model.FromModel, model.FromHuman} {
		f := modelFinding()
		f.Source, f.Rule, f.Anchor.Text = source, token, []string{"theAnchoredLine()"}
		f.Wording = model.Wording{Title: "Leaks " + token, Body: "Remove `" + token + "`.", Suggestion: new("// " + token)}
		f.Posting = &model.Posting{Round: 2}
		summary, _ := writer.Summary(Summary{Rounds: []model.Round{{Number: 2}}, Findings: []model.Finding{f}})
		all := strings.Join([]string{
			writer.Finding(f, true).Text, summary, ConfigError(token),
			writer.Reply(model.Action{UID: "r", Body: token}).Text, writer.Review("s", token, model.Round{Number: 2}).Text,
		}, "\n")
		if text := hiddenText(t, all); strings.Contains(text, token) || strings.Contains(text, "theAnchoredLine") {
			t.Errorf("from a %s:\n%s", source, text)
		}
	}
}

func TestABadgeIsSwappedInPlace(t *testing.T) {
	posted := writer.Finding(modelFinding(), true).Text
	persists := Rebadge(posted, model.Persists, 3)
	resolved := Rebadge(persists, model.Addressed, 4)
	if want := "⏳ **PERSISTS (round 3)** · " + Visible(posted); Visible(persists) != want {
		t.Errorf("persisting:\n%s", persists)
	}
	if want := "✅ **RESOLVED** · " + Visible(posted); Visible(resolved) != want {
		t.Errorf("resolved:\n%s", resolved)
	}
	f := modelFinding()
	f.Body = "Shorter."
	read := Parse(Writer{Round: 5}.Reword(resolved, f).Text)
	if got := read.Findings[0]; read.Edited || got.Body != "Shorter." || got.ClosedRound != 4 || got.Posting.Round != 2 {
		t.Errorf("rewording lost the badge or the round: %+v", got)
	}
}

func TestAnEditOnGitHubShows(t *testing.T) {
	posted := writer.Finding(modelFinding(), true).Text
	for name, tc := range map[string]struct {
		body   string
		edited bool
	}{
		"line ends only":  {strings.ReplaceAll(posted, "\n", "\r\n") + "\r\n", false},
		"a changed word":  {strings.Replace(posted, "deferred", "called", 1), true},
		"text added":      {posted + "\n\nAlso this.", true},
		"a newer version": {strings.Replace(posted, ":v1 ", ":v2 ", 1), true},
	} {
		if got := Parse(tc.body); !got.Marked || got.Edited != tc.edited {
			t.Errorf("%s: marked %v, edited %v", name, got.Marked, got.Edited)
		}
	}
	if quoted := "> " + strings.ReplaceAll(posted, "\n", "\n> "); Parse(quoted).Marked {
		t.Error("a quoted marker was read")
	}
}

func TestAnOverlongTextIsCutAndSaysSo(t *testing.T) {
	for name, f := range map[string]model.Finding{
		"typed":         plainComment("```\n" + strings.Repeat("ж界 ", 30_000)),
		"escapes swell": {UID: "u", Source: model.FromModel, Wording: model.Wording{Title: strings.Repeat("<", 900), Body: strings.Repeat("<", 40_000)}},
	} {
		body := writer.Finding(f, true)
		if len(body.Text) > MaxBody || !utf8.ValidString(body.Text) || !strings.Contains(body.Text, "\n\n*Cut short: ") || len(body.Notes) != 1 {
			t.Errorf("%s: %d bytes, notes %q", name, len(body.Text), body.Notes)
		}
	}
	f := modelFinding()
	f.Suggestion = new(strings.Repeat("x\n", MaxBody))
	if body := writer.Finding(f, true); strings.Contains(body.Text, "```") || len(body.Notes) != 1 {
		t.Errorf("a suggestion must go whole or not at all; notes %q", body.Notes)
	}
}

// FuzzMarker reads any text as a body, and posts it as every part of a finding.
func FuzzMarker(f *testing.F) {
	genuine := writer.Finding(modelFinding(), true).Text
	for _, seed := range []string{genuine, "```\n" + genuine, "<!--", "-->", "<!--  GH-GRIPPY:v1 summary e30 -->", "<!-- gh-grippy:v1 finding e30 -->", "\xff`"} {
		f.Add(seed, true)
		f.Add(seed, false)
	}
	f.Fuzz(func(t *testing.T, text string, human bool) {
		Rebadge(text, model.Persists, 2)
		if read := Parse(text); !read.Marked && len(read.Findings)+len(read.Rounds) > 0 {
			t.Fatalf("read %+v from no marker", read)
		}
		finding := modelFinding()
		if human {
			finding.Source = model.FromHuman
		}
		finding.UID, finding.Wording = "the-only-one", model.Wording{Title: text, Body: text, Suggestion: &text}
		finding.Category, finding.Origin, finding.Anchor.Path = text, text, safetext.Prefix(text, 4096)
		body := writer.Finding(finding, false).Text
		read := Parse(body)
		if strings.Count(body, markerText) != 1 || len(body) > MaxBody || read.Edited || len(read.Findings) != 1 || read.Findings[0].UID != finding.UID {
			t.Fatalf("read %+v from\n%s", read, body)
		}
	})
}
