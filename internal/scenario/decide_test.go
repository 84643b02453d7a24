package scenario

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestACommentIsAddedEditedRejectedAndAccepted(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(shopBranch(t).Path("pay"))
	added := u.Add("retry.go", 5, "resp may be nil", "--start-line", "4", "--severity", "HIGH", "--suggest", "")
	if added.Path != "pay/retry.go" || added.StartLine != 4 || added.Placement != "inline" || added.Severity != "high" ||
		added.Source != "human" || added.Decision != "accepted" || added.Status != "new" || added.Suggestion == nil {
		t.Errorf("added %+v", added)
	}

	u.Run("edit", strings.ToUpper(added.ID), "--body", "Check err first", "--no-suggestion")
	u.Run("reject", added.ID, "--reason", "send never fails")
	f := u.List().One(t, "Check err first")
	if f.Decision != "rejected" || f.Reason != "send never fails" || f.Suggestion != nil || f.EarlierVersions[0].Body != "resp may be nil" {
		t.Errorf("after an edit and a rejection: %+v", f)
	}

	u.Try("accept", added.ID, "nosuch").Exits(1).Says(`"nosuch"`, "gh grippy list")
	u.Run("list").Prints("rejected")
	u.Run("accept", added.ID).Prints("accepted", "pay/retry.go:4-5")
}

func TestACommentOnNoSuchPlaceIsRefusedWithTheReason(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(shopBranch(t).Dir)
	for reason, flags := range map[string]string{
		"not among the changed files": "--path nowhere.go --line 1 --body x",
		"ends at line 8":              "--path pay/retry.go --line 9 --body x",
		"ends at line 5":              "--path pay/retry.go --line 6 --side left --body x",
		"count from 1":                "--path pay/retry.go --line 0 --body x",
		"after its last line":         "--path pay/retry.go --start-line 5 --line 4 --body x",
		"neither LEFT nor RIGHT":      "--path pay/retry.go --line 4 --side up --body x",
		"is empty":                    "--path pay/retry.go --line 4",
		"choose its lines":            "--path pay/retry.go --suggest x",
		"not a severity":              "--path pay/retry.go --body x --severity dire",
		"not a verb":                  "--path pay/retry.go --body x --verb polish",
	} {
		u.Try(append([]string{"add"}, strings.Fields(flags)...)...).Exits(1).Says(reason)
	}
	if left := u.List(); len(left) != 0 {
		t.Errorf("refused comments were stored: %+v", left)
	}
}

func TestControlCharactersReachNoTerminalThroughACommand(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(shopBranch(t).Dir)
	const hostile = "a\x1b[2J\a\u009b\u202e\x7fz"
	if f := u.Add("pay/retry.go", 5, hostile); f.Body != hostile {
		t.Errorf("JSON gives back %q", f.Body)
	}
	for _, args := range [][]string{{"list"}, {"list", "--json"}, {"export"}, {"brief"}, {"accept", hostile}, {"diff", hostile}} {
		if result := u.Try(args...); strings.ContainsAny(result.Stdout+result.Stderr, "\x1b\a\u009b\u202e\x7f") {
			t.Errorf("%q printed %q", args, result.Stdout+result.Stderr)
		}
	}
}

func TestAReviewIsExportedAndThenForgottenOnlyWithConsent(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(shopBranch(t).Dir)
	u.Add("pay/retry.go", 5, "resp may be **nil**", "--suggest", "```")
	u.Run("export").Prints("# Review of `feature`", "`pay/retry.go:5`", "resp may be **nil**", "````suggestion\n```\n````")
	decode[struct{ Findings findings }](u.Run("export", "--format", "json")).Findings.One(t, "resp may be")

	u.Try("forget").Exits(1).Says("1 pending comment", "--yes")
	declined := u.Open("forget").Sees("[y/N]").Type("n").Press("enter")
	if code := declined.Exit(); code != 2 {
		t.Errorf("declining exits %d", code)
	}
	u.List().One(t, "resp may be")

	u.Run("forget", "--yes")
	u.Try("export").Exits(1).Says("nothing is stored")
	files, _ := filepath.Glob(u.StorePath() + "*")
	for _, file := range files {
		if content, err := os.ReadFile(file); err != nil || strings.Contains(string(content), "resp.Body.Close") {
			t.Errorf("%s still holds the code (%v)", file, err)
		}
	}
}

func TestANarrowTerminalListsWholeTitles(t *testing.T) {
	r := newReviewer(t)
	const title = "The response is closed before the error is checked"
	r.Run("add", r.pr.String(), "--path", "retry.go", "--line", "2", "--body", title)
	r.With("GH_FORCE_TTY=80").Run("list", r.pr.String()).Prints(title+"\n", "retry.go:2, accepted, new")
	r.Run("list", r.pr.String()).Prints("\taccepted\tnew\tretry.go:2\t" + title)
}
