package post

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestATypedSuggestionThatDefusingWouldAlterIsPlainCode(t *testing.T) {
	w := Writer{Traits: model.Traits{SlashCommands: true}}
	for typed, want := range map[string]string{
		"So:\n```suggestion\n// Pay pays.\n```":              "So:\n```\n // Pay pays.\n```",
		"````suggestion:-1+0\n```\n/x\n````":                 "````\n```\n /x\n````",
		"```suggestion\npay()\n```\n/merge":                  "```suggestion\npay()\n```\n /merge",
		"~~~suggestion\na\n~~~\n~~~suggestion\n/* b */\n~~~": "~~~suggestion\na\n~~~\n~~~\n /* b */\n~~~",
	} {
		for _, body := range []Body{w.Finding(plainComment(typed), true), w.Reply(model.Action{UID: "r", Body: typed}), w.Plain(typed)} {
			if got := Visible(body.Text); got != want {
				t.Errorf("%q arrives as %q, want %q", typed, got, want)
			}
		}
	}
}
