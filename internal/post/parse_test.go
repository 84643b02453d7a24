package post

import (
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

// reviewOfTwo is a review's body that holds the findings "first" and "second".
func reviewOfTwo() string {
	body := writer.Review("submit", "Remarks.", model.Round{Number: 2}).Text
	for _, uid := range []string{"first", "second"} {
		f := modelFinding()
		f.UID = uid
		body, _ = Append(body, writer.Finding(f, false).Text)
	}
	return body
}

func TestOneFindingInAReviewsBodyGetsItsOwnBadge(t *testing.T) {
	body := Amend(reviewOfTwo(), "second", func(one string) string { return Rebadge(one, model.Persists, 3) })
	badges := Badges(body)
	if len(badges) != 1 || len(badges["second"]) != 1 || badges["second"][0].Round != 3 {
		t.Errorf("badges: %+v", badges)
	}
	if read := Parse(body); read.Edited || read.Remarks != "Remarks." {
		t.Errorf("edited: %v, remarks %q", read.Edited, read.Remarks)
	}
	if badges := Badges(writer.Reply(model.Action{UID: "r", Body: "Yes."}).Text); len(badges) > 0 {
		t.Errorf("a reply has badges: %+v", badges)
	}
}

func TestBodiesAreTheSameByAllTheirMarkers(t *testing.T) {
	body := reviewOfTwo()
	if !Same(body, strings.ReplaceAll(body, "\n", "\r\n")) {
		t.Error("line ends count")
	}
	if Same(body, Amend(body, "second", func(one string) string { return Rebadge(one, model.Persists, 3) })) {
		t.Error("the last finding's badge does not count")
	}
}

func TestWordsAddedBelowABodyBelongToItsLastPart(t *testing.T) {
	read := Parse(reviewOfTwo() + "\n\nAlso this.")
	if read.Remarks != "Remarks." || !strings.HasSuffix(read.Findings[1].Body, "Also this.") {
		t.Errorf("remarks %q, last finding %q", read.Remarks, read.Findings[1].Body)
	}
}

func TestAMarkerWithImpossibleValuesGivesNothing(t *testing.T) {
	for name, damage := range map[string]func(*section){
		"no uid":              func(s *section) { s.UID = "" },
		"no finding":          func(s *section) { s.Finding = nil },
		"an unknown source":   func(s *section) { s.Finding.Source = "oracle" },
		"an unknown status":   func(s *section) { s.Finding.Status = "gone" },
		"an unknown severity": func(s *section) { s.Finding.Severity = "dire" },
		"an unknown side":     func(s *section) { s.Finding.Side = "UP" },
		"a negative line":     func(s *section) { s.Finding.StartLine = -1 },
		"a backward range":    func(s *section) { s.Finding.StartLine = s.Finding.Line + 1 },
		"a negative round":    func(s *section) { s.Finding.Since = -1 },
		"a far round":         func(s *section) { s.Finding.Round = maxRound + 1 },
		"a reply of nothing":  func(s *section) { s.kind = kindReply },
	} {
		s, _ := onlyFinding(writer.Finding(modelFinding(), true).Text)
		damage(&s)
		if read := Parse(s.String()); len(read.Findings) > 0 || read.Sent != nil {
			t.Errorf("%s: read %+v", name, read)
		}
	}
}

func TestAHistoryIsReadInRisingOrder(t *testing.T) {
	marks := []roundMark{{Number: 2}, {Number: 2}, {Number: 1}, {Number: maxRound + 1}, {Number: 3}}
	rounds := Parse(section{kind: kindSummary, marker: marker{Rounds: marks}}.String()).Rounds
	if want := []model.Round{{Number: 2}, {Number: 3}}; !slices.Equal(rounds, want) {
		t.Errorf("read %+v", rounds)
	}
}

func TestASuggestionDeletedOnGitHubIsGone(t *testing.T) {
	f := plainComment("Why?")
	f.Suggestion = new("x")
	edited := strings.Replace(writer.Finding(f, true).Text, "```suggestion\nx\n```", "Use `x`", 1)
	if got := Parse(edited).Findings[0]; got.Suggestion != nil || got.Body != "Why?\n\nUse `x`" {
		t.Errorf("read %+v", got.Wording)
	}
}
