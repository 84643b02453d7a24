package contract

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakeazure"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestAzure(t *testing.T) {
	keepsTheContract(t, func(t *testing.T, before, after map[string]string) stage {
		azure := fakeazure.New(t)
		pr := azure.Repository("Web Shop", "cart", before).Open("author", "Pay", after)
		repo := model.Repository{Host: azure.Host, Owner: pr.Repository.Owner(), Name: "cart", Kind: model.Azure, PlainHTTP: true}
		return stage{
			Ref: model.PullRequestRef{Repository: repo, Number: pr.Number}, Network: "tcp", Address: azure.Host,
			Author: azure.Token("author", fakeazure.CanContribute), Reviewer: azure.Token("reviewer", fakeazure.CanContribute),
			Push: func(files map[string]string) { pr.Push("Unread", files) },
		}
	})
}
