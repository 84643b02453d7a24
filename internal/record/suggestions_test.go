package record

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestASuggestionKeepsItsFilesLineEnds(t *testing.T) {
	on := func(start, end int, code string) model.Finding {
		return model.Finding{Wording: model.Wording{Suggestion: &code}, Tracking: model.Tracking{Anchor: model.Anchor{StartLine: start, Line: end}}}
	}
	for name, tc := range map[string]struct {
		before, want string
		findings     []model.Finding
		leftOut      int
	}{
		"CRLF":              {"a\r\nb\r\n", "x\r\ny\r\nb\r\n", []model.Finding{on(1, 1, "x\ny")}, 0},
		"CRLF in both":      {"a\r\nb\r\n", "x\r\ny\r\nb\r\n", []model.Finding{on(1, 1, "x\r\ny\r")}, 0},
		"no final newline":  {"a\nb", "a\nx", []model.Finding{on(2, 2, "x\n")}, 0},
		"a byte order mark": {"\ufeffa\n", "\ufeffx\n", []model.Finding{on(1, 1, "x")}, 0},
		"a blank line":      {"a\nb\n", "\nb\n", []model.Finding{on(1, 1, "\n")}, 0},
		"neighbours":        {"a\nb\nc\n", "x\nc\n", []model.Finding{on(2, 2, ""), on(1, 1, "x")}, 0},
		"an overlap":        {"a\nb\nc\n", "x\nc\n", []model.Finding{on(1, 2, "x"), on(2, 3, "y")}, 1},
	} {
		var patch SuggestionPatch
		patch.addFile("f", []byte(tc.before), tc.findings)
		got, err := diff.Apply([]byte(tc.before), patch.Files[0].Hunks)
		if err != nil || string(got) != tc.want || len(patch.LeftOut) != tc.leftOut {
			t.Errorf("%s: got %q, %d left out, %v; want %q", name, got, len(patch.LeftOut), err, tc.want)
		}
	}
}

func TestOnlyTheSuggestionOfWhoeverBeganAThreadSettlesIt(t *testing.T) {
	for replier, settles := range map[string]bool{"reviewer": true, "author": false} {
		f := model.Finding{Source: model.FromThread}
		f.Thread = &model.Thread{Comments: []model.Comment{
			{Author: "reviewer", Body: "This races."},
			{Author: replier, Body: "```suggestion\ncount++ // safe\n```"},
		}}
		if _, ok := remedyOf(f); ok != settles {
			t.Errorf("a suggestion in the %s's reply settles it: %v", replier, ok)
		}
	}
}
