package patch

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/diff/scan"
	"github.com/gh-grippy/gh-grippy/model"
)

const corpusDir = "../../../testdata/patches"

// A summary is a file as expected.json describes it.
type summary struct {
	Path                 string
	OldPath              string `json:"old_path"`
	Status               model.FileStatus
	Binary               bool
	Additions, Deletions int
}

func summarise(files []model.File) []summary {
	summaries := []summary{}
	for _, f := range files {
		summaries = append(summaries, summary{f.Path, f.OldPath, f.Status, f.Binary, f.Additions, f.Deletions})
	}
	return summaries
}

func corpusFile(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(corpusDir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func corpus(t testing.TB) map[string][]summary {
	t.Helper()
	var expected map[string][]summary
	if err := json.Unmarshal([]byte(corpusFile(t, "expected.json")), &expected); err != nil {
		t.Fatal(err)
	}
	return expected
}

func mustParse(t *testing.T, patch string) []model.File {
	t.Helper()
	files, err := Parse(strings.NewReader(patch))
	if err != nil {
		t.Fatalf("%v, in\n%s", err, patch)
	}
	return files
}

func TestEveryPatchOfTheCorpusGivesGitsOwnAnswer(t *testing.T) {
	for name, want := range corpus(t) {
		if want == nil {
			continue
		}
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, summarise(mustParse(t, corpusFile(t, name)))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// mishaps are what happens to a patch between git and the reader, in order.
var mishaps = []func(string) string{
	func(patch string) string { return strings.ReplaceAll(patch, "\n \n", "\n\n") },
	func(patch string) string {
		return regexp.MustCompile(`(?m)^[-+@d].*$`).ReplaceAllString(patch, "\x1b[1;32m$0\x1b[m")
	},
	func(patch string) string {
		return "# Review this\n\n```diff\n" + strings.TrimSuffix(patch, "\n") + "\n```\n\n- one more thing\n"
	},
	func(patch string) string { return strings.ReplaceAll(patch, "\n", "\r\n") },
	func(patch string) string {
		if !utf8.ValidString(patch) {
			return "\xef\xbb\xbf" + patch
		}
		saved, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(patch)
		return saved
	},
}

func TestMishapsInAnyCombinationChangeNothing(t *testing.T) {
	for name, want := range corpus(t) {
		if strings.HasPrefix(name, "saved_") || name == "empty_input.diff" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			clean := corpusFile(t, name)
			wantFiles, _ := Parse(strings.NewReader(clean))
			for chosen := range 1 << len(mishaps) {
				patch := clean
				for i, mishap := range mishaps {
					if chosen>>i&1 == 1 {
						patch = mishap(patch)
					}
				}
				got, err := Parse(strings.NewReader(patch))
				if (err != nil) != (want == nil) || !reflect.DeepEqual(got, wantFiles) {
					t.Fatalf("mishaps %05b: %v\n%s", chosen, err, cmp.Diff(wantFiles, got))
				}
			}
		})
	}
}

func TestLinesPaddedByATerminalGiveTheSameFiles(t *testing.T) {
	for name, want := range corpus(t) {
		if want == nil || strings.HasPrefix(name, "saved_") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			padded := strings.ReplaceAll(corpusFile(t, name), "\n", "  \n")
			if diff := cmp.Diff(want, summarise(mustParse(t, padded))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestADamagedPatchIsRefusedWithItsLineAndCause(t *testing.T) {
	const header = "diff --git a/f b/f\nindex 1111111..2222222 100644\n--- a/f\n+++ b/f\n"
	const hunk = "@@ -1 +1 @@\n-a\n+b\n"
	for name, tc := range map[string]struct{ patch, line, cause string }{
		"a merge":                   {corpusFile(t, "bad_combined_merge.diff"), "8", "combined diff"},
		"cut in a hunk":             {corpusFile(t, "bad_cut_mid_hunk.diff"), "19", "cut short"},
		"counts too high":           {corpusFile(t, "bad_hunk_counts.diff"), "15", "header counts"},
		"copied from a web page":    {strings.ReplaceAll(header, "index ", "index\u00a0") + hunk, "2", "no-break space"},
		"prose":                     {corpusFile(t, "bad_not_a_diff.txt"), "1", "not a unified diff"},
		"words":                     {corpusFile(t, "bad_word_diff.diff"), "6", "word diff"},
		"words in indented code":    {header + "@@ -1 +1 @@\n  x = [-1-]{+2+}\n", "5", "word diff"},
		"a merge after a commit":    {header + hunk + "diff --cc g\n", "8", "combined diff"},
		"counts too low":            {header + hunk + "+c\n", "8", "header counts"},
		"too low, across context":   {header + hunk + " c\n\n-d\n", "10", "header counts"},
		"cut after the names":       {header, "4", "cut short"},
		"cut after the ids":         {header + hunk + "diff --git a/g b/g\nindex 1111111..2222222 100644\n", "9", "cut short"},
		"cut in binary data":        {"diff --git a/f b/f\nGIT binary patch\nliteral 186\nzcmV;r07d\n", "4", "cut short"},
		"no file header":            {hunk, "1", "no file header"},
		"hunks out of order":        {header + "@@ -9 +9 @@\n-a\n+b\n" + hunk, "8", "begins before"},
		"a count beyond reason":     {header + "@@ -1,99999999999 +1 @@\n-a\n+b\n", "5", "hunk header"},
		"a context diff":            {"*** f\n--- f\n***************\n", "1", "diff -u"},
		"quoted in a reply":         {"> --- a/f\n> +++ b/f\n> @@ -1 +1 @@\n", "3", "quoted"},
		"carriage returns alone":    {"Title\r" + strings.ReplaceAll(header+hunk, "\n", "\r"), "1", "carriage return"},
		"the same with no title":    {strings.ReplaceAll(header+hunk, "\n", "\r"), "1", "carriage return"},
		"two unrelated changes":     {header + hunk + header + "@@ -1 +1 @@\n-x\n+y\n", "8", "also changed at line 1"},
		"a series beyond the limit": {strings.Repeat("--- f\n+++ f\n@@ -0,0 +1 @@\n+a\n--- f\n+++ f\n@@ -1 +1 @@\n-a\n+b\n", 501), "4501", "more than 1000 times"},
		"a header that is too big":  {gitPrefix + strings.Repeat("a ", maxHeaderBytes), "1", "longer than"},
	} {
		t.Run(name, func(t *testing.T) {
			files, err := Parse(strings.NewReader(tc.patch))
			if err == nil || files != nil {
				t.Fatalf("read as %v", summarise(files))
			}
			if !strings.HasPrefix(err.Error(), "line "+tc.line+": ") || !strings.Contains(err.Error(), tc.cause) {
				t.Errorf("error = %q, want line %s and %q", err, tc.line, tc.cause)
			}
		})
	}
}

func TestHeadersOfOtherToolsAndSettings(t *testing.T) {
	const edit, create = "@@ -1 +1 @@\n-a\n+b\n", "@@ -0,0 +1 @@\n+b\n"
	edited := func(path string) summary {
		return summary{Path: path, Status: model.Modified, Additions: 1, Deletions: 1}
	}
	binary := func(path string) summary { return summary{Path: path, Status: model.Modified, Binary: true} }
	for name, tc := range map[string]struct {
		patch string
		want  summary
	}{
		"no prefix, in a folder named a": {"diff --git a/x y a/x y\n--- a/x y\t\n+++ a/x y\t\n" + edit, edited("a/x y")},
		"reversed prefixes":              {"diff --git b/f a/f\n--- b/f\n+++ a/f\n" + edit, edited("f")},
		"two files outside a repository": {"diff --git a/old b/new\n--- a/old\n+++ b/new\n" + edit, edited("new")},
		"quotes around raw Latin-1":      {"--- \"a/caf\xe9\\t\"\n+++ \"b/caf\xe9\\t\"\n" + edit, edited("caf\xe9\t")},
		"one side quoted": {"diff --git a/a.txt \"b/\\346\\227\\245 x\"\nrename from a.txt\nrename to \"\\346\\227\\245 x\"\n",
			summary{Path: "日 x", OldPath: "a.txt", Status: model.Renamed}},
		"two files, not folders":           {"--- old/f\n+++ new/f\n" + edit, edited("new/f")},
		"deep folders":                     {"diff -ru /tmp/x/old/src/f ../new/src/f\n--- /tmp/x/old/src/f\n+++ ../new/src/f\n" + edit, edited("src/f")},
		"tabs pasted as spaces":            {"--- f.orig  2024-03-09 16:00:00 +0000\n+++ f       2024-03-09 16:00:01 +0000\n" + edit, edited("f")},
		"all dated at the epoch":           {"--- a/f\t1970-01-01 00:00:00 +0000\n+++ b/f\t1970-01-01 00:00:00 +0000\n" + edit, edited("f")},
		"the epoch in the west":            {"--- a/f\t1969-12-31 16:00:00.000000000 -0800\n+++ b/f\t2024-01-01\n" + create, summary{Path: "f", Status: model.Added, Additions: 1}},
		"the epoch on BSD":                 {"--- a/f\tThu Jan  1 01:00:00 1970\n+++ b/f\n" + create, summary{Path: "f", Status: model.Added, Additions: 1}},
		"an empty file is filled":          {"--- a/f\t2024-01-01 00:00:00.019700000 +0000\n+++ b/f\n" + create, summary{Path: "f", Status: model.Modified, Additions: 1}},
		"a name that ends in a space":      {"diff --git a/f  b/f \nold mode 100644\nnew mode 100755\n", summary{Path: "f ", Status: model.Modified}},
		"colour on the changed lines only": {"--- a/f\n+++ b/f\n@@ -1 +1 @@\n\x1b[31m-a\x1b[m\n\x1b[32m+b\x1b[m\n", edited("f")},
		"GNU binary":                       {"Binary files old/this and that and new/this and that differ\n", binary("this and that")},
		"Mercurial binary":                 {"diff -r 1 -r 2 a.png\nBinary file a.png has changed\n", binary("a.png")},
		"Subversion binary":                {"Index: a.png\n====\nCannot display: file marked as a binary type.\n", binary("a.png")},
		"Subversion properties": {"Index: .\n====\n--- .\t(revision 1)\n+++ .\t(working copy)\n\nProperty changes on: .\n___\n## -0,0 +1 ##\n+*\n" +
			"Index: b/f\n====\n--- b/f\t(revision 1)\n+++ b/f\t(working copy)\n" + edit, edited("b/f")},
		"a submodule's log": {"Submodule lib/kelp 1234567..89abcde:\n  > Fix it\n", edited("lib/kelp")},
		"a diff quoted in the message": {"From 1 Mon Sep 17 00:00:00 2001\n\nNot this:\n--- a/g\n+++ b/g\n" + edit +
			"---\n f | 2 +-\n\ndiff --git a/f b/f\n--- a/f\n+++ b/f\n" + edit + "-- \n2.39.5\n", edited("f")},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff([]summary{tc.want}, summarise(mustParse(t, tc.patch))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestEscapesAndCarriageReturnsInTheCodeItselfStay(t *testing.T) {
	const line = "\x1b[31mred\x1b[m\r"
	files := mustParse(t, "--- a/f\n+++ b/f\n@@ -0,0 +1 @@\n+"+line+"\n")
	if got := files[0].Hunks[0].Lines[0].Text; got != line {
		t.Errorf("line = %q, want %q", got, line)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestAnEndlessPatchIsRefused(t *testing.T) {
	if _, err := Parse(endless{}); err == nil || !strings.Contains(err.Error(), "larger than") {
		t.Errorf("error = %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for name := range corpus(f) {
		f.Add([]byte(corpusFile(f, name)))
	}
	f.Fuzz(func(t *testing.T, patch []byte) {
		files, err := Parse(bytes.NewReader(patch))
		if err != nil && (files != nil || !strings.HasPrefix(err.Error(), "line ")) {
			t.Fatalf("%d files with the error %q", len(files), err)
		}
		seen := map[string]bool{"": true}
		for _, file := range files {
			if seen[file.Path] {
				t.Fatalf("the path %q is empty or repeated", file.Path)
			}
			seen[file.Path] = true
			if again, err := scan.Hunks(string(diff.FormatHunks(file.Hunks))); err != nil || !cmp.Equal(again, file.Hunks, cmpopts.EquateEmpty()) {
				t.Fatalf("the hunks of %q do not survive being stored: %v", file.Path, err)
			}
		}
	})
}
