package scenario

import (
	"os"
	"path/filepath"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

func TestTheExampleWorkflowSignsInOnEitherKindOfHost(t *testing.T) {
	t.Parallel()
	var workflow struct {
		Jobs map[string]struct{ Env map[string]string }
	}
	text, err := os.ReadFile(filepath.Join(root, "docs", "examples", "grippy.yml"))
	if err == nil {
		err = yaml.Unmarshal(text, &workflow)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, gh := range []*fakegithub.Server{fakegithub.New(t), fakegithub.NewEnterprise(t, "git.example.com")} {
		pr := gh.Repository("acme/shop", fakegithub.Files{"README": "shop\n"}).Open("Retry", fakegithub.Files{"retry.go": retryCode})
		runner := newUser(t).With(gh.EnvWithToken("")...).With("GRIPPY_MODEL=none")
		token := gh.Token(fakegithub.ActionsBot, fakegithub.CanReview)
		for name, value := range workflow.Jobs["review"].Env {
			if value == "${{ github.token }}" {
				runner = runner.With(name + "=" + token)
			}
		}
		runner.Run("review", pr.String(), "--submit")
		if comments := pr.Comments(); len(comments) != 1 {
			t.Errorf("on %s the comments are %+v, want the summary", gh.Host, comments)
		}
	}
}
