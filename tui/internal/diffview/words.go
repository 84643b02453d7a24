package diffview

import (
	"strings"
	"unicode"

	"github.com/gh-grippy/gh-grippy/internal/diff"
)

const (
	// longestCompared is the most bytes of a line that are compared word by word.
	longestCompared = 2000
	// mostRewritten is the share of two lines that may differ before marking the
	// differences is only noise.
	mostRewritten = 0.6
)

// A byteRange is a half-open range of a line's bytes.
type byteRange struct{ start, end int }

// changedWords returns where two versions of a line differ.
func changedWords(before, after string) (removed, inserted []byteRange) {
	if len(before) > longestCompared || len(after) > longestCompared {
		return nil, nil
	}
	oldWords := words(before)
	newWords := words(after)
	oldAt := offsets(oldWords)
	newAt := offsets(newWords)
	changed := 0
	for _, e := range diff.Edits(oldWords, newWords) {
		gone := byteRange{oldAt[e.OldStart], oldAt[e.OldEnd]}
		come := byteRange{newAt[e.NewStart], newAt[e.NewEnd]}
		removed = join(removed, gone, before)
		inserted = join(inserted, come, after)
		changed += trimmedLen(before[gone.start:gone.end]) + trimmedLen(after[come.start:come.end])
	}
	if float64(changed) > mostRewritten*float64(trimmedLen(before)+trimmedLen(after)) {
		return nil, nil
	}
	return removed, inserted
}

func trimmedLen(text string) int { return len(strings.TrimSpace(text)) }

// join adds a range, bridging a space or a dot so that a changed phrase reads as one.
func join(all []byteRange, next byteRange, text string) []byteRange {
	if next.start == next.end {
		return all
	}
	if last := len(all) - 1; last >= 0 && trimmedLen(text[all[last].end:next.start]) <= 1 {
		all[last].end = next.end
		return all
	}
	return append(all, next)
}

// words cuts text into names, runs of space, and single other characters.
func words(text string) []string {
	const other, name, space = 0, 1, 2
	var all []string
	start := 0
	previous := other
	for i, r := range text {
		kind := other
		switch {
		case unicode.IsMark(r):
			continue
		case unicode.IsSpace(r):
			kind = space
		case inName(r):
			kind = name
		}
		if i > start && (kind != previous || kind == other) {
			all = append(all, text[start:i])
			start = i
		}
		previous = kind
	}
	if start < len(text) {
		all = append(all, text[start:])
	}
	return all
}

func offsets(words []string) []int {
	at := make([]int, len(words)+1)
	for i, word := range words {
		at[i+1] = at[i] + len(word)
	}
	return at
}

// inName reports whether r can be part of a name. Han is written without
// spaces, so each of its characters counts as a word.
func inName(r rune) bool {
	if unicode.IsLetter(r) {
		return !unicode.Is(unicode.Han, r)
	}
	return r == '_' || unicode.IsDigit(r)
}
