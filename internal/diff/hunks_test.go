package diff

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"

	"github.com/gh-grippy/gh-grippy/internal/testkit/sample"
)

func commonLines(a, b []string) int {
	row := make([]int, len(b)+1)
	for i := range a {
		diagonal := 0
		for j := range b {
			longest := max(row[j], row[j+1])
			if a[i] == b[j] {
				longest = diagonal + 1
			}
			diagonal, row[j+1] = row[j+1], longest
		}
	}
	return row[len(b)]
}

func TestHunksAreMinimalAndSurviveWritingApplyingAndReverting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		before, after := sample.RandomFile(random, random.IntN(25)), sample.RandomFile(random, random.IntN(25))
		hunks := Hunks(before, after, random.IntN(4))
		story := fmt.Sprintf("%q to %q by\n%s", before, after, FormatHunks(hunks))

		a, b := wholeLines(before), wholeLines(after)
		kept := commonLines(a, b)
		if added, deleted := Count(hunks); added != len(b)-kept || deleted != len(a)-kept {
			t.Fatalf("+%d -%d, though %d lines are common: %s", added, deleted, kept, story)
		}
		if got, err := Apply(before, hunks); err != nil || !bytes.Equal(got, after) {
			t.Fatalf("Apply = %q, %v: %s", got, err, story)
		}
		if got, err := Revert(after, hunks); err != nil || !bytes.Equal(got, before) {
			t.Fatalf("Revert = %q, %v: %s", got, err, story)
		}
		if got, err := ParseHunks(FormatHunks(hunks)); err != nil || !cmp.Equal(got, hunks) {
			t.Fatalf("ParseHunks = %v, %v: %s", got, err, story)
		}
	}
}

func TestFilesTooUnlikeForAnExactSearchStillCompare(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, size := range [][2]int{{6000, 6000}, {6000, 3}, {3, 6000}} {
		before, after := sample.RandomFile(random, size[0]), sample.RandomFile(random, size[1])
		if got, err := Apply(before, Hunks(before, after, Context)); err != nil || !bytes.Equal(got, after) {
			t.Errorf("%v lines: the hunks do not give the new file: %v", size, err)
		}
	}
}

func TestHunksAreThoseThatGitPrints(t *testing.T) {
	function := func(name string) string { return "// Doc.\nfunc " + name + "() {\n\tlock()\n\treturn\n}\n\n" }
	filler := strings.Repeat("\tx++\n\ty++\n", 5)
	repo := gitrepo.New(t)
	for name, tc := range map[string]struct{ before, after string }{
		"a function between two like it": {function("a") + function("c"), function("a") + function("b") + function("c")},
		"a function removed":             {function("a") + function("b") + function("c"), function("a") + function("c")},
		"two edits far apart":            {"func f() {\n" + filler + "1\n" + filler + "2\n", "func f() {\n" + filler + "3\n" + filler + "4\n"},
		"the final newline added":        {"a\nb", "a\nb\n"},
		"line ends changed":              {"a\nb\n", "a\r\nb\r\n"},
		"emptied":                        {"a\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			repo.Write("f", tc.before).Git("add", "f")
			printed := string(repo.Write("f", tc.after).Output("diff"))
			_, want, _ := strings.Cut(printed, "+++ b/f\n")
			if got := string(FormatHunks(Hunks([]byte(tc.before), []byte(tc.after), Context))); got != want {
				t.Errorf("hunks =\n%s\nwant\n%s", got, want)
			}
			if got, want := BlobID([]byte(tc.after)), repo.Git("hash-object", "f"); got != want {
				t.Errorf("BlobID = %s, want %s", got, want)
			}
		})
	}
}

func TestGitHubsPatchFieldEndsWithoutANewline(t *testing.T) {
	const field = "@@ -1 +1,2 @@ func f() {\n-a\n+b\r\n+c"
	hunks, err := ParseHunks([]byte(field))
	if got := string(FormatHunks(hunks)); err != nil || got != field+"\n" {
		t.Errorf("read back as %q, %v", got, err)
	}
}

func TestHunksOfAnotherVersionDoNotApply(t *testing.T) {
	hunks := Hunks([]byte("a\nb\nc\n"), []byte("a\nB\nc\n"), Context)
	for _, other := range []string{"", "a\nb\n", "a\nx\nc\n", "a\nb\nc", "a\r\nb\r\nc\r\n"} {
		if got, err := Apply([]byte(other), hunks); err == nil {
			t.Errorf("Apply(%q) = %q, want an error", other, got)
		}
	}
}

func TestSplitLinesKeepsCarriageReturnsAndEmptyLines(t *testing.T) {
	for content, want := range map[string][]string{"": nil, "\n": {""}, "a\r\n\nb": {"a\r", "", "b"}} {
		if got := SplitLines([]byte(content)); !cmp.Equal(got, want) {
			t.Errorf("SplitLines(%q) = %q, want %q", content, got, want)
		}
	}
}
