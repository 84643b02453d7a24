package lifecycle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// closeLines is how far apart two remarks on one problem may be anchored.
const closeLines = 3

// Gists lists the texts whose vectors Match could ask for. They are few, as
// wording matters only between findings that are near each other.
func Gists(found, known []model.Finding) []string {
	var gists []string
	for i, k := range nearPairs(found, known, verbatim(found, known)) {
		a := found[i]
		b := known[k]
		if nearness(a, b) != apart && a.Fingerprint() != b.Fingerprint() && !sameTool(a, b) {
			gists = append(gists, Gist(a), Gist(b))
		}
	}
	return setOf(gists)
}

// sameTool reports two findings of a tool that names its problems and their
// lines exactly.
func sameTool(a, b model.Finding) bool {
	sameLinter := a.Source == model.FromImport && a.Origin == b.Origin
	return a.Source == b.Source && (a.Source == model.FromCheck || sameLinter)
}

// otherSecret keeps the rejection of a dummy from covering the real key that
// takes its place.
func otherSecret(found, known model.Finding) bool {
	bothSecrets := known.SecretSum != "" && found.SecretSum != ""
	return known.Decision == model.Rejected && bothSecrets && known.SecretSum != found.SecretSum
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
	matches := verbatim(found, known)
	matchedBy := map[int]int{} // from known to found
	for i, k := range matches {
		matchedBy[k] = i
	}
	var pairs []pair
	for i, k := range nearPairs(found, known, matches) {
		if score := m.score(found[i], known[k]); score > 0 {
			pairs = append(pairs, pair{i, k, score})
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.score, a.score) })
	for _, p := range pairs {
		first, taken := matchedBy[p.known]
		if matches[p.found] < 0 && (!taken || Duplicate(found[p.found], found[first])) {
			matches[p.found] = p.known
			matchedBy[p.known] = p.found
		}
	}
	return matches
}

// FirstSayings returns, for each finding that one reviewer found in one go, the
// index of the first that says the same, which is mostly its own.
func FirstSayings(found []model.Finding) []int {
	firsts := verbatim(found, found)
	unsettled := make([]int, len(found))
	for i, f := range found {
		// Only a model says one thing in two ways.
		if f.Source == model.FromModel {
			unsettled[i] = -1
		}
	}
	for i, k := range nearPairs(found, found, unsettled) {
		if k < firsts[i] && Duplicate(found[i], found[k]) {
			firsts[i] = firsts[k]
		}
	}
	return firsts
}

// Duplicate reports whether one reviewer said the same thing twice in one go.
func Duplicate(a, b model.Finding) bool {
	const nearVerbatim = 0.6
	if nearness(a, b) < overlapping || a.Rule != b.Rule {
		return false
	}
	if a.Source == model.FromModel && aboutOtherNames(a, b) {
		return false
	}
	if a.Fingerprint() == b.Fingerprint() {
		return true
	}
	return a.Source == model.FromModel && terms(Gist(a)).dice(terms(Gist(b))) >= nearVerbatim
}

// aboutOtherNames reports whether each of two findings speaks of a name on its
// lines that the other does not.
func aboutOtherNames(a, b model.Finding) bool {
	namesOwn := func(f, other model.Finding) bool {
		own := codeWords(Gist(f)).without(codeWords(Gist(other)))
		return slices.ContainsFunc(lineWords(f.Anchor), func(name string) bool { return own.has(name) && !isStopWord(name) })
	}
	return namesOwn(a, b) && namesOwn(b, a)
}

// Doubtful lists the pairs of a model's new finding and a known one that lie at
// one place, and whose wordings leave it open whether they are one problem.
func (m Matcher) Doubtful(found, known []model.Finding) (pairs [][2]model.Finding) {
	for i, k := range nearPairs(found, known, verbatim(found, known)) {
		if m.inDoubt(found[i], known[k]) {
			pairs = append(pairs, [2]model.Finding{found[i], known[k]})
		}
	}
	return pairs
}

