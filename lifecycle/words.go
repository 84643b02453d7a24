package lifecycle

import (
	"slices"
	"strings"
	"unicode"
)

// words is a sorted set.
type words []string

func setOf(list []string) words {
	slices.Sort(list)
	return slices.Compact(list)
}

func (w words) has(word string) bool {
	_, ok := slices.BinarySearch(w, word)
	return ok
}

func (w words) shared(other words) (count int) {
	for _, word := range w {
		if other.has(word) {
			count++
		}
	}
	return count
}

func (w words) without(other words) words { return slices.DeleteFunc(slices.Clone(w), other.has) }

// shareIn is the share of the words that occur anywhere in a text.
func (w words) shareIn(text string) float64 {
	found := 0
	for _, word := range w {
		if strings.Contains(text, word) {
			found++
		}
	}
	return float64(found) / float64(max(1, len(w)))
}

// dice runs from 0 for nothing in common to 1 for the same set.
func (w words) dice(other words) float64 {
	return 2 * float64(w.shared(other)) / float64(max(1, len(w)+len(other)))
}

// likeness is dice by letters, so that short, common names count for little.
func (w words) likeness(other words) float64 {
	var shared, all int
	for _, word := range w {
		all += len(word)
		if other.has(word) {
			shared += len(word)
		}
	}
	for _, word := range other {
		all += len(word)
	}
	return 2 * float64(shared) / float64(max(1, all))
}

// longestCompared bounds the bytes of a text that are compared with another.
const longestCompared = 4000

// codeWords returns the names and numbers in a text, in lower case.
func codeWords(text string) words { return setOf(names(strings.ToLower(clip(text)))) }

func clip(text string) string { return text[:min(len(text), longestCompared)] }

func names(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isNamePart(r) })
}

func isNamePart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }

// terms returns the stems of the words in prose that carry meaning. A name such
// as findByName counts both whole and by its parts.
func terms(text string) words {
	var stems []string
	for _, name := range names(clip(text)) {
		parts := nameParts(name)
		if len(parts) > 1 {
			stems = append(stems, strings.Join(parts, "_"))
		}
		for _, part := range parts {
			if len(part) > 1 && !isStopWord(part) {
				stems = append(stems, stem(part))
			}
		}
	}
	return setOf(stems)
}

// nameParts splits at underscores and case changes, and into pairs of characters in
// the scripts that put no spaces between words.
func nameParts(name string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range name {
		switch {
		case unspaced(r) && unspaced(last):
			spaced.WriteString(string(r) + "_")
		case unicode.IsUpper(r) && unicode.IsLower(last), unspaced(r) != unspaced(last):
			spaced.WriteByte('_')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return r == '_' })
}

func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// stem cuts a word so that its inflections agree.
func stem(word string) string {
	const (
		shortest = 3
		longest  = 6
	)
	for _, ending := range []string{"ing", "ed", "es", "s", "e", "ly"} {
		if root, ok := strings.CutSuffix(word, ending); ok && len(root) >= shortest {
			word = root
			break
		}
	}
	return word[:min(len(word), longest)]
}

func isStopWord(word string) bool { return strings.Contains(stopWords, " "+word+" ") }

// stopWords is English function words and the words of every review comment.
const stopWords = " a about add after all also an and any are as at be because been before being both bug but by can" +
	" cause caused causes causing code consider could do does doesn don due either ensure even for from function has have" +
	" if in incorrect incorrectly instead into is isn issue it its lead leading leads line lines make makes making may" +
	" means method might must need needs no not now of on only or other potential potentially quote link rather same" +
	" should since so some still such than that the their them then there these they this those to use used uses using" +
	" was were when where whether which while will with without won would "
