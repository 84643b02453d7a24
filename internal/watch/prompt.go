package watch

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

const (
	maxNamedChecks = 5
	maxCheckName   = 40
)

// Prompt is the one line that tells a coding agent of an event, or "" for a kind
// that is not an agent's to answer. It holds nothing that a reviewer or an
// author wrote, but for a few check names cut down to plain words.
func Prompt(e Event, agent string) string {
	subject := fmt.Sprintf("pull request %d (%s)", e.Ref.Number, e.Ref.URL())
	// Without a name the agent would pass for the user, and the head for seen.
	brief := fmt.Sprintf("gh grippy brief %s --threads --checks --as %s", e.Ref.URL(), agent)
	switch e.Kind {
	case ChangesRequested:
		return fmt.Sprintf("Changes were requested on %s. Read all the feedback with: %s "+
			"and then address it on this branch.", subject, brief)
	case ChecksFailing:
		return fmt.Sprintf("Checks are failing on %s%s. Read their logs with: %s "+
			"and then fix them on this branch.", subject, namedChecks(e.FailedChecks), brief)
	}
	return ""
}

// Heading names an event's pull request in a desktop notification. On Windows
// that passes through XML and a PowerShell string, neither of them escaped.
func Heading(e Event) string {
	escaper := strings.NewReplacer("$", "＄", "`", "'", "]]>", "]] >")
	return e.Ref.String() + " " + escaper.Replace(safetext.Line(e.Title))
}

func namedChecks(names []string) string {
	var quoted []string
	for _, name := range names {
		name = cleanName(name)
		if name != "" && len(quoted) < maxNamedChecks {
			quoted = append(quoted, strconv.Quote(name))
		}
	}
	if len(quoted) == 0 {
		return ""
	}
	return ": " + strings.Join(quoted, ", ")
}

// cleanName leaves nothing that a terminal, a shell or an agent's prompt gives
// a meaning to. Whoever can edit a workflow chooses these names.
func cleanName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-", r)
	})
	return strings.TrimSpace(fmt.Sprintf("%.*s", maxCheckName, strings.Join(words, " ")))
}