func (m Matcher) inDoubt(found, known model.Finding) bool {
	const surelyNot, surely = 0.3, 2
	near := nearness(found, known)
	if found.Source != model.FromModel || near < closeBy || cannotMatch(found, known, near) {
		return false
	}
	likeness := m.likenessAt(found, known)
	if likeness >= surely || found.Fingerprint() == known.Fingerprint() {
		return aboutOtherNames(found, known)
	}
	return likeness >= surelyNot || near == sameLines
}

func (m Matcher) likenessAt(found, known model.Finding) float64 {
	code := terms(strings.Join(slices.Concat(found.Anchor.Text, known.Anchor.Text), " "))
	return m.likeness(Gist(found), Gist(known), code)
}

// cannotMatch reports whether two findings differ whatever they say.
func cannotMatch(found, known model.Finding, near int) bool {
	madeTwice := near == closeBy && twoInstances(found, known)
	return near == apart || madeTwice || otherSecret(found, known)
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
	a := found.Anchor
	b := known.Anchor
	switch {
	case a.Path != b.Path:
		return apart
	case a.Line == 0 && b.Line == 0:
		return sameLines
	case a.Line == 0 || b.Line == 0:
		return sameFile
	case a.Side != b.Side:
		return apart
	case known.Placement == model.Outdated || found.Placement == model.Outdated:
		// The other may stand on what replaced the code that both were about.
		if max(lineWords(a).dice(lineWords(b)), lineWords(found.Verified).dice(lineWords(known.Verified))) >= alikeNearby {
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
	if cannotMatch(found, known, near) {
		return 0
	}
	if m.Verdict != nil && m.inDoubt(found, known) {
		if same, judged := m.Verdict(found, known); judged && same {
			return 2 + float64(near)
		} else if judged {
			return 0
		}
	}
	// A check's finding may repeat a thread, but never becomes another's remark.
	if found.Source == model.FromCheck && known.Source != model.FromCheck && known.Source != model.FromThread {
		return 0
	}
	sameTitle := found.Fingerprint() == known.Fingerprint()
	if sameTool(found, known) {
		sameProblem := found.Rule == known.Rule && (found.Rule != "" || sameTitle)
		if !sameProblem || near == closeBy {
			return 0
		}
		return certain*float64(near) + m.Likeness(Gist(found), Gist(known))
	}
	if sameTitle {
		return certain*float64(near) + m.Likeness(Gist(found), Gist(known))
	}
	if likeness := m.likenessAt(found, known); likeness >= likenessNeeded(found, known, near) {
		return likeness + float64(near)
	}
	return 0
}

// likenessNeeded asks for more likeness where something else speaks against a match.
func likenessNeeded(found, known model.Finding, near int) float64 {
	switch {
	case near == sameFile:
		return 1.5
	case known.Source == model.FromHuman, found.Source == known.Source && found.Category != known.Category:
		return 1.25
	}
	return 1
}

// twoInstances reports whether findings on neighbouring lines are the same
// mistake made twice: the lines are alike, or each names what only its own has.
func twoInstances(a, b model.Finding) bool {
	if lineWords(a.Anchor).dice(lineWords(b.Anchor)) >= alikeInPlace {
		return true
	}
	return namesOwnCode(a, b) && namesOwnCode(b, a)
}

// namesOwnCode reports whether a finding cites a name from its lines that the
// other has neither in its lines nor in its wording.
func namesOwnCode(f, other model.Finding) bool {
	wording := codeWords(Gist(f))
	otherLines := lineWords(other.Anchor)
	otherWording := codeWords(Gist(other))
	return slices.ContainsFunc(lineWords(f.Anchor), func(name string) bool {
		cited := len(name) > 2 && wording.has(name)
		return cited && !otherLines.has(name) && !otherWording.has(name)
	})
}
