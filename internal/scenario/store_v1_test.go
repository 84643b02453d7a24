package scenario

import (
	"database/sql"
	"errors"
	"os"
	"testing"
)

// withStore is a reviewer in a clone, offline, whose store is a fixture.
func withStore(t *testing.T, fixture string) reviewer {
	r := newReviewer(t)
	r.user = r.In(r.pr.Repo.Clone("--branch", r.pr.Branch)).With("GRIPPY_MODEL=none")
	r.gh.Offline()
	dump, err := os.ReadFile("testdata/" + fixture)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, r.StorePath(), "")
	db, err := sql.Open("sqlite", r.StorePath())
	if err == nil {
		_, err = db.Exec(string(dump))
		err = errors.Join(err, db.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAStoreOfTheFirstReleaseIsReadWhole(t *testing.T) {
	t.Parallel()
	readsWhole(t, withStore(t, "store-v1.sql"))
}

func TestAStoreOfTheSecondFormatIsReadWhole(t *testing.T) {
	t.Parallel()
	readsWhole(t, withStore(t, "store-v2.sql"))
}

func TestAStoreWithAnAgentsWordsAndGeneralCommentsIsReadWhole(t *testing.T) {
	t.Parallel()
	r := withStore(t, "store-v2-talk.sql")
	pr := r.pr.String()
	list := r.List(pr)
	if f := list.One(t, "Nothing tests this."); f.Source != "agent" || f.Origin != "claude" || f.Placement != "change" {
		t.Errorf("the agent's finding reads as %+v", f)
	}
	r.Run("show", list.One(t, "resp may be nil").ID).Prints("claude replied", "Should it retry?", "claude says that it is fixed", "Guarded.")
	r.submit("--dry-run").Exits(0).Prints("Thanks for this.", "🎉 on other's comment", "Ask for a review again: `other`")
}

func readsWhole(t *testing.T, r reviewer) {
	pr := r.pr.String()

	list := r.List(pr)
	for text, isRight := range map[string]func(finding) bool{
		"Is the name clear?": func(f finding) bool { return f.Source == "thread" && f.Origin == "author" && f.Line == 2 },
		"send has no timeout": func(f finding) bool {
			return f.Source == "model" && f.Posted && f.ThreadURL != "" && f.Status == "unverified" && len(f.Replies) == 1
		},
		"Close is deferred": func(f finding) bool {
			return f.Severity == "high" && f.Status == "addressed" && f.SinceRound == 1 && len(f.EarlierVersions) == 1
		},
		"the error is swallowed": func(f finding) bool { return f.Decision == "rejected" && f.Reason == "check panics" && !f.Posted },
		"Say how often.":         func(f finding) bool { return f.Decision == "accepted" && f.Suggestion != nil && f.SinceRound == 2 },
		"Cover this":             func(f finding) bool { return f.Path == "NOTES" && f.Verb != "" },
	} {
		if f := list.One(t, text); !isRight(f) {
			t.Errorf("%q reads as %+v", text, f)
		}
	}
	if note := r.List().One(t, "A note to myself."); !note.Private || note.Line != 6 {
		t.Errorf("the working tree's note reads as %+v", note)
	}

	r.submit("--dry-run").Exits(0).Says("one review with 2 comments and 1 reply").
		Prints("Nearly there.", "Clear enough.", "// retry sends one more time.", "RESOLVED", "# Resolve", "round 2")
	r.Run("diff", pr, "--since-review").Prints("+// retry sends once more.")
	r.Run("tour", pr).Prints("retry.go:4", "The error is checked first.")
	r.Run("brief", pr).Prints("Group 1: Sending", "Group 2: Tests")
	r.Open(pr).Sees("round 2", "1/2 viewed", "S submit").Press("p").Sees("Half a thought").Press("ctrl+c").Exit()
	r.Run("doctor").Prints("grippy.db (", " kB)")
	r.storeIsSound()
}
