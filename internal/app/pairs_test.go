//go:build measure

package app_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

// A labelledPair is two review comments, and whether they raise one issue.
type labelledPair struct {
	A, B, PR string
	Same     bool
}

// findingPairs splits the data by pull request, in the order of their names:
// thresholds are chosen on every other one, and judged on the rest.
func findingPairs(t *testing.T) (tuning, heldOut []labelledPair) {
	folder := os.Getenv("GRIPPY_TEST_DATA")
	if folder == "" {
		t.Skip("set GRIPPY_TEST_DATA to the folder with finding-pairs.jsonl")
	}
	data, err := os.ReadFile(filepath.Join(folder, "finding-pairs.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	byPR := map[string][]labelledPair{}
	for line := range bytes.Lines(data) {
		var pair labelledPair
		if err := json.Unmarshal(line, &pair); err != nil {
			t.Fatal(err)
		}
		byPR[pair.PR] = append(byPR[pair.PR], pair)
	}
	for i, pr := range slices.Sorted(maps.Keys(byPR)) {
		if i%2 == 0 {
			tuning = append(tuning, byPR[pr]...)
		} else {
			heldOut = append(heldOut, byPR[pr]...)
		}
	}
	return tuning, heldOut
}

func measurePairs(t *testing.T, name string, pairs []labelledPair, same func(a, b string) bool) (precision, recall float64) {
	var right, called, wanted float64
	for _, pair := range pairs {
		said := same(pair.A, pair.B)
		if said {
			called++
		}
		if pair.Same {
			wanted++
		}
		if said && pair.Same {
			right++
		}
	}
	precision, recall = right/max(called, 1), right/wanted
	t.Logf("%-32s %4d pairs  precision %.3f  recall %.3f", name, len(pairs), precision, recall)
	return precision, recall
}

// plainOverlap is the baseline: Jaccard over words of four letters or more.
func plainOverlap(a, b string) bool {
	seen := map[string]int{}
	for side, text := range []string{a, b} {
		text = strings.NewReplacer("[code]", " ", "[quote]", " ", "[link]", " ").Replace(strings.ToLower(text))
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			if len(word) >= 4 {
				seen[word] |= 1 << side
			}
		}
	}
	all := len(seen)
	maps.DeleteFunc(seen, func(_ string, sides int) bool { return sides != 3 })
	return float64(len(seen)) >= 0.12*float64(all)
}

func judgedBy(m lifecycle.Matcher) func(a, b string) bool {
	return func(a, b string) bool { return m.Likeness(a, b) >= 1 }
}

// wantBetterThanPlain holds a matcher to plain overlap's F1 on the pull requests
// that tuning never saw.
func wantBetterThanPlain(t *testing.T, m lifecycle.Matcher) {
	tuning, heldOut := findingPairs(t)
	all := slices.Concat(tuning, heldOut)
	f1 := func(precision, recall float64) float64 { return 2 * precision * recall / (precision + recall) }
	measurePairs(t, "tuning half", tuning, judgedBy(m))
	if f1(measurePairs(t, "held out", heldOut, judgedBy(m))) <= f1(measurePairs(t, "held out, plain overlap", heldOut, plainOverlap)) {
		t.Error("F1 on the held-out half is no better than plain overlap's")
	}
	measurePairs(t, "all", all, judgedBy(m))
	measurePairs(t, "all, plain overlap", all, plainOverlap)
}

func TestFindingPairsByWords(t *testing.T) { wantBetterThanPlain(t, lifecycle.Matcher{}) }

func TestRealOllamaEmbeddingsMatchFindingPairs(t *testing.T) {
	endpoint, name := os.Getenv("GRIPPY_TEST_OLLAMA"), os.Getenv("GRIPPY_TEST_EMBEDDING_MODEL")
	if endpoint == "" || name == "" {
		t.Skip("set GRIPPY_TEST_OLLAMA to a server's URL, and GRIPPY_TEST_EMBEDDING_MODEL to a model that it has")
	}
	tuning, heldOut := findingPairs(t)
	embedder, err := provider.OpenEmbedder(t.Context(), provider.Config{Provider: "ollama", Endpoint: endpoint, Model: name})
	if err != nil {
		t.Fatal(err)
	}
	vectors := map[string][]float32{}
	for _, pair := range slices.Concat(tuning, heldOut) {
		vectors[pair.A], vectors[pair.B] = nil, nil
	}
	for texts := range slices.Chunk(slices.Sorted(maps.Keys(vectors)), 32) {
		embedded, err := embedder.Embed(t.Context(), texts)
		if err != nil {
			t.Fatal(err)
		}
		for i, text := range texts {
			vectors[text] = embedded[i]
		}
	}
	vector := func(text string) []float32 { return vectors[text] }
	measurePairs(t, "held out, cosine 0.85", heldOut, judgedBy(lifecycle.Matcher{Vector: vector}))
	wantBetterThanPlain(t, lifecycle.Matcher{Model: embedder.Model(), Vector: vector})
}
