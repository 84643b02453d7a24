package standing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/model"
)

// A Verdict is the last word of one reviewer. JSON uses these names.
type Verdict string

// The verdicts.
const (
	Approved         Verdict = "approved"
	ChangesRequested Verdict = "changes_requested"
	Commented        Verdict = "commented"
	Dismissed        Verdict = "dismissed"
	// Requested is that of someone who is asked, and has no verdict that still counts.
	Requested Verdict = "requested"
)

// Words is the verdict for a person.
func (v Verdict) Words() string { return strings.ReplaceAll(string(v), "_", " ") }

// A Reviewer is someone who has reviewed, or is asked to.
type Reviewer struct {
	Login   string
	Verdict Verdict
}

// Reviewers lists them in the order in which they came. An approval or a request for
// changes outlasts later comments, and being asked again.
func Reviewers(pr model.PullRequest) []Reviewer {
	var reviewers []Reviewer
	note := func(login string, verdict Verdict) {
		i := slices.IndexFunc(reviewers, func(r Reviewer) bool { return r.Login == login })
		switch {
		case i < 0:
			reviewers = append(reviewers, Reviewer{login, verdict})
		case verdict != Commented && verdict != Requested:
			reviewers[i].Verdict = verdict
		case reviewers[i].Verdict != Approved && reviewers[i].Verdict != ChangesRequested:
			reviewers[i].Verdict = verdict
		}
	}
	for _, review := range pr.Reviews {
		byAuthor := review.Author != "" && review.Author == pr.Author
		if review.State != "PENDING" && !byAuthor {
			note(cmp.Or(review.Author, model.DeletedAccount), Verdict(strings.ToLower(review.State)))
		}
	}
	for _, login := range pr.Requested {
		note(login, Requested)
	}
	return reviewers
}

// ReviewersWho names those with one verdict.
func ReviewersWho(pr model.PullRequest, verdict Verdict) []string {
	var logins []string
	for _, reviewer := range Reviewers(pr) {
		if reviewer.Verdict == verdict {
			logins = append(logins, reviewer.Login)
		}
	}
	return logins
}

// A Check is one that ran, or a required one that is still to report.
type Check struct {
	model.Check
	Required bool
}

// Checks lists a pull request's checks. A required one that has not reported is
// pending, unless it may only be hidden from the token.
func Checks(pr model.PullRequest) []Check {
	required := Of(pr).RequiredChecks
	var checks []Check
	for _, check := range pr.Checks {
		checks = append(checks, Check{check, slices.Contains(required, check.Name)})
	}
	for _, name := range required {
		reported := slices.ContainsFunc(pr.Checks, func(c model.Check) bool { return c.Name == name })
		if !reported && pr.ChecksProblem == "" {
			checks = append(checks, Check{model.Check{Name: name, State: model.CheckPending, Summary: "has not reported"}, true})
		}
	}
	return checks
}

// RequiredChecks names the required checks that are in one state.
func RequiredChecks(pr model.PullRequest, state model.CheckState) []string {
	var names []string
	for _, check := range Checks(pr) {
		if check.Required && check.State == state && !slices.Contains(names, check.Name) {
			names = append(names, check.Name)
		}
	}
	return names
}

// Conflicts reports whether the host has found that it does not merge cleanly.
func Conflicts(pr model.PullRequest) bool {
	mergeable := Of(pr).Mergeable
	return mergeable != nil && !*mergeable
}

// Blockers says in sentences what keeps a pull request from being merged now.
func Blockers(pr model.PullRequest) []string {
	var sentences []string
	for _, line := range blockerLines(pr) {
		sentences = append(sentences, line.Text)
	}
	return sentences
}

// blockerLines has what is wrong before what is only awaited.
func blockerLines(pr model.PullRequest) []Line {
	if !pr.Open() {
		return []Line{{Text: fmt.Sprintf("It is %s.", strings.ToLower(pr.State))}}
	}
	s := Of(pr)
	var blockers []Line
	sayAs := func(state model.CheckState) func(bool, string, ...any) {
		return func(applies bool, format string, args ...any) {
			if applies {
				blockers = append(blockers, Line{fmt.Sprintf(format, args...), state})
			}
		}
	}
	say := sayAs(model.CheckFailed)
	await := sayAs(model.CheckPending)
	failed := RequiredChecks(pr, model.CheckFailed)
	pending := RequiredChecks(pr, model.CheckPending)
	objectors := ReviewersWho(pr, ChangesRequested)
	open := unresolved(pr)
	say(pr.Draft, "It is a draft.")
	say(Conflicts(pr), "It conflicts with %s.", pr.BaseBranch)
	say(len(failed) > 0, "%s failed: %s.", text.Pluralize(len(failed), "required check"), someOf(failed))
	say(s.Decision == "CHANGES_REQUESTED", "Changes are requested by %s.", cmp.Or(someOf(objectors), "a reviewer"))
	say(s.MustResolve && open > 0, "%s must be resolved.", text.Pluralize(open, "thread"))
	say(s.Behind, "It must be brought up to date with %s.", pr.BaseBranch)
	await(s.Decision == "REVIEW_REQUIRED", "An approving review is required.")
	await(len(pending) > 0, "It waits for %s: %s.", text.Pluralize(len(pending), "required check"), someOf(pending))
	// Having to go through a merge queue can itself read as blocked.
	unexplained := s.Blocked && !s.MergeQueue
	say(unexplained && len(blockers) == 0, "A rule of %s blocks it, and the host does not say which.", pr.BaseBranch)
	return blockers
}

// Outlook is a sentence on a pull request that has no Blockers, or is on its way.
// It is empty while nothing is known.
func Outlook(pr model.PullRequest) string {
	switch s := Of(pr); {
	case pr.Standing == nil || !pr.Open():
		return ""
	case s.Queued:
		return "It is in the merge queue."
	case s.AutoMerge != "":
		return fmt.Sprintf("Auto-merge is on (%s).", s.AutoMerge)
	case len(Blockers(pr)) > 0:
		return ""
	case s.Mergeable == nil:
		return "The host has not yet said whether it merges cleanly."
	}
	return "Nothing blocks the merge."
}

func unresolved(pr model.PullRequest) (count int) {
	for _, thread := range pr.Threads {
		published := len(thread.Comments) > 0 && !thread.Comments[0].Pending
		if published && !thread.Resolved {
			count++
		}
	}
	return count
}

// someOf lists the first few names, and counts the rest.
func someOf(names []string) string {
	const few = 3
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
}
