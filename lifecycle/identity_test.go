package lifecycle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

const saveFile = `package pay

func Save(path string, userInput string) {
	file, _ := os.Create(path)
	file.WriteString(userInput)
	file.Sync()
	rows, _ := db.Query("SELECT * FROM orders WHERE name = '" + userInput + "'")
	count(rows)
	audit()
	notify()
	backup, _ := os.Create(path + ".bak")
}
`

func said(t *testing.T, line int, title, body string) model.Finding {
	t.Helper()
	f := remark(t, snapshot(nil, tree{"save.go": saveFile}), "save.go", model.Right, 0, line)
	f.Category, f.Title, f.Body = "correctness", title, body
	return f
}

func by(source model.Source, origin, rule string, f model.Finding) model.Finding {
	f.Source, f.Origin, f.Rule = source, origin, rule
	return f
}

func TestMatchTellsRepeatsFromNewProblems(t *testing.T) {
	injection := said(t, 7, "SQL injection", "userInput is concatenated into the query, so an attacker can run any SQL.")
	reworded := said(t, 7, "Query built from untrusted input", "Concatenating userInput allows SQL injection. Use a placeholder.")
	leak := said(t, 7, "rows is never closed", "The rows that db.Query returns hold a connection until they are closed.")
	ignored := func(line int) model.Finding {
		return said(t, line, "The error is ignored", "A failure here goes unnoticed.")
	}
	edited := injection
	edited.Versions, edited.Wording = []model.Version{{Wording: injection.Wording}}, model.Wording{Body: "Please see our handbook."}
	list := func(findings ...model.Finding) []model.Finding { return findings }

	for name, tc := range map[string]struct {
		found, known []model.Finding
		want         []int
	}{
		"the same title in other case and punctuation": {list(said(t, 7, "sql-injection!", "")), list(injection), []int{0}},
		"other words for the same problem":             {list(reworded), list(leak, injection), []int{1}},
		"other words, a line lower":                    {list(said(t, 8, reworded.Title, reworded.Body)), list(injection), []int{0}},
		"other words for one that the user rewrote":    {list(reworded), list(edited), []int{0}},
		"another problem on the same line":             {list(leak), list(injection), []int{-1}},
		"both problems of a line":                      {list(leak, reworded), list(injection, leak), []int{1, 0}},
		"a like problem further down":                  {list(ignored(11)), list(ignored(4)), []int{-1}},
		"a like problem on the next, like line":        {list(ignored(6)), list(ignored(5)), []int{-1}},
		"like problems, each in its place":             {list(ignored(6), ignored(5)), list(ignored(5), ignored(6)), []int{1, 0}},
		"one thing said twice":                         {list(injection, injection), list(injection), []int{0, 0}},
		"the problem, said of the whole file":          {list(said(t, 0, injection.Title, "")), list(injection), []int{0}},
		"a linter and the model agree": {
			list(by(model.FromImport, "gosec", "G202", said(t, 7, "SQL string concatenation", ""))), list(injection), []int{0}},
		"two rules of one linter in the same words": {
			list(by(model.FromImport, "lint", "A", ignored(4))), list(by(model.FromImport, "lint", "B", ignored(4))), []int{-1}},
		"a check is not hidden by a remark": {
			list(by(model.FromCheck, "sql", "sql", injection)), list(by(model.FromHuman, "", "", injection)), []int{-1}},
		"words with no spaces between them": {
			list(said(t, 7, "存在注入风险", "用户输入被直接拼接到查询语句中")), list(said(t, 7, "查询语句拼接了用户输入", "有注入风险")), []int{0}},
	} {
		if got := (lifecycle.Matcher{}).Match(tc.found, tc.known); !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %v, want %v", name, got, tc.want)
		}
	}
}

func TestThousandsOfResultsOnOneLineEachFindTheirOwn(t *testing.T) {
	first := by(model.FromImport, "lint", "unused", said(t, 4, "", ""))
	var results []model.Finding
	var want []int
	for i := range 3000 {
		first.Title = fmt.Sprintf("v%d is unused", i)
		results, want = append(results, first), append(want, i)
	}
	if !slices.Equal((lifecycle.Matcher{}).Match(results, results), want) || !slices.Equal(lifecycle.FirstSayings(results), want) {
		t.Error("some results were taken for others")
	}
	if got := lifecycle.FirstSayings([]model.Finding{results[0], results[1], results[0]}); !slices.Equal(got, []int{0, 1, 0}) {
		t.Errorf("got %v, want the third to repeat the first", got)
	}
}

