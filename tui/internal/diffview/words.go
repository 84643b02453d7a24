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

// A stretch is a half-open range of a line's bytes.
type stretch struct{ start, end int }

// changedWords returns where two versions of a line differ.
func changedWords(before, after string) (removed, inserted []stretch) {
	if len(before) > longestCompared || len(after) > longestCompared {
		return nil, nil
	}
	oldWords, newWords := words(before), words(after)
	oldAt, newAt := offsets(oldWords), offsets(newWords)
	changed := 0
	for _, e := range diff.Edits(oldWords, newWords) {
		gone, come := stretch{oldAt[e.OldStart], oldAt[e.OldEnd]}, stretch{newAt[e.NewStart], newAt[e.NewEnd]}
		removed, inserted = join(removed, gone, before), join(inserted, come, after)
		changed += ink(before[gone.start:gone.end]) + ink(after[come.start:come.end])
	}
	if float64(changed) > mostRewritten*float64(ink(before)+ink(after)) {
		return nil, nil
	}
	return removed, inserted
}

func ink(text string) int { return len(strings.TrimSpace(text)) }

// join adds a stretch, bridging a space or a dot so that a changed phrase reads as one.
func join(all []stretch, next stretch, text string) []stretch {
	if next.start == next.end {
		return all
	}
	if last := len(all) - 1; last >= 0 && ink(text[all[last].end:next.start]) <= 1 {
		all[last].end = next.end
		return all
	}
	return append(all, next)
}

// words cuts text into names, runs of space, and single other characters.
func words(text string) []string {
	const other, name, space = 0, 1, 2
	var all []string
	start, previous := 0, other
	for i, r := range text {
		kind := other
		switch {
		case unicode.IsMark(r):
			continue
		case unicode.IsSpace(r):
			kind = space
		case r == '_' || unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.Is(unicode.Han, r):
			kind = name
		}
		if i > start && (kind != previous || kind == other) {
			all, start = append(all, text[start:i]), i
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
