package post

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestHalfOfACutSuggestionCannotBeApplied(t *testing.T) {
	typed := "Like this:\n\n```suggestion\n" + strings.Repeat("pay()\n", MaxBody/6) + "```"
	for name, body := range map[string]Body{
		"a comment": writer.Finding(plainComment(typed), true),
		"a reply":   writer.Reply(model.Action{UID: "r", Body: typed}),
		"an edit":   writer.Plain(typed),
	} {
		if strings.Contains(body.Text, "suggestion") || !strings.HasPrefix(body.Text, "Like this:\n\n```\npay()\n") {
			t.Errorf("%s does not begin as plain code:\n%.60s", name, body.Text)
		}
	}
	for _, opening := range []string{"~~~suggestion", "``` suggestion", "````\tSuggestion", "```suggestion suggestion"} {
		if body := writer.Plain(opening + "\n" + strings.Repeat("pay()\n", MaxBody/6)); strings.Contains(body.Text, "uggestion") {
			t.Errorf("%q is still a suggestion:\n%.60s", opening, body.Text)
		}
	}
	const short = "```suggestion\npay()\n```"
	if got := writer.Plain(short).Text; got != short {
		t.Errorf("a whole suggestion arrived as %q", got)
	}
}

func TestATextIsCutOnlyWhenItMustBeAndByLittle(t *testing.T) {
	longest := strings.Repeat("x", maxText)
	if body := writer.Plain(longest); body.Text != longest {
		t.Errorf("a text that fits was changed: %q", body.Notes)
	}
	if kept := len(writer.Plain(longest + "x").Text); kept < maxText*9/10 || kept > maxText {
		t.Errorf("%d bytes of %d are left", kept, maxText)
	}
}

func TestThePartsOfAFindingShareOneBody(t *testing.T) {
	longPath := plainComment(strings.Repeat("x", maxText))
	longPath.Anchor.Path = strings.Repeat("p", 4096)
	twoLongParts := plainComment(strings.Repeat("x", 40_000))
	twoLongParts.Suggestion = new(strings.Repeat("y", 40_000))
	for name, f := range map[string]model.Finding{"a long path": longPath, "a long text and suggestion": twoLongParts} {
		if body := writer.Finding(f, false); len(body.Text) > MaxBody || len(body.Notes) != 1 {
			t.Errorf("%s: %d bytes, notes %q", name, len(body.Text), body.Notes)
		}
	}
}

func TestAReviewsBodyTakesFindingsUntilItIsFull(t *testing.T) {
	review := strings.Repeat("x", MaxBody-len("\n\ny"))
	if body, fits := Append(review, "y"); !fits || len(body) != MaxBody {
		t.Errorf("the last byte: fits %v, %d bytes", fits, len(body))
	}
	if body, fits := Append(review, "yy"); fits || body != review {
		t.Errorf("one more: fits %v, %d bytes", fits, len(body))
	}
}

func TestWhatReadersSee(t *testing.T) {
	finding := func(inPlace bool, change func(*model.Finding)) Body {
		f := plainComment("Why?")
		change(&f)
		return writer.Finding(f, inPlace)
	}
	const asCode = "Why?\n\nSuggested code:\n\n```\nx\n```"
	for name, tc := range map[string]struct {
		body Body
		want string
	}{
		"the user's reply":   {writer.Reply(model.Action{Body: "Ask @octo."}), "Ask @octo."},
		"a proposed reply":   {writer.Reply(model.Action{Body: "Ask @octo.", Occasion: "fixed"}), "Ask `@octo`.\n\n<sub>round 2</sub>"},
		"a review's remarks": {writer.Review("s", "Good.", model.Round{Number: 2}), "Good."},
		"a review with none": {writer.Review("s", "", model.Round{Number: 2}), ""},
		"the user's comment with a severity": {
			finding(true, func(f *model.Finding) { f.Severity, f.Origin = model.Low, "octo" }),
			"🔵 **LOW**\n\nWhy?\n\n<sub>gh grippy · k3x9pq · round 2</sub>",
		},
		"away from old lines": {
			finding(false, func(f *model.Finding) { f.Anchor.Side = model.Left }), "`pay/retry.go:58-59` before the change\n\nWhy?",
		},
		"away from a deleted file": {
			finding(false, func(f *model.Finding) { f.Anchor = model.Anchor{Path: "a.go", Side: model.Left} }), "`a.go`\n\nWhy?",
		},
		"a suggestion on a whole file": {
			finding(true, func(f *model.Finding) { f.Suggestion, f.Anchor.Line = new("x"), 0 }), asCode,
		},
		"a suggestion on lines that have changed": {
			finding(true, func(f *model.Finding) { f.Suggestion, f.Original = new("x"), []string{"old()"} }), asCode,
		},
	} {
		if got := Visible(tc.body.Text); got != tc.want {
			t.Errorf("%s:\n got %q\nwant %q", name, got, tc.want)
		}
	}
}
