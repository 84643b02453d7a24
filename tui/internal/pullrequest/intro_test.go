package pullrequest

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestTheOpeningSkipsATemplate(t *testing.T) {
	for body, want := range map[string]string{
		"<!-- Say why.\r\nBe brief. -->\r\n## Summary\r\n\r\nRetries **twice**.\r\n![shot](a.png)\r\n#12 says why.": "Retries twice. #12 says why.",
		"Begun <!-- and never closed": "Begun",
		"\x1b[2J":                     "␛[2J",
		"":                            "",
	} {
		if got := opening(body); got != want {
			t.Errorf("opening(%q) = %q, want %q", body, got, want)
		}
	}
}

func TestAnnotationsSitOnlyOnTheChangeThatWasChecked(t *testing.T) {
	change := model.Change{Head: "aaa", Files: []model.File{{Path: "a", Hunks: []model.Hunk{{NewStart: 1, NewLines: 5}}}}}
	annotations := []model.Annotation{
		{Path: "a", Line: 2, Level: "WARNING"}, {Path: "a", Line: 30, Level: "WARNING"},
		{Path: "a", Line: 30, Level: "FAILURE"}, {Path: ".github", Line: 1, Level: "FAILURE"},
	}
	pr := model.PullRequest{Head: "aaa", Checks: []model.Check{{Name: "linux", Annotations: annotations}, {Name: "mac", Annotations: annotations}}}
	if got := notesOn(change, pr); len(got) != 2 || got[0].placement != model.Inline || got[1].placement != model.OffDiff {
		t.Errorf("notes = %+v", got)
	}
	pr.Head = "bbb"
	if got := notesOn(change, pr); got != nil {
		t.Errorf("another head's notes = %+v", got)
	}
}
