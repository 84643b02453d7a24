package brief

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestATourReadsTheSameHoweverItWasSaved(t *testing.T) {
	want, err := ParseTour("tour", strings.NewReader(tourExample))
	if err != nil || len(want) != 1 || want[0].Line != 59 {
		t.Fatal(want, err)
	}
	windows := "\ufeff\r\n" + strings.NewReplacer("\n", "\r\n\r\n", "pay/", `.\pay\`).Replace(tourExample)
	got, err := ParseTour("tour", strings.NewReader(windows))
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
	description := "Retries.\r\n\r\n```go\r\nstops: no\r\n```\r\n\r\n- Tour:\r\n  ~~~Grippy-Tour\r\n  " + strings.ReplaceAll(tourExample, "\n", "\r\n  ") + "\r\n  ~~~\r\n"
	got, err = TourInDescription(description)
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestABrokenTourNamesTheCause(t *testing.T) {
	for text, says := range map[string]string{
		"":                                      "0 stops",
		"stops:\n  - path: a.go\n":              "why",
		"stops:\n  - {path: a, why: b, lin: 3}": "line",
	} {
		if _, err := ParseTour("tour.yml", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q: %v; want it to say %q", text, err, says)
		}
	}
}

func added(content string) lifecycle.Snapshot {
	file := model.File{Path: "a.go", Status: model.Added, Hunks: diff.Hunks(nil, []byte(content), diff.Context)}
	return lifecycle.Snapshot{
		Change:  model.Change{Files: []model.File{file}},
		Content: func(string, model.Side) ([]byte, bool) { return nil, false },
	}
}

func TestAStopFollowsItsQuoteAndNeverLandsOnOtherCode(t *testing.T) {
	s := added("open()\nclose()\nsend()\nlog()\nclose()\n")
	for name, tc := range map[string]struct {
		stop        Stop
		start, line int
		problem     bool
	}{
		"numbers alone":        {Stop{StartLine: 2, Line: 3}, 2, 3, false},
		"quote alone":          {Stop{Quote: "send"}, 3, 3, false},
		"the nearer of two":    {Stop{Line: 4, Quote: "close()"}, 5, 5, false},
		"quote inside a range": {Stop{StartLine: 1, Line: 3, Quote: "send"}, 1, 3, false},
		"a range that moved":   {Stop{StartLine: 1, Line: 2, Quote: "log"}, 4, 5, false},
		"its code is gone":     {Stop{Line: 2, Quote: "retry"}, 0, 0, true},
		"past the end":         {Stop{Line: 99}, 0, 0, true},
	} {
		tc.stop.Path = "a.go"
		if got := Place(s, tc.stop); got.Anchor.StartLine != tc.start || got.Anchor.Line != tc.line || (got.Problem != "") != tc.problem {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestALongFileLeavesRoomForTheOthers(t *testing.T) {
	long, short := added(strings.Repeat("a long line of code\n", 1000)).Change.Files[0], added("tiny\n").Change.Files[0]
	if text, whole := excerpts([]model.File{long, short}, 2000); len(text) > 2000 || whole != 1 || !strings.Contains(text, "1 + tiny") {
		t.Errorf("%d whole in %d bytes:\n%s", whole, len(text), text)
	}
}

func FuzzTour(f *testing.F) {
	f.Add(tourExample)
	f.Add(`{"stops": [{"path": "a.go", "start_line": 2, "line": 1, "side": "left", "why": "x"}]}`)
	s := added("one\ntwo\n")
	f.Fuzz(func(t *testing.T, text string) {
		stops, _ := TourInDescription("```grippy-tour\n" + text)
		for _, stop := range stops {
			if placed := Place(s, stop); placed.Anchor.Line > 2 || (placed.Anchor.Path == "" && placed.Problem == "") {
				t.Errorf("%+v", placed)
			}
		}
	})
}
