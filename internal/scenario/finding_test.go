package scenario

import (
	"strconv"
	"strings"
	"testing"
)

// A finding is the JSON that commands print. A null reads as the zero value.
type finding struct {
	ID, Fingerprint, Source, Origin string

	Path, Side, Placement string
	StartLine             int `json:"start_line"`
	Line                  int

	Severity, Category, Title, Body, Verb string
	Suggestion                            *string
	Confidence                            float64
	Folded, Repeats, Undoes               string
	EarlierVersions                       []struct {
		Body     string
		Conflict bool
	} `json:"earlier_versions"`

	Decision, Reason string
	Private          bool

	Status, Evidence string
	SinceRound       int `json:"since_round"`

	Posted, Resolved bool
	ThreadURL        string `json:"thread_url"`
	Replies          []struct{ Author, Body string }
}

type findings []finding

// List reads the stored findings of a target.
func (u user) List(target ...string) findings {
	u.t.Helper()
	return decode[findings](u.Run(append([]string{"list", "--json"}, target...)...))
}

// Add comments on a line. More arguments give the target and further flags.
func (u user) Add(path string, line int, body string, more ...string) finding {
	u.t.Helper()
	args := []string{"add", "--json", "--path", path, "--line", strconv.Itoa(line), "--body", body}
	return decode[finding](u.Run(append(args, more...)...))
}

// One returns the only finding with this id, or with this text in its title or body.
func (list findings) One(t testing.TB, text string) finding {
	t.Helper()
	var matches findings
	for _, f := range list {
		if f.ID == text || strings.Contains(f.Title, text) || strings.Contains(f.Body, text) {
			matches = append(matches, f)
		}
	}
	if len(matches) != 1 {
		t.Fatalf("%d findings match %q, want one, in %+v", len(matches), text, list)
	}
	return matches[0]
}
