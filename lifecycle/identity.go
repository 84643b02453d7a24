package lifecycle

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// sameWords is the overlap of terms above which two wordings say the same.
	sameWords = 0.2
	// sameMeaning is the cosine for that, unless an embedding model has its own.
	sameMeaning = 0.85
	// closeLines is how far apart two remarks on one problem may be anchored.
	closeLines = 3
)

// A Matcher tells which findings are the same. The zero value compares words.
type Matcher struct {
	// Vector returns the embedding of a Gist, or nil when there is none.
	Vector func(gist string) []float32
	// Model names the embedding model, which sets how near vectors must be.
	Model string
}

// Gist is the text by which a finding is compared with others: as it was first
// worded, since that is what a model will come near again.
func Gist(f model.Finding) string {
	wording := f.Wording
	if len(f.Versions) > 0 {
		wording = f.Versions[0].Wording
	}
	return strings.ToValidUTF8(clip(strings.TrimSpace(wording.Title+"\n"+wording.Body)), "")
}

// Comparable reports whether two findings are near enough for their wording to
// matter. Only such findings need embedding.
func Comparable(found, known model.Finding) bool { return nearness(found, known) > 0 }

// Likeness compares two wordings. From 1 up, they say the same thing.
func (m Matcher) Likeness(a, b string) float64 { return m.likeness(a, b, nil) }

func (m Matcher) likeness(a, b string, code words) float64 {
	byWords := overlap(terms(a), terms(b), code) / sameWords
	if m.Vector == nil {
		return byWords
	}
	x, y := m.Vector(a), m.Vector(b)
	if len(x) == 0 || len(x) != len(y) {
		return byWords
	}
	// Cosines crowd towards 1, so the distance from there is what is scaled.
	return (1 - m.threshold()) / max(1-cosine(x, y), 0.01)
}

func (m Matcher) threshold() float64 {
	if strings.Contains(strings.ToLower(m.Model), "minilm") {
		return 0.5
	}
	return sameMeaning
}

func cosine(a, b []float32) float64 {
	var dot, normA, normB float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		dot, normA, normB = dot+x*y, normA+x*x, normB+y*y
	}
	return dot / max(math.Sqrt(normA*normB), math.SmallestNonzeroFloat64)
}

// Match returns, for each finding that one reviewer found, the index of the
// known finding that it repeats, or -1. The best pairs are made first, and a
// known finding takes a second only if that is near verbatim, so two problems
// that the reviewer told apart stay two.
func (m Matcher) Match(found, known []model.Finding) []int {
	type pair struct {
		found, known int
		score        float64
	}
	byPath := map[string][]int{}
	for k, f := range known {
		byPath[f.Anchor.Path] = append(byPath[f.Anchor.Path], k)
	}
	var pairs []pair
	for i, f := range found {
		for _, k := range byPath[f.Anchor.Path] {
			if score := m.score(f, known[k]); score > 0 {
				pairs = append(pairs, pair{i, k, score})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.score, a.score) })

	matches, taker := slices.Repeat([]int{-1}, len(found)), map[int]int{}
	for _, p := range pairs {
		first, taken := taker[p.known]
		if matches[p.found] < 0 && (!taken || Duplicate(found[p.found], found[first])) {
			matches[p.found] = p.known
			if !taken {
				taker[p.known] = p.found
			}
		}
	}
	return matches
}

// Duplicate reports whether one reviewer said the same thing twice in one go.
func Duplicate(a, b model.Finding) bool {
	const nearVerbatim = 0.6
	return nearness(a, b) >= overlapping && a.Rule == b.Rule && (a.Fingerprint() == b.Fingerprint() ||
		a.Source == model.FromModel && overlap(terms(Gist(a)), terms(Gist(b)), nil) >= nearVerbatim)
}

// How near two findings are.
const (
	apart = iota
	sameFile
	closeBy
	overlapping
	sameLines
)

