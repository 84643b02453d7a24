package report

import (
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/model"
)

// Status is where a pull request stands.
type Status struct {
	Repo      string     `json:"repo"`
	Number    int        `json:"number"`
	Title     string     `json:"title"`
	Head      string     `json:"head"`
	Base      string     `json:"base"`
	State     string     `json:"state"`
	Draft     bool       `json:"draft"`
	Mergeable *bool      `json:"mergeable"`
	Decision  *string    `json:"decision"`
	Reviewers []Reviewer `json:"reviewers"`
	Checks    []Check    `json:"checks"`
	Labels    []string   `json:"labels"`
	// Issues are of the same repository, and OtherIssues are as OWNER/REPO#N.
	Issues      []int              `json:"issues"`
	OtherIssues []string           `json:"other_issues"`
	Stack       []int              `json:"stack"`
	Blockers    []string           `json:"blockers"`
	AutoMerge   *model.MergeMethod `json:"auto_merge"`
	Queued      bool               `json:"queued"`
}

// A Reviewer is one person's last word on a pull request.
type Reviewer struct {
	Login string           `json:"login"`
	State standing.Verdict `json:"state"`
}

// A Check is one check of a pull request's head.
type Check struct {
	Name     string           `json:"name"`
	State    model.CheckState `json:"state"`
	Required bool             `json:"required"`
}

// NewStatus reports a pull request that was read with its checks and its standing.
func NewStatus(pr model.PullRequest) Status {
	s := standing.Of(pr)
	status := Status{
		Repo: pr.Ref.Repository.String(), Number: pr.Ref.Number, Title: pr.Title, Head: pr.Head, Base: pr.BaseBranch,
		State: strings.ToLower(pr.State), Draft: pr.Draft, Mergeable: s.Mergeable, Decision: orNull(strings.ToLower(s.Decision)),
		Reviewers: each(standing.Reviewers(pr), func(r standing.Reviewer) Reviewer { return Reviewer{r.Login, r.Verdict} }),
		Checks:    each(standing.Checks(pr), func(c standing.Check) Check { return Check{c.Name, c.State, c.Required} }),
		Labels:    append([]string{}, s.Labels...), Issues: []int{}, OtherIssues: []string{}, Stack: stackNumbers(s.Stack),
		Blockers: append([]string{}, standing.Blockers(pr)...), AutoMerge: orNull(s.AutoMerge), Queued: s.Queued,
	}
	for _, issue := range s.Issues {
		if issue.Repository.Is(pr.Ref.Repository) {
			status.Issues = append(status.Issues, issue.Number)
		} else {
			status.OtherIssues = append(status.OtherIssues, fmt.Sprint(issue.Repository, "#", issue.Number))
		}
	}
	return status
}

// stackNumbers is empty for a pull request that stands alone.
func stackNumbers(stack model.Stack) []int {
	if len(stack.Entries) < 2 {
		return []int{}
	}
	return each(stack.Entries, func(e model.StackEntry) int { return e.Number })
}

// Merge is what became of a merge.
type Merge struct {
	Outcome forge.MergeOutcome `json:"outcome"`
	Head    string             `json:"head"`
	Base    string             `json:"base"`
}

// NewMerge reports a merge of what the user saw.
func NewMerge(plan standing.Plan, outcome forge.MergeOutcome) Merge {
	return Merge{Outcome: outcome, Head: plan.Seen.Head, Base: plan.Seen.BaseBranch}
}
