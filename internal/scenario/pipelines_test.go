package scenario

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakeazure"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegitlab"
	"github.com/gh-grippy/gh-grippy/internal/testkit/realgitea"
)

// reviewScript finds the step of an example pipeline that reviews.
func reviewScript(node *yaml.Node) (script string) {
	if strings.Contains(node.Value, "gh-grippy review") {
		return node.Value
	}
	for _, child := range node.Content {
		script += reviewScript(child)
	}
	return script
}

// runPipeline runs that step on a fresh runner, with the variables that its host would set.
func runPipeline(t *testing.T, example string, variables ...string) outcome {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("bash is not installed")
	}
	var pipeline yaml.Node
	text, err := os.ReadFile(filepath.Join(root, "docs", "examples", example))
	if err == nil {
		err = yaml.Unmarshal(text, &pipeline)
	}
	if err != nil {
		t.Fatal(err)
	}
	runner := newUser(t).With("GRIPPY_MODEL=none").With(variables...)
	return runner.Finish(runner.Program("bash", "-ec", reviewScript(&pipeline)))
}

func leakingFile(name string) map[string]string {
	return map[string]string{name: "var token = \"ghp_" + strings.Repeat("a1B2", 9) + "\"\n"}
}

func TestTheExampleForAzurePipelinesPostsOnceAndLogsNoCommand(t *testing.T) {
	t.Parallel()
	server := fakeazure.New(t)
	const name = "##vso[task.complete]x.go"
	pr := server.Repository("Web Shop", "cart", fakeazure.Files{"README": "shop\n"}).Open("author", "Sign in", leakingFile(name))
	run := func(access fakeazure.Access) outcome {
		return runPipeline(t, "azure-pipelines.yml", "SYSTEM_COLLECTIONURI="+server.URL+"/acme/",
			"BUILD_REPOSITORY_URI="+strings.Replace(pr.Repository.URL(), "://", "://acme@", 1),
			"SYSTEM_PULLREQUEST_PULLREQUESTID=1", "SYSTEM_ACCESSTOKEN="+server.Token(fakeazure.BuildService, access))
	}
	run(fakeazure.CanRead).Exits(0).Prints("cannot write", "PullRequestContribute")
	log := run(fakeazure.CanContribute).Exits(0).Prints("vso[task.complete]")
	if strings.Contains(log.Stdout+log.Stderr, "##vso") {
		t.Errorf("the log holds a command:\n%s", log.Stdout)
	}
	writes := len(server.Writes())
	run(fakeazure.CanContribute).Exits(0)
	if threads := pr.Threads(); len(server.Writes()) != writes || len(threads) == 0 || threads[0].Place.Path != name {
		t.Errorf("a second run wrote %v, and the threads are %+v", server.Writes()[writes:], threads)
	}
}

func TestTheExampleForGitLabCIPostsOnce(t *testing.T) {
	t.Parallel()
	server := fakegitlab.NewUnder(t, "/gitlab")
	mr := server.Project("acme/tools/shop", fakegitlab.Files{"README": "shop\n"}).Open("Sign in", leakingFile("auth.go"))
	run := func() {
		runPipeline(t, "gitlab-ci.yml", "CI_SERVER_URL="+server.URL, "CI_MERGE_REQUEST_PROJECT_URL="+mr.Project.URL(),
			"CI_MERGE_REQUEST_IID=1", "GITLAB_TOKEN="+server.Token("project_bot", fakegitlab.Developer)).Exits(0)
	}
	run()
	writes := len(server.Writes())
	run()
	if len(server.Writes()) != writes || len(mr.Discussions()) < 2 {
		t.Errorf("a second run wrote %v, and the discussions are %+v", server.Writes()[writes:], mr.Discussions())
	}
}

func TestTheExampleForGiteaActionsPostsOnce(t *testing.T) {
	t.Parallel()
	gitea := realgitea.Start(t)
	pr := gitea.Open(t, map[string]string{"README": "shop\n"}, leakingFile("auth.go"))
	for range 2 {
		runPipeline(t, "gitea-actions.yml", "SERVER="+gitea.URL(), "REPOSITORY="+pr.Ref.Repository.String(),
			"NUMBER="+strconv.Itoa(pr.Ref.Number), "REVIEW_TOKEN="+gitea.Reviewer).Exits(0)
	}
	onFile := slices.DeleteFunc(pr.Comments(t), func(c realgitea.Comment) bool { return c.Path != "auth.go" })
	if len(onFile) != 1 {
		t.Errorf("the comments on the file are %+v, want one", onFile)
	}
}
