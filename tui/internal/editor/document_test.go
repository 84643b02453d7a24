package editor

import (
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

func draftOf(title, body string, suggestion *string) model.Draft {
	return model.Draft{
		Wording:  model.Wording{Title: title, Body: body, Suggestion: suggestion},
		Severity: model.High, Anchor: model.Anchor{StartLine: 4, Line: 5},
	}
}

func TestADocumentThatIsNotChangedChangesNothing(t *testing.T) {
	for name, draft := range map[string]model.Draft{
		"a plain comment":           draftOf("", "One.\n\nTwo.", nil),
		"a title with a colon":      draftOf("bug: nil map", "Body.", nil),
		"a body with a rule":        draftOf("", "---\nseverity: low\n---", nil),
		"a removal":                 draftOf("", "Drop it.", new("")),
		"a suggestion with a fence": draftOf("", "```go\nx\n```", new("```sh\n\tmake\n```")),
	} {
		t.Run(name, func(t *testing.T) {
			got, err := parseDocument(formatDocument(draft), model.Draft{})
			if diff := cmp.Diff(draft, got); err != nil || diff != "" {
				t.Errorf("%v (-want +got):\n%s", err, diff)
			}
		})
	}
}

func TestADocumentReadsTheSameHoweverItWasSaved(t *testing.T) {
	want := draftOf("Nil body", "Check it.", new("\tok()"))
	clean := formatDocument(want)
	for name, saved := range map[string]string{
		"on Windows":         "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"with blank lines":   "\n\n" + strings.Replace(clean, "lines:", "\nlines:", 1) + "\n\n",
		"with no last break": strings.TrimSuffix(clean, "\n"),
		"in other letters":   strings.NewReplacer("severity: high", "Severity :HIGH ", "4-5", "4 - 5", "suggestion", "Suggestion ").Replace(clean),
	} {
		t.Run(name, func(t *testing.T) {
			text, _ := io.ReadAll(safetext.Decode(strings.NewReader(saved)))
			got, err := parseDocument(string(text), model.Draft{})
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("%v (-want +got):\n%s", err, diff)
			}
		})
	}
}

func TestAMistakeInTheHeaderIsNamed(t *testing.T) {
	for doc, want := range map[string]string{
		"---\nseverity: hgih\n---\nText.": `"hgih" is not a severity`,
		"---\nlines: 9-3\n---\nText.":     `"9-3" does not name lines`,
		"---\ntitle: x\nText, too soon.":  `"Text, too soon." is in the header`,
	} {
		if _, err := parseDocument(doc, model.Draft{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", doc, err, want)
		}
	}
}

func FuzzADocumentLosesNoWords(f *testing.F) {
	f.Add("Text.\n```suggestion\nx\n```\nMore.")
	f.Add("````\n```suggestion\n```\n````\n```suggestion")
	f.Fuzz(func(t *testing.T, body string) {
		got, err := parseDocument("---\n---\n"+body, model.Draft{})
		if err != nil {
			t.Fatal(err)
		}
		kept := got.Body
		if got.Suggestion != nil {
			kept += "\n" + *got.Suggestion
		}
		for word := range strings.FieldsSeq(body) {
			isFence := strings.Contains(word, "`") || strings.EqualFold(word, suggestionTag)
			if !isFence && !strings.Contains(kept, word) {
				t.Errorf("%q is missing from %q", word, kept)
			}
		}
	})
}
