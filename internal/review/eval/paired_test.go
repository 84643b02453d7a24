package eval

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
)

// everywhere says text on every changed line.
func everywhere(subject review.Subject, text string) outcome {
	run := outcome{complete: true}
	for _, place := range changedPlaces(subject.Snapshot.Change) {
		run.found = append(run.found, model.Finding{Wording: model.Wording{Body: text}, Tracking: model.Tracking{Anchor: place}})
	}
	return run
}

func TestOnlyTheRightReasonAndThenSilenceScores(t *testing.T) {
	silent := outcome{complete: true}
	for name, reviewer := range map[string]struct {
		read            func(c Case, reason string) []outcome
		reported, found bool
	}{
		"tells them apart": {func(c Case, reason string) []outcome { return []outcome{everywhere(c.Subject, reason), silent} }, true, true},
		"comments on everything": {func(c Case, reason string) []outcome {
			return []outcome{everywhere(c.Subject, reason), everywhere(c.Fixes[0].subject, "Hmm.")}
		}, true, false},
		"gives the wrong reason": {func(c Case, _ string) []outcome { return []outcome{everywhere(c.Subject, "Hmm"), silent} }, false, false},
		"fails on the fix":       {func(c Case, reason string) []outcome { return []outcome{everywhere(c.Subject, reason), {}} }, true, false},
	} {
		for _, c := range builtIn(t) {
			if len(c.Labels) == 0 {
				continue
			}
			var s Score
			s.add(c, reviewer.read(c, strings.ToUpper(c.Labels[0].Words[0])))
			if s.Paired.Pairs != 1 || (s.Paired.Reported == 1) != reviewer.reported || (s.Paired.Found == 1) != reviewer.found {
				t.Errorf("one who %s, on %s: %+v", name, c.Name, s.Paired)
			}
		}
	}
}

func TestHalfOfTheCasesNeedAFileOutsideTheChange(t *testing.T) {
	cases := builtIn(t)
	count := 0
	for _, c := range cases {
		if paths, _ := c.Subject.Tree.Paths(t.Context()); len(paths) > len(c.Subject.Snapshot.Change.Files) {
			count++
		}
	}
	if count*2 < len(cases) {
		t.Errorf("%d of %d do", count, len(cases))
	}
}

func TestFalseFindingsCountInBothVersions(t *testing.T) {
	c := writtenCase{Words: []string{"nil"}, Files: map[string]string{"a.go": "! faulty\n+ a\n+ b\n+ c\n"}}.build()
	if err := c.AddFix(t.Context(), c.Labels[0], source.MemoryTree{"a.go": []byte("sound\na\nb\nc\n")}); err != nil {
		t.Fatal(err)
	}
	var s Score
	s.add(c, []outcome{everywhere(c.Subject, "nil"), everywhere(c.Fixes[0].subject, "nil")})
	if got := s.FalsePer100Lines(); got != 100*7.0/8 {
		t.Errorf("%v from %+v", got, s)
	}
}

func TestAFixIsSeenInTheChangeAndInTheTree(t *testing.T) {
	c := writtenCase{Words: []string{"x"}, Files: map[string]string{"a.go": "| kept\n! faulty\n", "b.go": "| old caller\n"}}.build()
	files := source.MemoryTree{"a.go": []byte("one\ntwo\nthree\nkept\nfaulty\n"), "b.go": []byte("new caller\n"), "c.go": []byte("caller\n")}
	if err := c.AddFix(t.Context(), c.Labels[0], files); err != nil {
		t.Fatal(err)
	}
	fix := c.Fixes[0]
	var changed []string
	for _, f := range fix.subject.Snapshot.Change.Files {
		changed = append(changed, f.Path+" "+string(f.Status))
	}
	if diff := cmp.Diff([]string{"a.go modified", "b.go modified", "c.go added"}, changed); diff != "" || fix.place.Line != 5 {
		t.Error(diff, fix.place)
	}
	if text, _ := fix.subject.Tree.Read(t.Context(), "b.go"); string(text) != "new caller\n" || len(c.Subject.Snapshot.Change.Files) != 1 {
		t.Errorf("the tree has %q, and the faulty change %d files", text, len(c.Subject.Snapshot.Change.Files))
	}
	if err := c.AddFix(t.Context(), c.Labels[0], source.MemoryTree{"a.go": []byte("kept\n")}); err == nil {
		t.Error("a revert made a pair, which commenting on everything would win")
	}
}

