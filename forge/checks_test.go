package forge

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestAFailedCheckComesWithItsAnnotationsAndTheEndOfItsLog(t *testing.T) {
	github, pr := smallPullRequest(t)
	const stamp = "2026-01-02T03:04:05.1234567Z "
	notes := slices.Repeat([]model.Annotation{{Path: "a.txt", Line: 2, Level: "FAILURE", Message: "too loud"}}, 101)
	for i := range 100 {
		pr.SetCheck(fakegithub.Check{Name: fmt.Sprint("shard ", i), State: "SUCCESS"})
	}
	pr.SetCheck(fakegithub.Check{Name: "test", State: "FAILURE", Annotations: notes, Log: numbered(500) +
		stamp + strings.Repeat("x", 100_000) + "\r\n" + stamp + "\x1b[31mFAIL\x1b[0m\r\n" + stamp + "##[error]exit code 1\r\n" + numbered(100)})
	pr.SetCheck(fakegithub.Check{Name: "expired", State: "TIMED_OUT"})
	pr.SetCheck(fakegithub.Check{Name: "deploy", State: "PENDING", Status: true})

	client, read := signedIn(t, github), mustRead(t, github, pr)
	checks, err := client.Checks(t.Context(), read)
	if err != nil || len(checks) != 103 {
		t.Fatalf("%d checks, %v", len(checks), err)
	}
	test := checks[100]
	if !slices.Equal(test.Annotations, notes) || !strings.HasSuffix(test.Log, "xx\nFAIL\nError: exit code 1") ||
		strings.Count(test.Log, "\n") != 39 || len(test.Log) > 3000 {
		t.Errorf("%d annotations and the log %q", len(test.Annotations), test.Log)
	}
	if checks[101].State != model.CheckFailed || checks[102].State != model.CheckPending || checks[102].Name != "deploy" {
		t.Errorf("checks = %+v", checks[101:])
	}

	read.Checks = checks
	pr.SetCheck(fakegithub.Check{Name: "expired", State: "SUCCESS"})
	before := len(github.Requests())
	again, err := client.Checks(t.Context(), read)
	if requests := len(github.Requests()) - before; err != nil || again[100].Log != test.Log || requests != 2 {
		t.Errorf("reading again took %d requests, want the two pages; %v", requests, err)
	}
}
