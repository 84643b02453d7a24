package lifecycle

import (
	"slices"
)

// maxLinesCompared bounds the new lines that one old line is compared with.
const maxLinesCompared = 200

// linesToCompare lists the newly written lines in a span that an old line may
// have become. Of a long span it gives those that share the line's rarest words
// and the one in its position, so that a long rewrite costs no more for each line.
func (a *alignment) linesToCompare(old words, index int, in span) []int {
	var lines []int
	if in.len() <= maxLinesCompared {
		for i := in.from; i < in.to; i++ {
			lines = append(lines, i)
		}
	} else {
		lines, _ = a.sharingRarestWords(old, in)
		if at, ok := a.samePosition(index); ok && covers([]span{in}, at) && !slices.Contains(lines, at) {
			lines = append(lines, at)
		}
	}
	return slices.DeleteFunc(lines, func(i int) bool { return !a.written(i) })
}

// samePosition is where an old line would be, if its edit rewrote line for line.
func (a *alignment) samePosition(index int) (int, bool) {
	_, edit := a.forward(index)
	if edit == nil || edit.OldEnd-edit.OldStart != edit.NewEnd-edit.NewStart {
		return 0, false
	}
	return edit.NewStart + index - edit.OldStart, true
}

// sharingRarestWords is complete unless it left out the lines of some common word.
func (a *alignment) sharingRarestWords(old words, in span) (sharing []int, complete bool) {
	var byWord [][]int
	for _, word := range old {
		lines := a.writtenWith(word)
		from, _ := slices.BinarySearch(lines, in.from)
		to, _ := slices.BinarySearch(lines, in.to)
		byWord = append(byWord, lines[from:to])
	}
	slices.SortStableFunc(byWord, func(a, b []int) int { return len(a) - len(b) })
	complete = true
	for _, lines := range byWord {
		if len(sharing)+len(lines) > maxLinesCompared {
			complete = false
			break
		}
		sharing = append(sharing, lines...)
	}
	slices.Sort(sharing)
	return slices.Compact(sharing), complete
}

// writtenWith returns the newly written lines that have a word, in order.
func (a *alignment) writtenWith(word string) []int {
	if a.writtenByWord == nil {
		a.writtenByWord = map[string][]int{}
		for i, line := range a.after.lines {
			if !a.written(i) {
				continue
			}
			for _, word := range codeWords(line) {
				a.writtenByWord[word] = append(a.writtenByWord[word], i)
			}
		}
	}
	return a.writtenByWord[word]
}
