package fakeazure

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// A fixture is a pull request that changes the second of three lines.
type fixture struct {
	*PullRequest
	t     *testing.T
	token string
}

func newFixture(t *testing.T, reporter testing.TB) fixture {
	s := New(reporter)
	repo := s.Repository("shop", "cart", Files{"cart.txt": "a\nb\nc\n"})
	return fixture{repo.Open("author", "Change b", Files{"cart.txt": "a\nB\nc\n"}), t, s.Token("reviewer", CanContribute)}
}

const pullRequestPath = "git/repositories/cart/pullRequests/1"

func (f fixture) ask(method, path, body string) (status int, reply string) {
	f.t.Helper()
	request, err := http.NewRequestWithContext(f.t.Context(), method, f.s.URL+"/acme/shop/_apis/"+path, strings.NewReader(body))
	if err != nil {
		f.t.Fatal(err)
	}
	request.SetBasicAuth("", f.token)
	request.Header.Set("Accept", "application/json;api-version=7.1")
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		f.t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

const goodThread = `{"status": "active", "comments": [{"content": "Why?", "commentType": "text"}], "properties": {"a": "b"},
	"threadContext": {"filePath": "/cart.txt", "rightFileStart": {"line": 2, "offset": 1}, "rightFileEnd": {"line": 2, "offset": 2}},
	"pullRequestThreadContext": {"changeTrackingId": 1, "iterationContext": {"firstComparingIteration": 1, "secondComparingIteration": 1}}}`

// complaints keeps what would fail a test.
type complaints struct {
	testing.TB
	said []string
}

func (c *complaints) Errorf(format string, args ...any) {
	c.said = append(c.said, fmt.Sprintf(format, args...))
}

func TestAThreadThatWouldShowWronglyFailsTheTest(t *testing.T) {
	reporter := &complaints{TB: t}
	f := newFixture(t, reporter)
	for want, edit := range map[string][2]string{
		"no leading slash":     {`"/cart.txt"`, `"cart.txt"`},
		"only one end":         {`, "rightFileEnd": {"line": 2, "offset": 2}`, ""},
		"whole lines":          {`"offset": 1`, `"offset": 0`},
		"changeTrackingId":     {`"changeTrackingId": 1`, `"changeTrackingId": 2`},
		"not against the base": {`"firstComparingIteration": 1`, `"firstComparingIteration": 0`},
	} {
		reporter.said = nil
		status, _ := f.ask("POST", pullRequestPath+"/threads", strings.Replace(goodThread, edit[0], edit[1], 1))
		if status != http.StatusOK || len(reporter.said) != 1 || !strings.Contains(reporter.said[0], want) {
			t.Errorf("%s: HTTP %d, and the fake said %q", want, status, reporter.said)
		}
	}
}

func TestABadTokenGetsASignInPageEvenForAWrite(t *testing.T) {
	f := newFixture(t, t)
	f.token = "expired"
	status, page := f.ask("POST", pullRequestPath+"/threads", goodThread)
	if status != http.StatusNonAuthoritativeInfo || !strings.Contains(page, "Sign In") || len(f.Threads()) > 0 {
		t.Errorf("HTTP %d: %s", status, page)
	}
}

func TestMicrosoftsPythonSDKReviewsAndCompletesAPullRequest(t *testing.T) {
	python := os.Getenv("GRIPPY_TEST_AZURE_PYTHON")
	if python == "" {
		t.Skip("set GRIPPY_TEST_AZURE_PYTHON to a Python that has azure-devops")
	}
	f := newFixture(t, t)
	f.RequestReview("reviewer", false)
	f.Repository.SetPolicies(Policies{Approvals: 1, MustResolve: true})
	cmd := exec.CommandContext(t.Context(), python, "testdata/sdk.py", f.s.URL+"/"+Organisation, f.token)
	cmd.Env = []string{"HOME=" + t.TempDir()}
	output, err := cmd.CombinedOutput()
	const want = `["a\nB\nc\n", ["approved", "approved"], ["Why?", "I see now", "A Person voted 10"], "completed"]`
	if err != nil || !strings.HasSuffix(string(output), want) {
		t.Errorf("%v:\n%s", err, output)
	}
}
