package fakegitlab

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestGlabReadsAndWritesHere(t *testing.T) {
	f := newFixture(t)
	env := append(f.s.GlabEnv(f.token), "HOME="+t.TempDir(), "PATH="+os.Getenv("PATH"))
	thread := f.StartThread("other", Place{Path: "cart.txt", StartLine: 3, Line: 4}, "Why two lines?")
	f.Reply("author", thread, "One was too long.")
	glab := func(want string, args ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "glab", append(args, "--repo", f.Project.URL())...)
		cmd.Dir = t.TempDir()
		cmd.Env = env
		output, err := cmd.CombinedOutput()
		if err != nil || !strings.Contains(string(output), want) {
			t.Errorf("glab %s: %v, and no %q in:\n%s", strings.Join(args, " "), err, want, output)
		}
	}

	glab("Split a line", "mr", "list")
	glab("One was too long.", "mr", "view", "1", "--comments")
	glab("+c2", "mr", "diff", "1")
	glab("#note_", "mr", "note", "1", "--message", "From glab")
	glab("Approved", "mr", "approve", "1", "--sha", f.Head())
	glab("Merged", "mr", "merge", "1", "--yes", "--sha", f.Head())

	f.shows("Why two lines?", "One was too long.", "From glab")
	if f.State() != "merged" || len(f.Approvers()) != 1 {
		t.Errorf("it is %s, and approved by %v", f.State(), f.Approvers())
	}
}
