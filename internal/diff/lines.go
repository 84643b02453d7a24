package diff

import (
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// SplitLines returns a file's lines as model.Line.Text holds them: without the
// "\n", and with any "\r" before it.
func SplitLines(content []byte) []string {
	if len(content) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(content), "\n"), "\n")
}

// wholeLines keeps the line ends, so that a last line without one differs from
// the same text with one.
func wholeLines(content []byte) []string {
	lines := strings.SplitAfter(string(content), "\n")
	if last := len(lines) - 1; lines[last] == "" {
		return lines[:last]
	}
	return lines
}

// Count returns how many lines the hunks add and delete.
func Count(hunks []model.Hunk) (additions, deletions int) {
	for _, h := range hunks {
		for _, l := range h.Lines {
			switch {
			case l.Added():
				additions++
			case l.Deleted():
				deletions++
			}
		}
	}
	return additions, deletions
}

// BlobID is the id that GitHub and a SHA-1 repository give to this content.
func BlobID(content []byte) string {
	sum := sha1.New()
	fmt.Fprintf(sum, "blob %d\x00", len(content))
	sum.Write(content)
	return hex.EncodeToString(sum.Sum(nil))
}
