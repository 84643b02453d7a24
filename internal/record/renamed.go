package record

import (
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// ViewsOf lists the stored views of a pull request under any name, the last used
// first. It goes by the host's id, which outlasts a rename or a transfer.
func ViewsOf(tx *store.Tx, pr model.PullRequest) ([]store.View, error) {
	return tx.PullRequestViews(pr.Ref.Repository.Host, pullRequestDocument.Name, pr.ID)
}
