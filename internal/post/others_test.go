package post

import (
	"slices"
	"strings"
	"testing"
)

var suggestionCases = map[string][]string{
	"Try:\r\n```suggestion\r\n\ta\r\nb\r\n```\r\n":     {"\ta\nb"},
	"```suggestion\n```":                               {""},
	"```suggestion\n\n```":                             {"\n"},
	"````suggestion\n```go\nx\n```\n````":              {"```go\nx\n```"},
	"  ~~~ Suggestion\n    a\n  ~~~":                   {"  a"},
	"````\n```suggestion\nx\n```\n````":                nil,
	"> ```suggestion\n> x\n> ```":                      nil,
	"```suggestion\nleft open":                         nil,
	"```suggestion\na\n```\nor\n```suggestion\nb\n```": {"a", "b"},
	"```suggestion:-2+0\nall three\n```":               {"all three"},
	"```suggestion:-0+0\nthe last alone\n```":          nil,
	"```suggestion:-2+1\none more\n```":                nil,
}

func TestSuggestionsAreReadAsTheHostDrawsThem(t *testing.T) {
	for body, want := range suggestionCases {
		if got := Suggestions(body, 3); !slices.Equal(got, want) {
			t.Errorf("Suggestions(%q) = %q, want %q", body, got, want)
		}
	}
}

func FuzzSuggestions(f *testing.F) {
	for body := range suggestionCases {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		if got := strings.Join(Suggestions(body, 3), ""); len(got) > len(body) {
			t.Errorf("%q holds more than %q", got, body)
		}
	})
}

func TestAWaiverBeginsItsReply(t *testing.T) {
	for body, want := range map[string]string{
		"/grippy waive a test key":         "a test key",
		" /Grippy WAIVE:\r\nby design\r\n": "by design",
		"/grippy waive":                    "",
		"> /grippy waive quoted":           "none",
		"Should I /grippy waive it?":       "none",
		"/grippy waiver":                   "none",
	} {
		got, ok := WaiverReason(body)
		if !ok {
			got = "none"
		}
		if got != want {
			t.Errorf("WaiverReason(%q) = %q, want %q", body, got, want)
		}
	}
}
