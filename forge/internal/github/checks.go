package github

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxExplainedChecks bounds the failures whose annotations and logs are fetched.
const maxExplainedChecks = 20

// contextNode is a check run or a commit status.
type contextNode struct {
	ID, Name   string
	IsRequired bool

	DatabaseID             int64
	Conclusion, Title, URL string
	Annotations            page[annotationNode]
	CheckSuite             struct {
		App         struct{ Slug string }
		WorkflowRun workflowRun
	}

	State, Description, TargetURL string
}

// A workflowRun is zero for a check that is not of Actions, and where the token
// may not read it.
type workflowRun struct {
	RunNumber int
	Event     string
	Workflow  struct{ ID string }
}

// latestRuns leaves out the jobs that a later run of their workflow repeated on
// the same commit. GitHub lists them all, the cancelled ones too.
func latestRuns(nodes []contextNode) []contextNode {
	job := func(n contextNode) [3]string {
		return [3]string{n.CheckSuite.WorkflowRun.Workflow.ID, n.CheckSuite.WorkflowRun.Event, n.Name}
	}
	latest := map[[3]string]int{}
	for _, n := range nodes {
		latest[job(n)] = max(latest[job(n)], n.CheckSuite.WorkflowRun.RunNumber)
	}
	return slices.DeleteFunc(nodes, func(n contextNode) bool { return n.CheckSuite.WorkflowRun.RunNumber < latest[job(n)] })
}

func (n contextNode) check() model.Check {
	check := model.Check{
		ID: n.ID, Name: n.Name, URL: cmp.Or(n.URL, n.TargetURL), Summary: cmp.Or(n.Title, n.Description),
		State:       checkState(cmp.Or(n.Conclusion, n.State)),
		Annotations: host.Convert(n.Annotations.Nodes, annotationNode.annotation),
	}
	if n.CheckSuite.App.Slug == "github-actions" {
		check.Job = strconv.FormatInt(n.DatabaseID, 10)
	}
	return check
}

// checkState never reads a word that it does not know as passing.
func checkState(word string) model.CheckState {
	switch word {
	case "SUCCESS":
		return model.CheckPassed
	case "FAILURE", "ERROR", "TIMED_OUT", "STARTUP_FAILURE", "ACTION_REQUIRED", "CANCELLED":
		return model.CheckFailed
	case "NEUTRAL", "SKIPPED":
		return model.CheckSkipped
	}
	return model.CheckPending
}

type rollupNode struct {
	ID, State string
	Contexts  page[contextNode]
}

// outcome sums up the latest runs and names those that failed. GitHub's own
// state counts the earlier runs too. It stands where no run was repeated, and
// where some checks are not at hand.
func (r rollupNode) outcome() (state model.CheckState, failed []string) {
	if r.State == "" {
		return "", nil
	}
	hidden := slices.ContainsFunc(r.Contexts.Nodes, func(n contextNode) bool { return n.Name == "" })
	latest := latestRuns(slices.Clone(r.Contexts.Nodes))
	state = model.CheckPassed
	for _, check := range host.Convert(latest, contextNode.check) {
		if check.State == model.CheckFailed {
			state = model.CheckFailed
			failed = append(failed, check.Name)
		} else if check.State == model.CheckPending && failed == nil {
			state = model.CheckPending
		}
	}
	if hidden || r.Contexts.PageInfo.HasNextPage || len(latest) == len(r.Contexts.Nodes) {
		state = checkState(r.State)
	}
	return state, failed
}

// lastCommit is a pull request's commits(last: 1).
type lastCommit struct {
	Nodes []struct {
		Commit struct {
			Oid               string
			StatusCheckRollup rollupNode
		}
	}
}

// rollup is zero unless the last commit is head.
func (l lastCommit) rollup(head string) rollupNode {
	if len(l.Nodes) == 0 || l.Nodes[0].Commit.Oid != head {
		return rollupNode{}
	}
	return l.Nodes[0].Commit.StatusCheckRollup
}

// Checks reads the checks of a pull request's head. Failed ones come with their
// annotations and the end of their log where those can be had. Those that
// pr.Checks already has are not fetched again. If the token may see only some,
// they come with an ErrForbidden.
func (c *Client) Checks(ctx context.Context, pr model.PullRequest) ([]model.Check, error) {
	var reply struct{ Node struct{ Commits lastCommit } }
	if err := unlessHidden(c.query(ctx, document("checks"), variables{"id": pr.ID}, &reply), "contexts.nodes"); err != nil {
		return nil, err
	}
	rollup := reply.Node.Commits.rollup(pr.Head)
	nodes, err := allPages(ctx, c, rollup.Contexts, "more_contexts", rollup.ID, "nodes")
	if err != nil {
		return nil, err
	}
	listed := len(nodes)
	nodes = slices.DeleteFunc(nodes, func(n contextNode) bool { return n.ID == "" })
	if len(nodes) < listed {
		err = fmt.Errorf("%w: this token may see only %d of the %d", host.ErrForbidden, len(nodes), listed)
	}
	nodes = latestRuns(nodes)
	checks := host.Convert(nodes, contextNode.check)
	var group errgroup.Group
	group.SetLimit(parallelReads)
	failures := 0
	for i, n := range nodes {
		if checks[i].State != model.CheckFailed || n.DatabaseID == 0 {
			continue
		}
		known := slices.IndexFunc(pr.Checks, func(old model.Check) bool { return old.ID == n.ID && old.Log != "" })
		failures++
		if known >= 0 {
			checks[i].Annotations = pr.Checks[known].Annotations
			checks[i].Log = pr.Checks[known].Log
		} else if failures <= maxExplainedChecks {
			group.Go(func() error { return c.explainCheck(ctx, pr.Ref.Repository, n, &checks[i]) })
		}
	}
	return checks, cmp.Or(group.Wait(), err)
}

type annotationNode struct {
	Path, AnnotationLevel, Title, Message string
	Location                              struct{ Start struct{ Line int } }
}

func (n annotationNode) annotation() model.Annotation {
	return model.Annotation{Path: n.Path, Line: n.Location.Start.Line, Level: n.AnnotationLevel, Title: n.Title, Message: n.Message}
}

func (c *Client) explainCheck(ctx context.Context, repo model.Repository, n contextNode, check *model.Check) error {
	var unread page[annotationNode]
	unread.PageInfo.HasNextPage = true
	annotations, err := allPages(ctx, c, unread, "annotations", n.ID)
	check.Annotations = host.Convert(annotations, annotationNode.annotation)
	if check.Job != "" {
		// Logs expire, and some tokens may not read them. The check stands without.
		_ = c.get(ctx, fmt.Sprintf("repos/%s/actions/jobs/%d/logs", repo, n.DatabaseID), "", func(log io.Reader) (err error) {
			check.Log, err = host.LogEnd(log)
			return err
		})
	}
	return err
}
