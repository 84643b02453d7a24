package post

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func onLines(start, end int, body, code string) model.Finding {
	return model.Finding{
		UID: "uid", Source: model.FromHuman, Wording: model.Wording{Body: body, Suggestion: &code},
		Tracking: model.Tracking{Anchor: model.Anchor{Path: "a.go", Side: model.Right, StartLine: start, Line: end}, Status: model.New},
	}
}

func TestASuggestionIsInItsHostsSyntax(t *testing.T) {
	gitlab := model.Traits{Suggestions: model.SuggestOffsets, SlashCommands: true}
	for name, tc := range map[string]struct {
		traits  model.Traits
		finding model.Finding
		want    string
	}{
		"a range":              {model.Traits{}, onLines(3, 5, "So.", "x"), "```suggestion\nx\n"},
		"offsets":              {gitlab, onLines(3, 5, "So.", "x"), "```suggestion:-2+0\nx\n"},
		"typed by hand":        {gitlab, onLines(3, 5, "```suggestion\ny\n```", "x"), "```suggestion:-2+0\ny\n"},
		"too many lines":       {gitlab, onLines(1, 102, "So.", "x"), "Suggested code:\n\n```\nx\n"},
		"one that would run":   {gitlab, onLines(3, 5, "So.", "// x"), "Suggested code:\n\n```\n // x\n"},
		"a host that has none": {model.Traits{Suggestions: model.SuggestNothing}, onLines(3, 5, "So.", "x"), "Suggested code:\n\n```\nx\n"},
	} {
		text := Writer{Round: 1, Traits: tc.traits}.Finding(tc.finding, true).Text
		if read := Parse(text); !strings.Contains(text, tc.want) || read.Edited || read.Findings[0].Suggestion == nil {
			t.Errorf("%s: got\n%s", name, text)
		}
	}
}

func FuzzNoLineRunsAsACommand(f *testing.F) {
	for _, seed := range []string{"/approve", " \t/merge", "a\n\r/merge", "```\n/close\n```", "a\r\n/x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		w := Writer{Round: 1, Traits: model.Traits{SlashCommands: true}}
		own := onLines(1, 1, text, text)
		proposed := own
		proposed.Source = model.FromModel
		proposed.Title = text
		proposed.Severity = model.High
		proposed.Posting = &model.Posting{Round: 1, InSummary: true}
		summary, _ := w.Summary(Summary{Rounds: []model.Round{{Number: 1}}, Findings: []model.Finding{proposed}, Overview: text})
		for _, body := range []string{
			w.Finding(own, true).Text, w.Finding(proposed, false).Text, w.Reply(model.Action{UID: "uid", Body: text}).Text,
			w.Review("uid", text, model.Round{Number: 1}).Text, w.Plain(text).Text, summary, ConfigError(text),
		} {
			asRead := "\n" + strings.TrimSpace(strings.ReplaceAll(body, "\r", ""))
			if strings.Contains(asRead, "\n/") || Parse(body).Edited {
				t.Errorf("%q went as\n%s", text, body)
			}
		}
	})
}

func TestAReplysLinkIsNotAmongItsWords(t *testing.T) {
	const link = "https://git.example/a/b/pulls/1#issuecomment-2"
	text := Writer{Round: 1}.ReplyTo(model.Action{UID: "uid", Body: "Yes."}, link).Text
	if read := Parse(text); !strings.Contains(Visible(text), link) || read.ReplyTo != link || read.Sent.Body != "Yes." {
		t.Errorf("%q was read as %+v", text, read)
	}
}
