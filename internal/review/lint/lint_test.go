package lint

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// A tree is a repository's files by path.
type tree map[string]string

func shop(t testing.TB) tree {
	return tree{
		"my app/größe.py": fixture(t, "project/size.py"),
		"my app/cart.js":  fixture(t, "project/cart.js"),
		"main.go":         fixture(t, "project/main.go"),
	}
}

// place lays a report of one tool over the change from before to after.
func place(t testing.TB, text string, before, after tree, project Project, all bool) Placed {
	t.Helper()
	reports, err := Parse(strings.NewReader(text), "")
	if err != nil || len(reports) != 1 {
		t.Fatalf("%d reports, %v", len(reports), err)
	}
	project.Files = map[string]bool{}
	for path := range after {
		project.Files[path] = true
	}
	placed, err := reports[0].Place(snapshot(before, after), project, func(string, string) bool { return all })
	if err != nil {
		t.Fatal(err)
	}
	return placed
}

func snapshot(before, after tree) lifecycle.Snapshot {
	s := lifecycle.Snapshot{Content: func(path string, _ model.Side) ([]byte, bool) { return []byte(after[path]), true }}
	for path, content := range after {
		if hunks := diff.Hunks([]byte(before[path]), []byte(content), diff.Context); hunks != nil {
			s.Change.Files = append(s.Change.Files, model.File{Path: path, Status: model.Modified, Hunks: hunks})
		}
	}
	return s
}

func describe(findings []model.Finding) []string {
	var lines []string
	for _, f := range findings {
		line := fmt.Sprintf("%s:%d-%d %s %s %s", f.Anchor.Path, f.Anchor.StartLine, f.Anchor.Line, f.Origin, f.Rule, f.Severity)
		if f.Suggestion != nil {
			line += " => " + *f.Suggestion
		}
		lines = append(lines, line)
	}
	return lines
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestRealReportsHoweverTheyWereSaved(t *testing.T) {
	ruff := func(severity string) []string {
		return strings.Split(strings.ReplaceAll(`my app/größe.py:1-1 ruff F401 LEVEL => 
my app/größe.py:6-6 ruff E702 LEVEL
my app/größe.py:6-6 ruff F841 LEVEL =>     label = "😀é"; 
my app/größe.py:6-6 ruff F541 LEVEL =>     label = "😀é"; unused = "plain"
my app/größe.py:7-7 ruff E711 LEVEL =>     if name is None:
my app/größe.py:9-9 ruff F821 LEVEL`, "LEVEL", severity), "\n")
	}
	for name, want := range map[string][]string{
		"ruff.sarif":  ruff("high"),
		"ruff.rdjson": ruff("medium"),
		"eslint.sarif": { // without the result that a comment suppresses
			"my app/cart.js:1-1 eslint no-var medium",
			"my app/cart.js:2-2 eslint semi medium",
			"my app/cart.js:3-3 eslint no-debugger high",
		},
		"eslint.rdjson": {
			"my app/cart.js:1-1 eslint no-var medium => let total = 1;",
			`my app/cart.js:2-2 eslint semi medium => let s = "😀é"; let t = s;`,
			"my app/cart.js:3-3 eslint no-debugger high",
		},
		"golangci.sarif": {
			"main.go:6-6 golangci-lint errcheck high",
			"main.go:7-7 golangci-lint misspell high",
			"main.go:8-8 golangci-lint staticcheck high",
		},
	} {
		t.Run(name, func(t *testing.T) {
			clean := fixture(t, name)
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
			for _, saved := range []string{
				clean, wide, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), "> shop@1.0.0 lint\n\n```json\n" + clean + "\n```\n",
			} {
				same(t, describe(place(t, saved, nil, shop(t), Project{}, false).Inside), want)
			}
			onWindows := shop(t)
			for path, content := range onWindows {
				onWindows[path] = strings.ReplaceAll(content, "\n", "\r\n")
			}
			same(t, describe(place(t, clean, nil, onWindows, Project{}, false).Inside), want)
		})
	}
}

func sarif(run string, results ...string) string {
	return `{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "t", "rules": [
		{"id": "r", "defaultConfiguration": {"level": "note"}, "messageStrings": {"m": {"text": "{0} is {{bad}}"}}},
		{"id": "s", "properties": {"security-severity": "9.1"}}]}}, ` + run + `"results": [` + strings.Join(results, ",") + `]}]}`
}

func sarifAt(file, region, more string) string {
	return `{"message": {"text": "m"}, ` + more + `"locations": [{"physicalLocation": {"artifactLocation": ` + file + `, "region": {` + region + `}}}]}`
}

func rdjsonl(path, span, more string) string {
	return fmt.Sprintf(`{"message": "m", "source": {"name": "t"}, %s"location": {"path": %q, "range": {%s}}}`+"\n", more, path, span)
}

