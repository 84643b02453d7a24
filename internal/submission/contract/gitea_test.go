package contract

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/realgitea"
)

func TestRealGitea(t *testing.T) {
	gitea := realgitea.Start(t)
	// A repository is slow to make, so one that a case has left as it was serves the next.
	unused := make(chan *realgitea.PullRequest, 100)
	whole := t
	open := func(t *testing.T, before, after map[string]string) stage {
		var pr *realgitea.PullRequest
		select {
		case pr = <-unused:
			pr.Replace(t)
		default:
			pr = gitea.Open(whole, before, after)
		}
		pushed := false
		t.Cleanup(func() {
			if !pushed {
				unused <- pr
			}
		})
		return stage{
			Ref: pr.Ref, Network: "tcp", Address: gitea.Address, Author: gitea.Author, Reviewer: gitea.Reviewer,
			Push: func(files map[string]string) {
				pushed = true
				pr.Commit(files)
				pr.Push()
			},
		}
	}
	keepsTheContract(t, open)
}
