package standing

import (
	"context"
	"fmt"
	"strings"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Section is one kind of fact about a pull request, in plain text of other people's.
type Section struct {
	Heading string
	Lines   []Line
}

// A Line is one fact. Its State says whether the news is good, and is empty if it is neither.
type Line struct {
	Text  string
	State model.CheckState
}

// Describe says all of where a pull request stands. It leaves out empty sections.
func Describe(pr model.PullRequest) []Section {
	var sections []Section
	add := func(heading string, lines []Line) {
		if len(lines) > 0 {
			sections = append(sections, Section{heading, lines})
		}
	}
	add("Merge", MergeLines(pr))
	add("Checks", checkLines(pr))
	add("Reviewers", reviewerLines(pr))
	if labels := Of(pr).Labels; len(labels) > 0 {
		add("Labels", []Line{{Text: strings.Join(labels, ", ")}})
	}
	add("Closes", issueLines(pr))
	add("Stack", stackLines(pr))
	return sections
}

// MergeLines are the Outlook and the Blockers.
func MergeLines(pr model.PullRequest) []Line {
	var lines []Line
	if outlook := Outlook(pr); outlook != "" {
		line := Line{outlook, model.CheckPending}
		if Of(pr).Mergeable != nil && len(Blockers(pr)) == 0 {
			line.State = model.CheckPassed
		}
		lines = append(lines, line)
	}
	return append(lines, blockerLines(pr)...)
}

// checkLines names the checks that are required or have failed, and counts the others.
func checkLines(pr model.PullRequest) []Line {
	var lines []Line
	others := map[model.CheckState]int{}
	for _, check := range Checks(pr) {
		switch {
		case check.Required:
			lines = append(lines, Line{fmt.Sprintf("%s %s (required)", check.Name, check.State), check.State})
		case check.State == model.CheckFailed:
			lines = append(lines, Line{check.Name + " failed", check.State})
		default:
			others[check.State]++
		}
	}
	noun := "check"
	if len(lines) > 0 {
		noun = "other check"
	}
	for _, state := range []model.CheckState{model.CheckPending, model.CheckPassed, model.CheckSkipped} {
		if count := others[state]; count > 0 {
			lines = append(lines, Line{fmt.Sprint(text.Pluralize(count, noun), " ", state), state})
		}
	}
	return lines
}

func reviewerLines(pr model.PullRequest) []Line {
	states := map[Verdict]model.CheckState{Approved: model.CheckPassed, ChangesRequested: model.CheckFailed, Requested: model.CheckPending}
	var lines []Line
	for _, reviewer := range Reviewers(pr) {
		lines = append(lines, Line{reviewer.Login + ": " + reviewer.Verdict.Words(), states[reviewer.Verdict]})
	}
	return lines
}

func issueLines(pr model.PullRequest) []Line {
	var lines []Line
	for _, issue := range Of(pr).Issues {
		name := fmt.Sprintf("#%d %s", issue.Number, issue.Title)
		if !issue.Repository.Is(pr.Ref.Repository) {
			name = issue.Repository.String() + name
		}
		lines = append(lines, Line{Text: name})
	}
	return lines
}

// stackLines has the top first, so that up is up.
func stackLines(pr model.PullRequest) []Line {
	entries := Of(pr).Stack.Entries
	if len(entries) < 2 {
		return nil
	}
	lines := []Line{{Text: entries[0].BaseBranch}}
	for _, entry := range entries {
		line := Line{Text: fmt.Sprintf("#%d %s", entry.Number, entry.Title)}
		if entry.Number == pr.Ref.Number {
			line.Text += "  ← this one"
		}
		lines = append([]Line{line}, lines...)
	}
	return lines
}

// Place is a pull request's place in a stack from the bottom, as in "stack 2/3", or empty.
func Place(stack model.Stack, number int) string {
	if len(stack.Entries) < 2 || stack.Index(number) < 0 {
		return ""
	}
	return fmt.Sprintf("stack %d/%d", stack.Index(number)+1, len(stack.Entries))
}

// ApprovalWarnings says what the user should know before they approve a session's
// change, by the checks as they are stored.
func ApprovalWarnings(ctx context.Context, s *app.Session) ([]string, error) {
	state, err := s.Record.State(ctx)
	if err != nil {
		return nil, err
	}
	return approvalWarnings(state, s.Source.Change()), nil
}

func approvalWarnings(state record.State, change model.Change) []string {
	var warnings []string
	if pr := state.PullRequest; pr != nil && pr.Head == change.Head {
		if failed := RequiredChecks(*pr, model.CheckFailed); len(failed) > 0 {
			warnings = append(warnings, fmt.Sprintf("you are approving although %s failed: %s",
				text.Pluralize(len(failed), "required check"), someOf(failed)))
		}
	}
	var unviewed []string
	for _, file := range change.Files {
		if !state.Viewed[file.Path] {
			unviewed = append(unviewed, file.Path)
		}
	}
	if len(unviewed) > 0 {
		warnings = append(warnings, fmt.Sprintf("you are approving with %s not viewed: %s", text.Pluralize(len(unviewed), "file"), someOf(unviewed)))
	}
	return warnings
}
