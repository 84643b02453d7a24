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
func Prompt(e Event) string {
	repo := e.Ref.Repository
	subject := fmt.Sprintf("pull request %d (https://%s/%s/pull/%[1]d)", e.Ref.Number, repo.Host, repo)
	inRepo := fmt.Sprintf("--repo %s/%s", repo.Host, repo)
	switch e.Kind {
	case ChangesRequested:
		return fmt.Sprintf("Changes were requested on %s. Read the review with: gh pr view %d %s --comments "+
			"and its line comments with: gh api --hostname %s --paginate repos/%s/pulls/%[2]d/comments "+
			"and then address them on this branch.", subject, e.Ref.Number, inRepo, repo.Host, repo)
	case ChecksFailing:
		return fmt.Sprintf("Checks are failing on %s%s. List them with: gh pr checks %d %s "+
			"and read the logs with: gh run view RUN_ID %[4]s --log-failed "+
			"and then fix them on this branch.", subject, namedChecks(e.FailedChecks), e.Ref.Number, inRepo)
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
