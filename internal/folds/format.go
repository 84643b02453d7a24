package folds

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
)

const (
	// largestMixedBlock is the most lines on a side in which a part is looked for.
	largestMixedBlock = 2000
	// leastPartWeight keeps a chance "return err" in rewritten code from folding.
	leastPartWeight = 12
	// farthestSkip is how many changed lines may lie before lines that were re-wrapped.
	farthestSkip = 2
)

// foldFormattedBlocks folds the blocks in which nothing changed but the layout.
func (f *finder) foldFormattedBlocks() {
	var c comparer
	for _, b := range f.blocks {
		if layoutOf(b.file) == everySpace {
			continue
		}
		before := f.left[b.left.start:b.left.end]
		after := f.right[b.right.start:b.right.end]
		// A blank line alone may yet prove to be a part of a move.
		if len(before) == 0 || len(after) == 0 {
			continue
		}
		if i, j := c.commonStart(before, after, b.file); i == len(before) && j == len(after) {
			markFormatted(before)
			markFormatted(after)
		}
	}
}

func markFormatted(lines []line) {
	for i := range lines {
		lines[i].fate = formatted
	}
}

// A comparer finds lines that are spelt alike.
type comparer struct {
	speller
	before, after spelling
}

// commonStart counts the lines at the start of two lists that hold the same tokens.
func (c *comparer) commonStart(before, after []line, file *source) (i, j int) {
	for {
		i += countBlank(before[i:])
		j += countBlank(after[j:])
		moreBefore, moreAfter := c.step(before[i:], after[j:], file)
		if moreBefore == 0 {
			return i, j
		}
		i += moreBefore
		j += moreAfter
	}
}

func (l *line) isIdleBlank() bool {
	return l.fate == shown && isBlank(l.Text) && !l.traits.any(startsInString|startsInComment|unsure)
}

func countBlank(lines []line) int {
	count := 0
	for count < len(lines) && lines[count].isIdleBlank() {
		count++
	}
	return count
}

// step finds the fewest lines at the start of both lists that hold the same tokens.
func (c *comparer) step(before, after []line, file *source) (i, j int) {
	const context = startsInString | startsInComment | unsure
	if len(before) == 0 || len(after) == 0 || (before[0].traits | after[0].traits).any(unsure) {
		return 0, 0
	}
	if before[0].traits&context != after[0].traits&context {
		return 0, 0
	}
	c.before.reset()
	c.after.reset()
	for compared := 0; ; {
		switch oldSize, newSize := len(c.before.text), len(c.after.text); {
		case oldSize == newSize && i > 0 && j > 0:
			return i, j
		case oldSize <= newSize && i < len(before) && before[i].fate == shown:
			c.add(&c.before, &before[i], file)
			i++
		case oldSize > newSize && j < len(after) && after[j].fate == shown:
			c.add(&c.after, &after[j], file)
			j++
		default:
			return 0, 0
		}
		common := min(len(c.before.text), len(c.after.text))
		if !bytes.Equal(c.before.text[compared:common], c.after.text[compared:common]) {
			return 0, 0
		}
		compared = common
	}
}

// foldFormattedParts folds what only changed its layout beside real changes.
func (f *finder) foldFormattedParts() {
	var c comparer
	for _, b := range f.blocks {
		before := f.left[b.left.start:b.left.end]
		after := f.right[b.right.start:b.right.end]
		tooLarge := max(len(before), len(after)) > largestMixedBlock
		mayHaveParts := layoutOf(b.file) != everySpace && !tooLarge && len(before)+len(after) > 2
		if mayHaveParts && hasShown(before) && hasShown(after) {
			c.foldParts(before, after, b.file)
		}
	}
}

func hasShown(lines []line) bool {
	return slices.ContainsFunc(lines, func(l line) bool { return l.fate == shown && l.weight > 0 })
}