func nearness(found, known model.Finding) int {
	a, b := found.Anchor, known.Anchor
	switch {
	case a.Path != b.Path:
		return apart
	case a.Line == 0 && b.Line == 0:
		return sameLines
	case a.Line == 0 || b.Line == 0:
		return sameFile
	case a.Side != b.Side:
		return apart
	case known.Placement == model.Outdated:
		if lineWords(a).dice(lineWords(b)) >= alikeNearby {
			return sameFile
		}
		return apart
	case a.StartLine == b.StartLine && a.Line == b.Line:
		return sameLines
	case a.StartLine <= b.Line && b.StartLine <= a.Line:
		return overlapping
	case max(a.StartLine-b.Line, b.StartLine-a.Line) <= closeLines:
		return closeBy
	}
	return apart
}

func lineWords(a model.Anchor) words { return codeWords(strings.Join(a.Text, " ")) }

// score is 0 for two different findings, and higher the surer they are one.
func (m Matcher) score(found, known model.Finding) float64 {
	const certain = 100
	near := nearness(found, known)
	if near == apart || near == closeBy && twoInstances(found, known) {
		return 0
	}
	// A check's finding may repeat a thread, but never becomes another's remark.
	if found.Source == model.FromCheck && known.Source != model.FromCheck && known.Source != model.FromThread {
		return 0
	}
	sameTitle := found.Fingerprint() == known.Fingerprint()
	// A tool names its own problems and their lines exactly.
	if found.Source == known.Source && (found.Source == model.FromCheck || found.Source == model.FromImport && found.Origin == known.Origin) {
		if found.Rule != known.Rule || near == closeBy || found.Rule == "" && !sameTitle {
			return 0
		}
		return certain*float64(near) + m.Likeness(Gist(found), Gist(known))
	}
	if sameTitle {
		return certain * float64(near)
	}
	needed := 1.0
	if near == sameFile {
		needed *= 2
	}
	if known.Source == model.FromHuman || known.Source == model.FromThread {
		needed *= 1.25
	}
	if found.Source == known.Source && found.Category != known.Category {
		needed *= 1.25
	}
	code := terms(strings.Join(slices.Concat(found.Anchor.Text, known.Anchor.Text), " "))
	if likeness := m.likeness(Gist(found), Gist(known), code); likeness >= needed {
		return likeness + float64(near)
	}
	return 0
}

// twoInstances reports whether findings on neighbouring lines are the same
// mistake made twice: the lines are alike, or each names what only its own has.
func twoInstances(a, b model.Finding) bool {
	linesA, linesB := lineWords(a.Anchor), lineWords(b.Anchor)
	saysA, saysB := codeWords(Gist(a)), codeWords(Gist(b))
	own := func(lines, says, otherLines, otherSays words) bool {
		return slices.ContainsFunc(lines, func(w string) bool {
			return len(w) > 2 && says.has(w) && !otherLines.has(w) && !otherSays.has(w)
		})
	}
	return linesA.dice(linesB) >= 0.5 || own(linesA, saysA, linesB, saysB) && own(linesB, saysB, linesA, saysA)
}

// Undoes reports whether a new finding would take back the fix of an earlier
// one: it suggests the code that was complained of, or asks to remove the fix.
func Undoes(found, earlier model.Finding) bool {
	if earlier.Decision == model.Rejected || earlier.Status != model.Addressed && earlier.Status != model.Unverified ||
		found.Anchor.Line == 0 {
		return false
	}
	onFix := nearness(found, earlier) >= overlapping && !sameCode(earlier.Anchor.Text, earlier.Verified.Text)
	if earlier.Checked != nil && earlier.Checked.Fix != nil {
		onFix = onFix || nearness(found, model.Finding{Tracking: model.Tracking{Anchor: *earlier.Checked.Fix}}) >= overlapping
	}
	if !onFix {
		return false
	}
	if found.Suggestion != nil {
		suggested := strings.Split(*found.Suggestion, "\n")
		before := excerpt(earlier.Verified).doc
		return letters(suggested...) == 0 || len(before.quoted(suggested)) > 0 && !sameCode(suggested, found.Anchor.Text)
	}
	undoing := words{"needless", "redundant", "remove", "revert", "superfluous", "unnecessary", "unneeded"}
	return codeWords(found.Headline()).shared(undoing) > 0
}
