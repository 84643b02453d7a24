package contract

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

func TestGitHub(t *testing.T) {
	keepsTheContract(t, func(t *testing.T, before, after map[string]string) stage {
		github := fakegithub.New(t)
		pr := github.Repository("acme/shop", before).Open("Pay", after)
		return stage{
			Ref: pr.Ref(), Network: "unix", Address: github.Socket,
			Author: github.Token("author", fakegithub.CanResolve), Reviewer: github.Token("reviewer", fakegithub.CanResolve),
			Push: func(files map[string]string) { pr.Push("More", files) },
		}
	})
}
