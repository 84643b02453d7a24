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

func TestARejectedDummyDoesNotCoverTheSecretThatReplacesIt(t *testing.T) {
	secret := func(sum string, decision model.Decision) []model.Finding {
		f := by(model.FromCheck, "token", "token", said(t, 4, "A token is committed", ""))
		f.SecretSum, f.Decision = sum, decision
		return []model.Finding{f}
	}
	for name, tc := range map[string]struct {
		found, known []model.Finding
		want         int
	}{
		"another secret":                  {secret("real", model.Proposed), secret("dummy", model.Rejected), -1},
		"the same dummy":                  {secret("dummy", model.Proposed), secret("dummy", model.Rejected), 0},
		"another, for one that is open":   {secret("real", model.Proposed), secret("dummy", model.Accepted), 0},
		"one that was stored with no sum": {secret("real", model.Proposed), secret("", model.Rejected), 0},
	} {
		if got := (lifecycle.Matcher{}).Match(tc.found, tc.known)[0]; got != tc.want {
			t.Errorf("%s: got %d, want %d", name, got, tc.want)
		}
	}
}

func TestPlaceAndSourceWeighInOnAMatch(t *testing.T) {
	lint := func(rule string, line int, title string) model.Finding {
		return by(model.FromImport, "lint", rule, said(t, line, title, ""))
	}
	across := func(start, line int) model.Finding {
		f := said(t, line, "Unchecked", "")
		f.Anchor.StartLine = start
		return f
	}
	list := func(findings ...model.Finding) []model.Finding { return findings }
	for name, tc := range map[string]struct {
		found model.Finding
		known []model.Finding
		want  int
	}{
		"three lines below":              {said(t, 10, "Unchecked", ""), list(said(t, 7, "Unchecked", "")), 0},
		"three lines above":              {said(t, 7, "Unchecked", ""), list(said(t, 10, "Unchecked", "")), 0},
		"four lines away":                {said(t, 10, "Unchecked", ""), list(said(t, 6, "Unchecked", "")), -1},
		"the same lines beat an overlap": {said(t, 7, "unchecked!", ""), list(across(7, 8), across(6, 7), across(7, 7)), 2},
		"the whole file beats one line":  {said(t, 0, "unchecked!", ""), list(across(7, 7), said(t, 0, "Unchecked", "")), 1},
		"a linter rewords its rule":      {lint("A", 7, "Query is unsafe"), list(lint("A", 7, "Bad concatenation")), 0},
		"the closer wording of one rule": {lint("A", 7, "rows is unused here"), list(lint("A", 7, "db is unused"), lint("A", 7, "rows is unused")), 1},
		"one rule on a nearby line":      {lint("A", 10, "Too long"), list(lint("A", 7, "Too long")), -1},
		"no rule and other words":        {lint("", 7, "Query is unsafe"), list(lint("", 7, "Bad concatenation")), -1},
		"one mistake, with each line's own name": {
			said(t, 9, "Unchecked", "The result of audit is dropped."), list(said(t, 10, "Unchecked", "The result of notify is dropped.")), -1},
		"only one of them names its line": {
			said(t, 9, "Unchecked", "The result of audit is dropped."), list(said(t, 10, "Unchecked", "The result is dropped.")), 0},
	} {
		if got := (lifecycle.Matcher{}).Match(list(tc.found), tc.known)[0]; got != tc.want {
			t.Errorf("%s: got %d, want %d", name, got, tc.want)
		}
	}
}

