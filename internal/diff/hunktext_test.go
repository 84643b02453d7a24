package diff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/internal/diff/scan"
	"github.com/gh-grippy/gh-grippy/internal/testkit/sample"
)

func TestBothReadersGiveTheSameHunksAndTheyAreWrittenBackAsGitPrintsThem(t *testing.T) {
	for name, text := range map[string]string{
		"nothing":                       "",
		"carriage returns":              "@@ -1,2 +1,2 @@\n a\r\n-b\r\n+b\n",
		"counts of one":                 "@@ -11 +11 @@ f(a,1 @@ b,1 )\n-a,1 \n+@@ -1,1 +1,1 @@\n",
		"a count that ends in one":      "@@ -0,0 +1,11 @@\n" + strings.Repeat("+a\n", 11),
		"no newline on either side":     "@@ -1 +1 @@\n-a\n" + noNewlineNote + "+b\n" + noNewlineNote,
		"no newline after context":      "@@ -1,2 +1 @@\n-a\n b\n" + noNewlineNote,
		"no newline after a deletion":   "@@ -1 +0,0 @@\n-a\n" + noNewlineNote,
		"lines that look like a header": "@@ -1,2 +1,2 @@\n--- a\n+++ b\n c\n@@ -9 +9 @@\n-d\n+e\n",
	} {
		t.Run(name, func(t *testing.T) {
			hunks, err := ParseHunks([]byte(text))
			strict, strictErr := scan.Hunks(text)
			if err != nil || strictErr != nil {
				t.Fatalf("ParseHunks: %v; scan.Hunks: %v", err, strictErr)
			}
			if difference := cmp.Diff(strict, hunks); difference != "" {
				t.Errorf("hunks (-scan +go-diff):\n%s", difference)
			}
			if got := string(FormatHunks(hunks)); got != text {
				t.Errorf("written back as %q", got)
			}
		})
	}
}

func TestDamagedHunksAreRefused(t *testing.T) {
	for name, text := range map[string]string{
		"cut short":           "@@ -1,3 +1,3 @@\n a\n-b\n+c\n",
		"an old line more":    "@@ -1 +1 @@\n-a\n-b\n+c\n",
		"a new line more":     "@@ -1 +1 @@\n-a\n+b\n+c\n",
		"a line with no sign": "@@ -1,2 +1,2 @@\n-a\n+b\nc\n",
		"an unknown note":     "@@ -1,2 +1,2 @@\n-a\n+b\n\\ cut here\n",
		"a line numbered 0":   "@@ -0,1 +1 @@\n-a\n+b\n",
		"a negative number":   "@@ -1 +-5 @@\n-a\n+b\n",
		"no header":           "-a\n+b\n",
	} {
		if hunks, err := ParseHunks([]byte(text)); err == nil {
			t.Errorf("%s: read as %v", name, hunks)
		}
	}
}

// BenchmarkReaders reads one file's hunks with go-diff and with package scan.
func BenchmarkReaders(b *testing.B) {
	for _, changed := range []int{100, 100_000} {
		before := sample.Lines("\tresult = append(result, call(%d", 5*changed)
		after := strings.ReplaceAll(before, "0\n", "0 edited\n")
		text := FormatHunks(Hunks([]byte(before), []byte(after), Context))
		run := func(reader string, read func() error) {
			b.Run(fmt.Sprintf("%d lines/%s", changed, reader), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if err := read(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		run("go-diff", func() error {
			_, err := ParseHunks(text)
			return err
		})
		run("scan", func() error {
			_, err := scan.Hunks(string(text))
			return err
		})
	}
}