func (c *comparer) foldParts(before, after []line, file *source) {
	var i, j int
	foldAt := func(atBefore, atAfter int) bool {
		oldSize, newSize := c.commonStart(before[atBefore:], after[atAfter:], file)
		weight := 0
		for _, l := range after[atAfter : atAfter+newSize] {
			weight += int(l.weight)
		}
		if weight < leastPartWeight {
			return false
		}
		i, j = atBefore+oldSize, atAfter+newSize
		markFormatted(before[atBefore:i])
		markFormatted(after[atAfter:j])
		return true
	}
	// Lines that were re-wrapped equal no other, so they are tried after each change.
	foldNearby := func() {
		for skip := 0; skip < (farthestSkip+1)*(farthestSkip+1); skip++ {
			atBefore, atAfter := i+skip/(farthestSkip+1), j+skip%(farthestSkip+1)
			inBlock := atBefore < len(before) && atAfter < len(after)
			if inBlock && startAlike(&before[atBefore], &after[atAfter]) && foldAt(atBefore, atAfter) {
				skip = 0
			}
		}
	}
	oldKeys, newKeys := squeezed(before), squeezed(after)
	foldNearby()
	if !shareKey(oldKeys, newKeys) {
		return
	}
	eachCommon(keyTexts(oldKeys), keyTexts(newKeys), func(atBefore, atAfter int) {
		isAhead := atBefore >= i && atAfter >= j
		if isAhead && !isBlank(after[atAfter].Text) && foldAt(atBefore, atAfter) {
			foldNearby()
		}
	})
	// Equal lines that are left over have changed places, which no fold may hide.
	if shareKey(squeezed(before), squeezed(after)) {
		unfold(before)
		unfold(after)
	}
}

func startAlike(before, after *line) bool {
	oldCode, newCode := trimmed(before.Text), trimmed(after.Text)
	return oldCode != "" && strings.HasPrefix(newCode, oldCode[:1]) && wordAt(oldCode, 0) == wordAt(newCode, 0)
}

func unfold(lines []line) {
	for i := range lines {
		if lines[i].fate == formatted {
			lines[i].fate = shown
		}
	}
}

// squeezed hashes each shown line that has words, without its spaces. The others get 0.
func squeezed(lines []line) []uint64 {
	const prime = 1099511628211
	keys := make([]uint64, len(lines))
	for i, l := range lines {
		if l.fate != shown || l.weight == 0 {
			continue
		}
		for _, c := range []byte(l.Text) {
			if c > ' ' {
				keys[i] = (keys[i] ^ uint64(c)) * prime
			}
		}
	}
	return keys
}

func shareKey(before, after []uint64) bool {
	sorted := slices.Clone(before)
	slices.Sort(sorted)
	return slices.ContainsFunc(after, func(key uint64) bool {
		_, found := slices.BinarySearch(sorted, key)
		return found && key != 0
	})
}

func keyTexts(keys []uint64) []string {
	texts := make([]string, len(keys))
	for i, key := range keys {
		texts[i] = strconv.FormatUint(key, 36)
	}
	return texts
}

// foldBlankLines folds the blank lines of blocks in which nothing else is left,
// and those between moved declarations.
func (f *finder) foldBlankLines() {
	for _, b := range f.blocks {
		if layoutOf(b.file) != everySpace {
			before := f.left[b.left.start:b.left.end]
			after := f.right[b.right.start:b.right.end]
			foldBlanks(before, !slices.ContainsFunc(after, showsText))
			foldBlanks(after, !slices.ContainsFunc(before, showsText))
		}
	}
}

func showsText(l line) bool { return (l.fate == shown || l.fate == reordered) && !isBlank(l.Text) }

func foldBlanks(lines []line, mayBeAll bool) {
	for start := 0; start < len(lines); start++ {
		end := start + countBlank(lines[start:])
		atTop, atBottom := start == 0, end == len(lines)
		var idle bool
		switch {
		case end == start:
		case atTop && atBottom:
			idle = mayBeAll
		case atTop:
			idle = lines[end].fate == moved
		default:
			endsUnit := atBottom || (lines[end].fate == moved && lines[end].unit != lines[start].unit)
			idle = lines[start-1].fate == moved && endsUnit
		}
		if idle {
			markFormatted(lines[start:end])
		}
		start = end
	}
}