func TestTheIntervalIsWilsons(t *testing.T) {
	for _, c := range []struct {
		found, pairs int
		low, high    float64
	}{{0, 0, 0, 1}, {0, 1, 0, 0.7935}, {0, 10, 0, 0.2775}, {81, 263, 0.2553, 0.3662}, {10, 10, 0.7225, 1}} {
		low, high := Paired{Pairs: c.pairs, Found: c.found}.Interval()
		if low != c.low || high != c.high {
			t.Errorf("%+v gave %.4f to %.4f", c, low, high)
		}
	}
}

func TestBackport(t *testing.T) {
	lines := func(letters string) []byte { return []byte(strings.Join(strings.Split(letters, ""), "\n") + "\n") }
	for name, c := range map[string]struct{ old, before, after, want string }{
		"nothing came between":       {"abc", "abc", "aXc", "aXc"},
		"lines came and went above":  {"zyabc", "1abc", "1aXcY", "zyaXcY"},
		"the next line changed":      {"abc", "ab1", "aX1", "aXc"},
		"the fixed line changed too": {"abc", "a1c", "aXc", ""},
		"a line went from within":    {"abcd", "abd", "aX", ""},
	} {
		got, ok := Backport(lines(c.old), lines(c.before), lines(c.after))
		if ok != (c.want != "") || (ok && !slices.Equal(got, lines(c.want))) {
			t.Errorf("%s: %q, %v", name, got, ok)
		}
	}
}

const sampleRegressions = `{"about": "x", "changes": [{"repo": "acme/shop", "base": "a", "head": "b", "cases": [
	{"at": {"path": "x.go", "lines": [4, 5], "side": "LEFT"}, "needs": [{"path": "y.go", "lines": [7, 7]}], "words": ["nil"], "fix": "c"},
	{"at": {"path": "x.go", "lines": [9, 9]}, "refutes": "It leaks."}]}]}`

func TestReadRegressions(t *testing.T) {
	got, err := ReadRegressions(strings.NewReader("\ufeff" + strings.ReplaceAll(sampleRegressions, "\n", "\r\n")))
	if err != nil || len(got[0].Defects) != 1 {
		t.Fatal(got, err)
	}
	want := Label{Path: "x.go", StartLine: 4, Line: 5, Deleted: true, Words: []string{"nil"}, Also: []Label{{Path: "y.go", StartLine: 7, Line: 7}}}
	if diff := cmp.Diff(want, got[0].Defects[0].Label()); diff != "" {
		t.Error(diff)
	}
	for _, c := range []struct{ old, new, want string }{
		{"changes", "other", "nothing under"}, {"]}]}", "", "one JSON object"}, {"acme", "..", "OWNER/NAME"},
		{"[7, 7]", "[7, 7,]", "line 2: "}, {"[9, 9]", `"9"`, "line 3: "},
		{"[7, 7]", "[7]", "change 1: case 1"}, {"LEFT", "up", "LEFT or RIGHT"}, {`"cases"`, `"bugs"`, "cases is missing"}, {"nil", "", "empty word"},
	} {
		_, err := ReadRegressions(strings.NewReader(strings.Replace(sampleRegressions, c.old, c.new, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

func TestTooManyRegressionsAreRefusedUnread(t *testing.T) {
	_, err := ReadRegressions(strings.NewReader(`{"changes": [` + strings.Repeat("{},", maxRegressionsValues+1)))
	if err == nil || !strings.Contains(err.Error(), "1000000 values") {
		t.Errorf("got %v", err)
	}
}

func FuzzRegressions(f *testing.F) {
	f.Add(sampleRegressions, "a\nb\n", "a\nc\n")
	f.Fuzz(func(t *testing.T, text, before, after string) {
		all, _ := ReadRegressions(strings.NewReader(text))
		for _, r := range all {
			for _, d := range r.Defects {
				if r.Repo != "" && d.Label().StartLine < 1 {
					t.Errorf("accepted %+v", d)
				}
			}
		}
		if _, ok := Backport([]byte(text), []byte(before), []byte(before)); !ok {
			t.Error("no edit at all did not fit")
		}
		Backport([]byte(text), []byte(before), []byte(after))
	})
}
