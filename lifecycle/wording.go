package lifecycle

import (
	"math"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// sameWords is the overlap of terms above which two wordings say the same.
	sameWords = 0.25
	// sameMeaning is the cosine of two embeddings for that.
	sameMeaning = 0.85
	// sameToMiniLM is the mean of the two for all-MiniLM, whose cosines run far
	// lower and alone do worse than words.
	sameToMiniLM = 0.39
	// longestGist keeps a text within the context of a small embedding model.
	longestGist = 700
)

// A Matcher tells which findings are the same. The zero value compares words.
type Matcher struct {
	// Vector returns the embedding of one of the Gists, or nil when there is none.
	Vector func(gist string) []float32
	// Model names the embedding model, which sets how near vectors must be.
	Model string
	// Verdict, if set, may know whether one of the Doubtful pairs is one problem.
	Verdict func(found, known model.Finding) (same, judged bool)
}

// Gist is the text by which a finding is compared with others: as it was first
// worded, since that is what a model will come near again.
func Gist(f model.Finding) string {
	wording := f.Wording
	if len(f.Versions) > 0 {
		wording = f.Versions[0].Wording
	}
	text := strings.TrimSpace(wording.Title + "\n" + wording.Body)
	if len(text) > longestGist { // between words, as half a secret would get past the masking
		text = text[:max(strings.LastIndexAny(text[:longestGist], " \n"), longestGist/2)]
	}
	return strings.ToValidUTF8(text, "")
}

// Likeness compares two wordings. From 1 up, they say the same thing.
func (m Matcher) Likeness(a, b string) float64 { return m.likeness(a, b, nil) }

// likeness leaves out the terms of the code under two remarks, which any two on
// one line would share.
func (m Matcher) likeness(a, b string, code words) float64 {
	byWords := terms(a).without(code).dice(terms(b).without(code))
	var x, y []float32
	if m.Vector != nil {
		x = m.Vector(a)
		y = m.Vector(b)
	}
	switch {
	case len(x) == 0 || len(x) != len(y):
		return byWords / sameWords
	case strings.Contains(strings.ToLower(m.Model), "minilm"):
		return (cosine(x, y) + byWords) / 2 / sameToMiniLM
	}
	// Cosines crowd towards 1, so the distance from there is what is scaled.
	return (1 - sameMeaning) / max(1-cosine(x, y), 0.01)
}

func cosine(a, b []float32) float64 {
	var dot, normA, normB float64
	for i := range a {
		x := float64(a[i])
		y := float64(b[i])
		dot += x * y
		normA += x * x
		normB += y * y
	}
	return dot / max(math.Sqrt(normA*normB), math.SmallestNonzeroFloat64)
}
