package review

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/internal/testkit/sample"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestChecks(t *testing.T) {
	header, row := "-----BEGIN OPENSSH "+"PRIVATE KEY-----", strings.Repeat("b3BlbnNz", 8)
	for name, tc := range map[string]struct {
		path, text string
		want       []string
	}{
		"one conflict is one finding": {"a.txt", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n", []string{"conflict-marker:1"}},
		"a leftover closing marker":   {"a.txt", "a\n>>>>>>> main\n", []string{"conflict-marker:2"}},
		"an underlined heading":       {"a.md", "Heading\n=======\n<<<<<<<<<<<<\n", nil},
		"a key file":                  {"id", header + "\n" + row + "\n", []string{"private-key:1"}},
		"a key inside JSON":           {"a.json", `{"key": "` + header + `\n` + row + `\n"}` + "\n", []string{"private-key:1"}},
		"code that names the header":  {"a.go", `if has(pem, "` + header + `") {` + "\n", nil},
		"a token, even if vendored":   {"vendor/a.go", "x\nauth(\"" + sampleToken + "\")\n", []string{"token:2"}},
		"a bidi override":             {"a.c", "if (admin) { /*\u202e } */\n", []string{"bidi-control:1"}},
		"a mark in Hebrew prose":      {"he.md", "שלום\u200f — עולם\n", nil},
		"focused tests":               {"a.test.ts", "  it.only('x', f)\nfdescribe(\"y\", g)\n", []string{"focused-test:1", "focused-test:2"}},
		"fitting a curve":             {"a.js", "fit(points)\n// it.only(x)\n", nil},
		"a debugger statement":        {"a.tsx", "  debugger;\nconst debuggerOn = 1\n// debugger;\n", []string{"debugger:1"}},
		"a Python breakpoint":         {"a.py", "import pdb; pdb.set_trace()\n# breakpoint()\n", []string{"debugger:1"}},
		"the word in another kind":    {"a.md", "debugger\n", nil},
		"a debugger in vendored code": {"node_modules/a/b.js", "debugger;\n", nil},
	} {
		for _, ending := range []string{"\n", "\r\n"} {
			t.Run(name, func(t *testing.T) {
				var got []string
				for _, f := range Checks(changeOf(t, nil, files{tc.path: strings.ReplaceAll(tc.text, "\n", ending)}).Snapshot) {
					got = append(got, fmt.Sprintf("%s:%d", f.Rule, f.Anchor.Line))
				}
				if diff := cmp.Diff(tc.want, got); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestChecksLookOnlyAtAddedLines(t *testing.T) {
	subject := changeOf(t, files{"a.js": "debugger;\nold()\ndebugger\n"}, files{"a.js": "debugger;\nfresh()\n"})
	if found := Checks(subject.Snapshot); found != nil {
		t.Errorf("found %+v", found)
	}
	if !Flags("debugger", "a.js", []string{"debugger;"}) || Flags("token", "a.js", []string{"debugger;"}) {
		t.Error("Flags should answer for the named check, on any line")
	}
}

func TestASecretIsSensitiveAndNotQuoted(t *testing.T) {
	f := Checks(changeOf(t, nil, files{".env": "TOKEN=" + sampleToken + "\n"}).Snapshot)[0]
	if !f.Sensitive || f.Severity != model.Critical || strings.Contains(f.Title+f.Body, "ghp_") {
		t.Errorf("finding = %+v", f)
	}
}

func TestAFloodOfOneProblemIsCounted(t *testing.T) {
	found := Checks(changeOf(t, nil, files{"a.js": strings.Repeat("debugger;\n", 500)}).Snapshot)
	if len(found) != maxHits || !strings.Contains(found[maxHits-1].Body, "480 more") {
		t.Errorf("%d findings, the last saying %q", len(found), found[len(found)-1].Body)
	}
}

func TestAFloodAcrossFilesIsCountedAndHidesNoOtherProblem(t *testing.T) {
	flood := files{"z.js": "<<<<<<< " + strings.Repeat("x", maxHitsInChange*hitBytes) + "\n"}
	for i := range 103 {
		flood[fmt.Sprintf("a%d.js", i)] = strings.Repeat("debugger;\n", maxHits)
	}
	found := Checks(changeOf(t, nil, flood).Snapshot)
	if len(found) != maxHitsInChange+1 || !strings.Contains(found[maxHitsInChange-1].Body, "60 more") {
		t.Fatalf("%d findings", len(found))
	}
	if last := found[maxHitsInChange]; last.Placement != model.WholeFile || !strings.Contains(last.Body, "line 1,") {
		t.Errorf("the marker on an endless line is %s: %s", last.Placement, last.Body)
	}
}

func BenchmarkChecksOnAMillionLines(b *testing.B) {
	subject := changeOf(b, nil, files{"a.ts": sample.Lines("  const value = await compute(request, options.limit + %d);", 1_000_000)})
	for b.Loop() {
		Checks(subject.Snapshot)
	}
}