func TestAnEmbeddingMatchesWordingsWithNoWordInCommon(t *testing.T) {
	known := []model.Finding{said(t, 7, "SQL injection", ""), said(t, 4, "Descriptor leak", "")}
	found := []model.Finding{said(t, 7, "Attackers control the statement", ""), said(t, 7, "Slow scan", "")}
	matcher := lifecycle.Matcher{Vector: func(gist string) []float32 {
		switch {
		case strings.HasPrefix(gist, "SQL"):
			return []float32{1, 0}
		case strings.HasPrefix(gist, "Attackers"):
			return []float32{0.87, 0.49}
		case strings.HasPrefix(gist, "Slow"):
			return []float32{0.83, 0.56}
		}
		return []float32{0, -1}
	}}
	if got := matcher.Match(found, known); !slices.Equal(got, []int{0, -1}) {
		t.Errorf("got %v, want a cosine of 0.87 to match and one of 0.83 not to", got)
	}
	if got := lifecycle.Gists(found, known); len(got) != 4 {
		t.Errorf("got gists %q, want those of the four findings within three lines", got)
	}
	if got := lifecycle.Gists(found, []model.Finding{said(t, 1, "Misnamed", "")}); len(got) != 0 {
		t.Errorf("got gists %q for findings far apart, want none", got)
	}
}

func TestAFindingThatTakesBackAFixUndoesIt(t *testing.T) {
	const guarded = "\tdefer closeIfAny(resp.Body)\n"
	first, fixed := snapshot(nil, tree{"pay.go": payFile}), snapshot(nil, tree{"pay.go": swap(payFile, closing, guarded)})
	now := tracker(fixed, first)
	asked := lifecycle.Classify(now.Recheck(now.Follow(remark(t, first, "pay.go", model.Right, 0, 8)), lifecycle.Recheck{Fixed: true, Quote: guarded}), 2)
	for name, tc := range map[string]struct {
		line    int
		wording model.Wording
		want    bool
	}{
		"it suggests the old line":        {8, model.Wording{Title: "Simpler", Suggestion: new(strings.TrimRight(closing, "\n"))}, true},
		"it suggests deleting the fix":    {8, model.Wording{Title: "Simpler", Suggestion: new("")}, true},
		"it calls the fix unnecessary":    {8, model.Wording{Title: "Unnecessary wrapper"}, true},
		"it improves on the fix":          {8, model.Wording{Title: "Log it", Suggestion: new("\tdefer closeAndLog(resp.Body)")}, false},
		"it calls another line's code so": {6, model.Wording{Title: "Unnecessary variable"}, false},
	} {
		found := remark(t, fixed, "pay.go", model.Right, 0, tc.line)
		found.Wording = tc.wording
		if got := lifecycle.Undoes(found, []model.Finding{asked}) == asked.ID; got != tc.want {
			t.Errorf("%s: Undoes = %v, want %v", name, got, tc.want)
		}
	}
}

func TestTwoCopiesOfAFindingMatchThoughOnlyOneFollowedItsRewrittenLine(t *testing.T) {
	about := model.Anchor{Path: "a.go", Side: model.Right, StartLine: 40, Line: 40, Text: []string{"defer resp.Body.Close()"}}
	lost := model.Finding{Source: model.FromModel, Wording: model.Wording{Title: "resp may be nil"}}
	lost.Anchor, lost.Verified, lost.Placement = about, about, model.Outdated
	followed := lost
	followed.Anchor.StartLine, followed.Anchor.Line, followed.Anchor.Text, followed.Placement = 12, 12, []string{"cleanUp()"}, model.Inline
	for _, pair := range [][]model.Finding{{lost, followed}, {followed, lost}} {
		if (lifecycle.Matcher{}).Match(pair[:1], pair[1:])[0] != 0 {
			t.Errorf("the %s one does not repeat the %s one", pair[0].Placement, pair[1].Placement)
		}
	}
}