func TestEverySpellingOfAPathFindsItsFile(t *testing.T) {
	files := tree{"pkg/a b.go": "x\n", "a b.go": "x\n", "100%25.go": "x\n"}
	for name, tc := range map[string]struct{ file, run, dir, want string }{
		"relative":            {file: `{"uri": "./pkg/a b.go"}`, want: "pkg/a b.go"},
		"percent-encoded":     {file: `{"uri": "pkg/a%20b.go"}`, want: "pkg/a b.go"},
		"a real percent sign": {file: `{"uri": "100%25.go"}`, want: "100%25.go"},
		"this checkout":       {file: `{"uri": "/home/me/pkg/a b.go"}`, want: "a b.go"},
		"another machine":     {file: `{"uri": "file:///ci/shop/pkg/a%20b.go"}`, want: "pkg/a b.go"},
		"a Windows URI":       {file: `{"uri": "file:///c%3A/shop/pkg/a%20b.go"}`, want: "pkg/a b.go"},
		"a Windows path":      {file: `{"uri": "C:\\shop\\pkg\\a b.go"}`, want: "pkg/a b.go"},
		"a Windows share":     {file: `{"uri": "\\\\host\\shop\\pkg\\a b.go"}`, want: "pkg/a b.go"},
		"relative on Windows": {file: `{"uri": "pkg\\a b.go"}`, want: "pkg/a b.go"},
		"from a subfolder":    {file: `{"uri": "a b.go"}`, dir: "pkg", want: "pkg/a b.go"},
		"from the top anyway": {file: `{"uri": "pkg/a b.go"}`, dir: "pkg", want: "pkg/a b.go"},
		"by index":            {file: `{"index": 0}`, run: `"artifacts": [{"location": {"uri": "pkg/a b.go"}}],`, want: "pkg/a b.go"},
		"through bases": {file: `{"uri": "a b.go", "uriBaseId": "PKG"}`, want: "pkg/a b.go",
			run: `"originalUriBaseIds": {"PKG": {"uri": "pkg/", "uriBaseId": "ROOT"}, "ROOT": {"uri": "file:///ci/"}},`},
		"an undefined base": {file: `{"uri": "pkg/a b.go", "uriBaseId": "%SRCROOT%"}`, want: "pkg/a b.go"},
	} {
		t.Run(name, func(t *testing.T) {
			got := place(t, sarif(tc.run, sarifAt(tc.file, `"startLine": 1`, "")), nil, files, Project{Root: "/home/me/pkg", Dir: tc.dir}, false)
			same(t, describe(got.Inside), []string{tc.want + ":1-1 t  medium"})
		})
	}
}

func TestAFileElsewhereIsNotTakenForOneWithItsName(t *testing.T) {
	const line = `"start": {"line": 1}`
	report := rdjsonl("/ci/pkg/a.go", line, "") + rdjsonl("/ci/node_modules/x/b.go", line, "") + rdjsonl("../b.go", line, "")
	got := place(t, report, nil, tree{"pkg/a.go": "x\n", "b.go": "x\n"}, Project{}, true)
	same(t, describe(got.Inside), []string{"pkg/a.go:1-1 t  medium"})
	same(t, got.Unplaced, 2)
}

func TestSeverityAndWordsMayComeFromTheRule(t *testing.T) {
	const file, line = `{"uri": "a"}`, `"startLine": 1`
	got := place(t, sarif("",
		strings.Replace(sarifAt(file, line, `"ruleId": "r",`), `"text": "m"`, `"id": "m", "arguments": ["x"]`, 1),
		sarifAt(file, line, `"ruleIndex": 0, "level": "error",`),
		sarifAt(file, "", `"rule": {"index": 1},`),
		sarifAt(file, line, `"kind": "pass",`),
		sarifAt(file, line, `"baselineState": "absent",`),
	), nil, tree{"a": "x\n"}, Project{}, false)
	same(t, describe(got.Inside), []string{"a:1-1 t r low", "a:1-1 t r high", "a:0-0 t s critical"})
	same(t, got.Inside[0].Title, "x is {bad}")
}

func TestResultsOutsideTheChangeAreCountedUnlessWanted(t *testing.T) {
	long := strings.Repeat("x\n", 20)
	before, after := tree{"a": long, "same": long}, tree{"a": long + "y\n", "same": long}
	report := rdjsonl("a", `"start": {"line": 2}`, "") + rdjsonl("same", `"start": {"line": 3}`, "") +
		rdjsonl("a", `"start": {"line": 5}, "end": {"line": 21}`, "")

	got := place(t, report, before, after, Project{}, false)
	same(t, describe(got.Inside), []string{"a:18-21 t  medium"})
	same(t, got.LeftOut, 2)
	same(t, describe(place(t, report, before, after, Project{}, true).Outside), []string{"a:2-2 t  medium", "same:3-3 t  medium"})
}

