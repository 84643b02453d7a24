package scenario

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

// A rebuilt is what sync says of a record.
type rebuilt struct {
	Round, Score int
	Findings     findings
	Plan         []struct{ Kind string }
	Rounds       []struct {
		Round, Score int
		Head         string
	}
}

// onAnotherMachine syncs with an empty store.
func (p proposal) onAnotherMachine(t *testing.T, login string) (user, rebuilt) {
	t.Helper()
	u := newUser(t).With(p.github.Env(login)...)
	return u, decode[rebuilt](u.Run("sync", p.String(), "--json"))
}

// afterTwoRounds has one finding fixed and resolved, one that persists, and one
// that was outside the diff.
func afterTwoRounds(t *testing.T) proposal {
	p := newProposal(t)
	u := p.reviewer
	fixed := u.Add("pay.txt", 20, "never gives up", p.String(), "--severity", "high")
	u.Add("pay.txt", 22, "charges twice", p.String(), "--severity", "medium", "--suggest", "step 22, once")
	u.Add("pay.txt", 2, "far from any hunk", p.String(), "--severity", "low")
	u.Run("submit", p.String(), "--yes")
	p.Push("Give up", fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry three times", 12: "one step\nand another"})})
	u.Run("sync", p.String())
	u.Run("mark", fixed.ID, "addressed")
	u.Run("submit", p.String(), "--yes")
	return p
}

func TestAnEmptyStoreRebuildsTheRecordFromOurMarkers(t *testing.T) {
	p := afterTwoRounds(t)
	here := decode[rebuilt](p.reviewer.Run("sync", p.String(), "--json"))
	elsewhere, there := p.onAnotherMachine(t, "reviewer")
	if len(here.Findings) != 3 || len(here.Rounds) != 2 || here.Findings.One(t, "never gives up").Status != "addressed" {
		t.Fatalf("on the first machine: %+v", here)
	}
	if difference := cmp.Diff(here, there, cmpopts.IgnoreFields(finding{}, "ID", "Evidence")); difference != "" {
		t.Errorf("the other machine differs:\n%s", difference)
	}
	writes := len(p.github.Writes())
	elsewhere.Run("submit", p.String(), "--yes")
	if again := p.github.Writes()[writes:]; len(again) > 0 {
		t.Errorf("the other machine wrote %+v", again)
	}

	_, theirs := p.onAnotherMachine(t, "other")
	if f := theirs.Findings.One(t, "charges twice"); theirs.Round != 1 || theirs.Score != 100 || len(theirs.Findings) != 2 || f.Source != "thread" {
		t.Errorf("someone else believed our markers: %+v", theirs)
	}
}

func TestAFixThatWasTakenBackIsNotRebuiltAsFixed(t *testing.T) {
	p := afterTwoRounds(t)
	original := fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry forever"})}
	for _, push := range []func(string, fakegithub.Files) string{p.Push, p.ForcePush} {
		push("Take it back", original)
		_, got := p.onAnotherMachine(t, "reviewer")
		if f := got.Findings.One(t, "never gives up"); got.Round != 3 || f.Status == "addressed" || f.Line != 20 {
			t.Errorf("round %d, finding %+v", got.Round, f)
		}
		if f := got.Findings.One(t, "charges twice"); f.Line != 22 {
			t.Errorf("finding %+v", f)
		}
	}
}

func TestOurCommentEditedOrDeletedOnGitHubStaysOneCard(t *testing.T) {
	p := newProposal(t)
	u := p.reviewer
	edited, deleted := u.Add("pay.txt", 20, "never gives up", p.String()), u.Add("pay.txt", 21, "second thoughts", p.String())
	u.Run("submit", p.String(), "--yes")
	threads := p.Threads()
	p.Edit("reviewer", threads[0].Comments[0].ID, "Sorry, it "+threads[0].Comments[0].Body)
	p.Delete(threads[1].Comments[0].ID)

	u.Run("sync", p.String())
	u.Run("submit", p.String(), "--yes")
	got := u.List(p.String())
	if len(got) != 2 || got.One(t, edited.ID).Body != "Sorry, it never gives up" || !got.One(t, deleted.ID).Posted || len(p.Threads()) != 1 {
		t.Errorf("findings %+v, threads %+v", got, p.Threads())
	}

	p.Edit("reviewer", threads[0].Comments[0].ID, "All new words, and no marker")
	u.Run("sync", p.String())
	if got := u.List(p.String()); len(got) != 2 || got.One(t, "All new words").ID != edited.ID {
		t.Errorf("after its marker was removed: %+v", got)
	}
}
