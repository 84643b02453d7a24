package eval

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

func builtIn(t *testing.T) []Case {
	t.Helper()
	cases, err := BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestTheBuiltInCasesCoverFourLanguagesAndAQuarterIsClean(t *testing.T) {
	cases, clean, languages := builtIn(t), 0, map[string]bool{}
	for _, c := range cases {
		language, name, _ := strings.Cut(c.Name, "/")
		languages[language] = true
		if strings.HasPrefix(name, "clean-") {
			clean++
		} else if len(c.Labels) != 1 || len(c.Labels[0].Words) == 0 {
			t.Errorf("%s has the labels %+v", c.Name, c.Labels)
		}
		for _, label := range c.Labels {
			file, _ := c.Subject.Snapshot.Change.File(label.Path)
			if !slices.ContainsFunc(file.Hunks, func(h model.Hunk) bool { return h.Holds(model.Right, label.Line) }) {
				t.Errorf("%s has a label outside its change", c.Name)
			}
		}
	}
	if len(cases) < 30 || clean*4 < len(cases) || len(languages) < 4 {
		t.Errorf("%d cases, %d clean, in %v", len(cases), clean, languages)
	}
}

type answering func(llm.Request) string

func (answering) Info() llm.Info { return llm.Info{Local: true, ContextTokens: 8192} }

func (a answering) Chat(_ context.Context, r llm.Request) (llm.Reply, error) {
	return llm.Reply{Message: llm.Message{Text: a(r)}, Usage: llm.Usage{InputTokens: 100}}, nil
}

func TestScoring(t *testing.T) {
	e := Evaluation{Client: answering(func(r llm.Request) string {
		switch {
		case r.Schema == nil:
			return "1. health/ping.go:8: wrong\n2. On line 99 too\nThat is all."
		case !strings.Contains(string(r.Schema), "findings"):
			return `{"claim_is": "likely"}`
		}
		return `{"findings": [
			{"quote": "resp, err := http.Get(url)", "title": "No timeout"},
			{"quote": "defer resp.Body.Close()", "title": "Panics on nil"},
			{"quote": "return resp.StatusCode, nil", "title": "Far from it"},
			{"quote": "imagined()", "title": "Not in the file"}]}`
	})}
	cases := builtIn(t)
	c := cases[slices.IndexFunc(cases, func(c Case) bool { return c.Name == "go/close-before-check" })]
	if err := errors.Join(e.Run(t.Context(), c), e.RunBaseline(t.Context(), c)); err != nil {
		t.Fatal(err)
	}
	figures := func(s Score) []float64 {
		return []float64{s.Precision(), s.Recall(), s.F1(), s.ValidAnchors(), float64(s.Explained), float64(s.Cost.Usage.InputTokens)}
	}
	want := [][]float64{{0.25, 1, 0.4, 0.75, 1, 400}, {1.0 / 3, 1, 0.5, 1, 1, 400}, {0.5, 1, 2.0 / 3, 0.5, 0, 100}}
	if diff := cmp.Diff(want, [][]float64{figures(e.Report.Engine), figures(e.Report.Unfolded), figures(e.Report.Baseline)}); diff != "" {
		t.Error(diff)
	}
}

func TestTheBaselineGetsCreditForEveryWayOfNamingALine(t *testing.T) {
	snapshot := builtIn(t)[0].Subject.Snapshot
	for _, answer := range []string{"- ping.go:3: wrong", "On line 3, it is wrong.", "Line: 3", "path:3: wrong"} {
		if found := plainFindings(snapshot, answer); len(found) != 1 || found[0].Anchor.Line != 3 {
			t.Errorf("%q gave %+v", answer, found)
		}
	}
}

func TestChanceIsOneGuessAmongTheAddedLinesOfEachCase(t *testing.T) {
	var chance Chance
	chance.add(writtenCase{Files: map[string]string{"a.go": "| kept\n! faulty\n+ beside it\n+ far\n+ further\n"}}.build())
	chance.add(writtenCase{Files: map[string]string{"a.go": "+ sound\n"}}.build())
	if want := 2 * 0.5 / 3; chance.F1() != want { // half a hit, two findings and one label
		t.Errorf("F1 = %v, want %v", chance.F1(), want)
	}
}

const sampleLabels = `{"repo": "acme/shop", "pr": 7, "base": "a", "head": "b", "labels": [{"path": "x.go", "start_line": null, "line": 4}]}`

func TestReadLabels(t *testing.T) {
	got, err := ReadLabels(strings.NewReader("\ufeff\r\n" + sampleLabels + "\r\n\r\n"))
	want := []PullRequest{{"acme/shop", 7, "a", "b", []Label{{Path: "x.go", StartLine: 4, Line: 4}}}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for text, want := range map[string]string{
		"":                           "no pull request",
		sampleLabels + "\n{\"repo\"": "line 2: each line must be one JSON object",
		strings.Replace(sampleLabels, "acme", "..", 1):     "OWNER/NAME",
		strings.Replace(sampleLabels, "null", "9", 1):      "label 1 needs",
		strings.Replace(sampleLabels, "labels", "tags", 1): "labels is missing",
	} {
		if _, err := ReadLabels(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}