func TestAFixBecomesASuggestionOnlyIfItFits(t *testing.T) {
	files := tree{"a": "one\n😀 two\nthree\nfour\nfive\n"}
	for name, tc := range map[string]struct{ region, text, want string }{
		"UTF-16 columns":        {`"startLine": 2, "startColumn": 4, "endColumn": 7`, "2", "2-2 t  medium => 😀 2"},
		"onto the next line":    {`"startLine": 2, "startColumn": 3, "endLine": 3, "endColumn": 2`, "!", "2-3 t  medium => 😀!hree"},
		"a line added above":    {`"startLine": 2, "startColumn": 1, "endColumn": 1`, `new\r\n`, "2-2 t  medium => new\n😀 two"},
		"whole lines":           {`"startLine": 1, "endLine": 2`, "1", "1-2 t  medium => 1"},
		"inside a character":    {`"startLine": 2, "startColumn": 2, "endColumn": 3`, "x", "2-2 t  medium"},
		"beyond the line":       {`"startLine": 2, "startColumn": 1, "endColumn": 40`, "x", "2-2 t  medium"},
		"joining the next line": {`"startLine": 2, "startColumn": 4, "endLine": 3, "endColumn": 1`, "", "2-2 t  medium"},
		"far from the result":   {`"startLine": 5`, "x", "2-2 t  medium"},
		"by offset":             {`"charOffset": 4, "charLength": 2`, "x", "2-2 t  medium => x two"},
	} {
		t.Run(name, func(t *testing.T) {
			fixes := `"fixes": [{"artifactChanges": [{"artifactLocation": {"uri": "a"}, "replacements": [
				{"deletedRegion": {` + tc.region + `}, "insertedContent": {"text": "` + tc.text + `"}}]}]}],`
			got := place(t, sarif("", sarifAt(`{"uri": "a"}`, `"startLine": 2`, fixes)), nil, files, Project{}, false)
			same(t, describe(got.Inside), []string{"a:" + tc.want})
		})
	}
}

func TestSilenceIsEvidenceOnlyWhereTheToolReadTheFile(t *testing.T) {
	const line = `"start": {"line": 1}`
	for name, tc := range map[string]struct {
		report string
		read   bool
	}{
		"a clean run":          {sarif(""), true},
		"another file's fault": {rdjsonl("b", line, ""), true},
		"a failed run":         {sarif(`"invocations": [{"executionSuccessful": false}],`), false},
		"no results at all":    {`{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "t"}}}]}`, false},
		"other files analysed": {sarif(`"artifacts": [{"location": {"uri": "b"}, "roles": ["analysisTarget"]}],`), false},
		"this file analysed":   {sarif(`"artifacts": [{"location": {"uri": "a"}, "roles": ["analysisTarget"]}],`), true},
		"a syntax error":       {rdjsonl("b", line, `"code": {"value": "typecheck"},`), false},
		"another version":      {rdjsonl("a", `"start": {"line": 99}`, ""), false},
		"another project":      {rdjsonl("elsewhere", line, ""), false},
		"a nameless tool":      {`{"diagnostics": []}`, false},
	} {
		t.Run(name, func(t *testing.T) {
			same(t, place(t, tc.report, nil, tree{"a": "x\n", "b": "x\n"}, Project{}, true).Read("a"), tc.read)
		})
	}
}

func TestABrokenReportIsRefusedWithThePlace(t *testing.T) {
	good := rdjsonl("a", `"start": {"line": 1}`, "")
	for text, want := range map[string]string{
		good + "\n" + `{"message": oops}`:                   "line 3: the JSON is broken",
		good + "a stray line\n" + good:                      "line 2: this is not SARIF",
		good + good[:20]:                                    "line 2: the JSON is cut short",
		good[20:] + good:                                    "line 1: this is not SARIF",
		good + rdjsonl("a", `"start": {"line": "1"}`, ""):   `line 2: "line" cannot be a JSON string`,
		good + rdjsonl("a", "", `"severity": "FATAL",`):     `line 2: "FATAL" is not a level`,
		good + `{"location": {"path": "a"}}`:                "line 2: it has no message",
		sarif("", sarifAt("{}", `"startLine": -1`, "")):     "runs[0].results[0]: lines -1 to -1",
		sarif("", sarifAt("{}", "", ""), `{"ruleId": "r"}`): "runs[0].results[1]: it has no message",
		`{"version": "1.0.0", "runs": []}`:                  "ask the linter for 2.1.0",
		"[\n{\"filePath\": \"a.js\"}\n]":                    "line 1: this is not SARIF",
		`{"Issues": []}`:                                    "line 1: this is not SARIF",
		"a.go:1: something is wrong\n":                      "line 1: this is not SARIF",
	} {
		if reports, err := Parse(strings.NewReader(text), ""); err == nil || reports != nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"ruff.rdjson", "eslint.rdjson", "eslint.sarif", "golangci.sarif"} {
		f.Add(fixture(f, name))
	}
	files := shop(f)
	project := Project{Files: map[string]bool{"main.go": true, "my app/cart.js": true, "my app/größe.py": true}}
	f.Fuzz(func(t *testing.T, text string) {
		reports, _ := Parse(strings.NewReader(text), "")
		for _, r := range reports {
			placed, _ := r.Place(snapshot(nil, files), project, func(string, string) bool { return true })
			for _, found := range append(placed.Inside, placed.Outside...) {
				lines := diff.SplitLines([]byte(files[found.Anchor.Path]))
				if found.Title == "" || found.Severity == "" || len(lines) == 0 || found.Anchor.Line > len(lines) {
					t.Fatalf("a finding is incomplete or misplaced: %+v", found)
				}
			}
		}
	})
}