func TestOneReviewerSaysAThingOnceUnlessItIsNearVerbatim(t *testing.T) {
	first := said(t, 7, "SQL injection", "userInput is concatenated into the query string.")
	again := said(t, 7, "SQL injection risk", first.Body)
	wider := again
	wider.Anchor.Line = 8
	for name, tc := range map[string]struct {
		a, b model.Finding
		want bool
	}{
		"nearly the same words":    {first, again, true},
		"on lines that overlap":    {first, wider, true},
		"the same title":           {first, said(t, 7, "sql injection.", "Use a placeholder."), true},
		"the same problem, retold": {first, said(t, 7, "Untrusted input", "An attacker controls the SQL."), false},
		"on the next line":         {first, said(t, 8, first.Title, first.Body), false},
		"under another rule":       {first, by(model.FromModel, "coder", "B", first), false},
		"from a linter":            {by(model.FromImport, "lint", "", first), by(model.FromImport, "lint", "", again), false},
	} {
		firsts := lifecycle.FirstSayings([]model.Finding{tc.a, tc.b})
		if lifecycle.Duplicate(tc.a, tc.b) != tc.want || (firsts[1] == 0) != tc.want {
			t.Errorf("%s: Duplicate = %v and FirstSayings = %v, want %v", name, lifecycle.Duplicate(tc.a, tc.b), firsts, tc.want)
		}
	}
}

func TestLikenessReadsWordsAndNames(t *testing.T) {
	likeness := lifecycle.Matcher{}.Likeness
	// Each holds a wording, one that is closer to it, and one that is further.
	for name, texts := range map[string][3]string{
		"inflections agree":          {"closing leaked", "closes leaks", "clock lean"},
		"a name counts by its parts": {"findByName", "find the name", "fine theme"},
		"and more as a whole":        {"findUser fails", "findUser fails", "user find fails"},
		"common words do not count":  {"this should be the timeout", "timeout", "this should be the"},
	} {
		if closer, further := likeness(texts[0], texts[1]), likeness(texts[0], texts[2]); closer <= further {
			t.Errorf("%s: %q scores %.2f and %q %.2f", name, texts[1], closer, texts[2], further)
		}
	}
}

func TestMiniLMsCosineIsAveragedWithTheWords(t *testing.T) {
	const wording = "retry limit ignored"
	for name, tc := range map[string]struct {
		other  string
		vector []float32
		same   bool
	}{
		"a cosine of 0.8 alone":         {"loops forever", []float32{4, 3}, true},
		"a cosine of 0.6 alone":         {"loops forever", []float32{3, 4}, false},
		"a cosine of 0.6 and the words": {"ignored retry limit", []float32{3, 4}, true},
	} {
		vectors := map[string][]float32{wording: {2, 0}, tc.other: tc.vector}
		matcher := lifecycle.Matcher{Model: "all-MiniLM-L6-v2", Vector: func(gist string) []float32 { return vectors[gist] }}
		if got := matcher.Likeness(wording, tc.other); (got >= 1) != tc.same {
			t.Errorf("%s: got %.2f", name, got)
		}
	}
}

func TestOnlyAFixThatWasAskedForCanBeUndone(t *testing.T) {
	const guard = "\tguard(resp)\n"
	undoes := func(s *story, line int) bool {
		found := remark(t, s.snapshots[1], "pay.go", model.Right, 0, line)
		found.Title = "Unnecessary call"
		return lifecycle.Undoes(found, []model.Finding{s.f}) == s.f.ID
	}
	if !undoes(newStory(t).push(closing, theFix), 8) {
		t.Error("a rewritten line that nothing has checked may be the fix")
	}
	if !undoes(newStory(t).push(closing, guard+closing).recheck(lifecycle.Recheck{Fixed: true, Quote: guard}), 8) {
		t.Error("the quoted fix may be on another line than the finding")
	}
	if undoes(newStory(t).push(closing, theFix).recheck(stillThere).push(closing, theFix).mark(model.Persists), 8) {
		t.Error("a finding that persists has no fix")
	}
	rejected := newStory(t).push(closing, theFix).recheck(fixed)
	rejected.f.Decision = model.Rejected
	if undoes(rejected, 8) {
		t.Error("a rejected finding asked for nothing")
	}

	elsewhere := newStory(t).push().f
	elsewhere.Status = model.Addressed
	found := remark(t, snapshot(nil, tree{"b.go": audit}), "b.go", model.Right, 0, 3)
	found.Title = "Remove this"
	elsewhere.Checked = &model.Judgement{Status: model.Addressed, Fix: &found.Anchor}
	unfixed := newStory(t).f
	unfixed.ID = "f2"
	if got := lifecycle.Undoes(found, []model.Finding{unfixed, elsewhere}); got != elsewhere.ID {
		t.Errorf("got %q, want the finding whose fix is in this file", got)
	}
}

