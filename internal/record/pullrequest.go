package record

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// pullRequestDocument is the last reading, less its threads, which are findings.
var pullRequestDocument = store.Document[model.PullRequest]{Scope: store.PerRecord, Name: "pull_request"}

// PullRequestIn is the last reading of a record's pull request, without its
// threads. It has no ID if there is none.
func PullRequestIn(tx *store.Tx) (model.PullRequest, error) { return pullRequestDocument.Get(tx) }

// PullRequest is PullRequestIn for this record.
func (r *Record) PullRequest(ctx context.Context) (model.PullRequest, error) {
	return Get(ctx, r, PullRequestIn)
}

// Reading is the pull request as it was last read, with its threads.
func (s State) Reading() model.PullRequest { return withThreadsOf(s.Findings, *s.PullRequest) }

// keepReading leaves out the threads, which are kept with their findings.
func keepReading(tx *store.Tx, pr, last model.PullRequest) error {
	pr.ChecksProblem = "The checks have not been read yet."
	if last.Head == pr.Head {
		pr.Checks = last.Checks
		pr.ChecksProblem = last.ChecksProblem
	}
	if last.Head == pr.Head && last.BaseBranch == pr.BaseBranch {
		pr.Standing = last.Standing
	}
	pr.Threads = nil
	if err := pullRequestDocument.Put(tx, pr); err != nil || pr.Open() {
		return err
	}
	return tx.ReleaseBranch()
}

// withThreadsOf makes a kept reading whole again.
func withThreadsOf(findings []model.Finding, pr model.PullRequest) model.PullRequest {
	for _, f := range findings {
		if f.Thread != nil {
			pr.Threads = append(pr.Threads, *f.Thread)
		}
	}
	return pr
}

// SaveChecks stores a head's checks, and why they could not all be read.
func (r *Record) SaveChecks(ctx context.Context, head string, checks []model.Check, failure error) error {
	return r.UpdateAsAnyone(ctx, func(tx *store.Tx) error {
		pr, err := pullRequestDocument.Get(tx)
		if err != nil || pr.Head != head {
			return err
		}
		pr.ChecksProblem = ""
		if failure != nil {
			pr.ChecksProblem = "The checks could not be read: " + failure.Error()
		}
		if failure == nil || len(checks) > 0 {
			pr.Checks = checks
		}
		return pullRequestDocument.Put(tx, pr)
	})
}

// SaveStanding stores where the pull request stands, unless that is of another head or base.
func (r *Record) SaveStanding(ctx context.Context, standing model.Standing) error {
	return r.UpdateAsAnyone(ctx, func(tx *store.Tx) error {
		pr, err := pullRequestDocument.Get(tx)
		if err != nil || pr.Head != standing.Head || pr.BaseBranch != standing.BaseBranch {
			return err
		}
		pr.Standing = &standing
		return pullRequestDocument.Put(tx, pr)
	})
}
