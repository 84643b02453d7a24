package hosts

import (
	"fmt"

	"github.com/gh-grippy/gh-grippy/model"
)

// CheckoutCommand switches a clone to a pull request's branch, with the host's own
// program. An address holds nothing that a shell would act on.
func CheckoutCommand(pr model.PullRequestRef) string {
	switch pr.Repository.Kind {
	case model.GitLab:
		return "glab mr checkout " + pr.URL()
	case model.Azure:
		return fmt.Sprintf("az repos pr checkout --id %d", pr.Number)
	case model.Gitea:
		return fmt.Sprintf("tea pulls checkout --branch %d", pr.Number)
	}
	return "gh pr checkout " + pr.URL()
}

// Argument names a pull request in a command for the user to copy. Only GitHub's
// short names need no host, and others can hold spaces.
func Argument(pr model.PullRequestRef) string {
	if pr.Repository.Kind == model.GitHub {
		return pr.String()
	}
	return pr.URL()
}

// CloneCommand makes a clone, with the host's own program where that can.
func CloneCommand(repo model.Repository) string {
	switch repo.Kind {
	case model.GitLab:
		return "glab repo clone " + repo.URL()
	case model.Azure:
		return "git clone " + repo.URL()
	case model.Gitea:
		return "tea clone " + repo.URL()
	}
	return "gh repo clone " + repo.String()
}