func TestAWeakLikenessIsNotEnoughAgainstTheUsersWordsOrAnotherCategory(t *testing.T) {
	found, known := said(t, 7, "Attackers control the statement", ""), said(t, 7, "SQL injection", "")
	otherCategory := known
	otherCategory.Category = "security"
	// The cosine is 0.87, just enough by itself.
	vectors := map[string][]float32{found.Title: {0.87, 0.49}, known.Title: {1, 0}}
	matcher := lifecycle.Matcher{Vector: func(gist string) []float32 { return vectors[gist] }}
	for name, tc := range map[string]struct {
		known model.Finding
		want  int
	}{
		"the user's comment":           {by(model.FromHuman, "", "", known), -1},
		"the model's other category":   {otherCategory, -1},
		"a linter's name for the kind": {by(model.FromImport, "lint", "", otherCategory), 0},
	} {
		if got := matcher.Match([]model.Finding{found}, []model.Finding{tc.known})[0]; got != tc.want {
			t.Errorf("%s: got %d, want %d", name, got, tc.want)
		}
	}
}

func TestTwoProblemsOnOneLineStayTwoUnderOneTitle(t *testing.T) {
	path := said(t, 4, "Unchecked value", "path may be empty here, and nothing checks it.")
	file := said(t, 4, "Unchecked value", "file may be nil here, and nothing checks it.")
	both := []model.Finding{path, file}
	if got := lifecycle.FirstSayings(both); !slices.Equal(got, []int{0, 1}) {
		t.Errorf("in one answer: got %v", got)
	}
	if got := (lifecycle.Matcher{}).Match(both, both[1:]); !slices.Equal(got, []int{-1, 0}) {
		t.Errorf("with one of them known: got %v", got)
	}
}

func TestAVerdictSettlesOnlyTheDoubtfulPairs(t *testing.T) {
	injection := said(t, 7, "SQL injection", "userInput is concatenated into the query, so an attacker can run any SQL.")
	for name, tc := range map[string]struct {
		found             model.Finding
		doubtful, byWords bool
	}{
		"no word in common, on its line": {said(t, 7, "Callers control the statement", ""), true, false},
		"some words in common":           {said(t, 7, "Slow SQL", "An attacker can scan the whole table."), true, true},
		"nearly the same words":          {said(t, 7, "SQL injection risk", injection.Body), false, true},
		"no word in common, a line on":   {said(t, 8, "Callers control the statement", ""), false, false},
		"far away":                       {said(t, 3, "Slow SQL", "An attacker can run it often."), false, false},
	} {
		found, known := []model.Finding{tc.found}, []model.Finding{injection}
		contrary := lifecycle.Matcher{Verdict: func(_, _ model.Finding) (bool, bool) { return !tc.byWords, true }}
		silent := lifecycle.Matcher{Verdict: func(_, _ model.Finding) (bool, bool) { return !tc.byWords, false }}
		if doubtful := len(silent.Doubtful(found, known)) == 1; doubtful != tc.doubtful {
			t.Errorf("%s: doubtful = %v", name, doubtful)
		}
		if same := silent.Match(found, known)[0] == 0; same != tc.byWords {
			t.Errorf("%s: with no verdict, same = %v", name, same)
		}
		if same := contrary.Match(found, known)[0] == 0; (same != tc.byWords) != tc.doubtful {
			t.Errorf("%s: with a verdict, same = %v", name, same)
		}
	}
}
