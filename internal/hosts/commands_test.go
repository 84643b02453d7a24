package hosts

import (
	"testing"
)

func TestCommandsAreThoseOfThePullRequestsHost(t *testing.T) {
	for page, want := range map[string]string{
		"https://github.com/acme/shop/pull/7": "gh repo clone acme/shop && gh pr checkout https://github.com/acme/shop/pull/7",
		"https://gitlab.com/a/b/c/-/merge_requests/7": "glab repo clone https://gitlab.com/a/b/c && " +
			"glab mr checkout https://gitlab.com/a/b/c/-/merge_requests/7",
		"https://acme.visualstudio.com/Shop%20(old)/_git/cart/pullrequest/7": "git clone https://dev.azure.com/acme/Shop%20%28old%29/_git/cart && " +
			"az repos pr checkout --id 7",
		"https://codeberg.org/acme/shop/pulls/7": "tea clone https://codeberg.org/acme/shop && tea pulls checkout --branch 7",
	} {
		pr, err := Sites{}.ParsePullRequest(page)
		if got := CloneCommand(pr.Repository) + " && " + CheckoutCommand(pr); got != want || err != nil {
			t.Errorf("%s: %s (%v)", page, got, err)
		}
	}
}
