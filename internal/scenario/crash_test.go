package scenario

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
	"github.com/gh-grippy/gh-grippy/internal/testkit/trials"
)

// A victim is a reviewer with a pending review, whose program is about to be killed.
type victim struct {
	reviewer
	*rand.Rand
	// pace is how long a command took that synced the pull request.
	pace time.Duration
}

const victimsFindings = 4

func TestAKillAtAnyMomentLosesNothingAndDoublesNothing(t *testing.T) {
	moments := []struct {
		name string
		kill func(victim)
	}{{"triage", victim.inTriage}, {"typing", victim.inTyping}, {"sync", victim.inSync}, {"submit", victim.inSubmit}}
	for seed := range trials.Count(t, len(moments)) {
		moment := moments[seed%len(moments)]
		t.Run(fmt.Sprint("seed ", seed, " in ", moment.name), func(t *testing.T) {
			t.Parallel()
			v := victim{reviewer: newReviewer(t), Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
			v.user = v.With("GRIPPY_MODEL=none")
			for line := 1; line <= victimsFindings; line++ {
				began := time.Now()
				v.Add("retry.go", line, fmt.Sprintf("Remark %d.", line), v.pr.String(), "--severity", "low")
				v.pace = max(v.pace, time.Since(began))
			}
			moment.kill(v)
			v.storeIsSound()
			v.sendsEachOnce()
		})
	}
}

// killShowing returns how many findings were pending on the last screen drawn.
func killShowing(term *terminal.Terminal, texts ...string) int {
	term.Until("the work is far enough", func(screen string) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(screen, text) })
	}).Kill()
	count, _ := strconv.Atoi(regexp.MustCompile(`pending (\d+)`).FindStringSubmatch(term.Screen())[1])
	return count
}

func pendingCounts(from, to int) (texts []string) {
	for n := from; n <= to; n++ {
		texts = append(texts, fmt.Sprintf("pending %d\n", n))
	}
	return texts
}

func (v victim) inTriage() {
	term := v.Open(v.pr.String()).Sees("viewed   pending 4").Type(strings.Repeat("}x", victimsFindings-1))
	shown := killShowing(term, pendingCounts(1, 1+v.IntN(victimsFindings-1))...)
	list := v.List(v.pr.String())
	accepted := slices.DeleteFunc(slices.Clone(list), func(f finding) bool { return f.Decision != "accepted" })
	if len(list) != victimsFindings || len(accepted) > shown {
		v.t.Errorf("the screen showed %d pending, and the store has %+v", shown, list)
	}
}

func (v victim) inTyping() {
	const comments = 4
	term := v.Open(v.pr.String()).Sees("viewed   pending 4")
	for n := range comments {
		term.Press("C").Type(fmt.Sprintf("Typed %d.", n)).Press("ctrl+s")
	}
	at := v.IntN(comments)
	shown := killShowing(term, append(pendingCounts(victimsFindings+at+1, victimsFindings+comments), fmt.Sprint("Typed ", at))...)
	list := v.List(v.pr.String())
	for n := range shown - victimsFindings {
		list.One(v.t, fmt.Sprintf("Typed %d.", n))
	}
}

// killDuring kills a command within some time of its nth request.
func (v victim) killDuring(nth int, within time.Duration, args ...string) {
	cmd, started := v.Command(args...), make(chan struct{})
	at, delay := len(v.gh.Requests())+nth, time.Duration(v.Int64N(int64(within)))
	v.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if r.Index == at {
			<-started
			time.AfterFunc(delay, func() { _ = cmd.Process.Kill() }) // it may have ended
		}
		return fakegithub.Fault{}
	})
	defer v.gh.Intercept(nil)
	if err := cmd.Start(); err != nil {
		v.t.Fatal(err)
	}
	close(started)
	v.t.Log("it ended with", cmd.Wait())
}

func (v victim) inSync() {
	v.pr.ForcePush("Insert", fakegithub.Files{"retry.go": "a()\nb()\n" + retryCode})
	v.killDuring(v.IntN(4), v.pace/4, "sync", v.pr.String())
	v.Run("sync", v.pr.String())
	list := v.List(v.pr.String())
	for line := 1; line <= victimsFindings; line++ {
		f := list.One(v.t, fmt.Sprintf("Remark %d.", line))
		open := f.Status == "new" || f.Status == "unverified"
		if f.Line != line+2 || !open {
			v.t.Errorf("it became %+v", f)
		}
	}
}

func (v victim) inSubmit() { v.killDuring(v.IntN(7), v.pace/16, "submit", v.pr.String(), "--yes") }

func (u user) storeIsSound() {
	u.t.Helper()
	db, err := store.Open(u.t.Context(), filepath.Dir(u.StorePath()))
	if err == nil {
		defer db.Close()
		err = db.Check(u.t.Context())
	}
	if err != nil {
		u.t.Fatal(err)
	}
}

// sendsEachOnce submits, and requires one review with just the accepted findings.
func (r reviewer) sendsEachOnce() {
	r.t.Helper()
	r.submit("--yes").Exits(0)
	var posted strings.Builder
	for _, thread := range r.pr.Threads() {
		posted.WriteString(thread.Comments[0].Body)
	}
	for _, f := range r.List(r.pr.String()) {
		if times := strings.Count(posted.String(), f.Body); times > 1 || f.Posted != (times == 1) || f.Posted != (f.Decision == "accepted") {
			r.t.Errorf("it is on GitHub %d times: %+v", times, f)
		}
	}
	if reviews := r.pr.Reviews(); len(reviews) != 1 || reviews[0].State != "COMMENTED" || len(r.pr.Comments()) != 1 {
		r.t.Errorf("want one review and one summary, got %+v and %+v", reviews, r.pr.Comments())
	}
}

func TestEightProcessesShareOneStoreFromItsFirstDay(t *testing.T) {
	t.Parallel()
	const processes = 8
	r := newReviewer(t)
	together := func(args func(n int) []string) {
		var running sync.WaitGroup
		for n := range processes {
			running.Go(func() {
				if out, err := r.Command(args(n)...).CombinedOutput(); err != nil {
					t.Errorf("%q: %v\n%s", args(n), err, out)
				}
			})
		}
		running.Wait()
	}
	together(func(n int) []string {
		return []string{"add", r.pr.String(), "--path", "retry.go", "--line", "2", "--severity", "low", "--body", fmt.Sprintf("Remark %d.", n)}
	})
	shared := r.List(r.pr.String()).One(t, "Remark 0.").ID
	together(func(n int) []string { return []string{"edit", shared, "--body", fmt.Sprintf("Wording %d.", n)} })
	together(func(int) []string { return []string{"submit", r.pr.String(), "--yes"} })

	if list := r.List(r.pr.String()); len(list) != processes || len(list.One(t, shared).EarlierVersions) != processes {
		t.Errorf("want %d findings, and as many earlier wordings of one, in %+v", processes, list)
	}
	r.storeIsSound()
	r.sendsEachOnce()
}

func TestAFullDiskKeepsTheTextOnScreenUntilThereIsRoom(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("prlimit"); err != nil {
		t.Skip("needs prlimit, to limit the size of a running program's files")
	}
	r, _ := newReviewer(t).withComment()
	cmd := r.With("GRIPPY_MODEL=none").Command(r.pr.String())
	term := terminal.Start(t, cmd, 200, 40).Sees("checks only", "pending 1")
	room := func(bytes string) {
		r.Finish(r.Program("prlimit", "--pid", strconv.Itoa(cmd.Process.Pid), "--fsize="+bytes+":")).Exits(0)
	}
	room("0")
	term.Press("C").Type("Hard-won words.").Press("ctrl+s").Sees("cannot write to the store", "Hard-won words.", "pending 1")
	room("unlimited")
	term.Press("ctrl+s").Sees("pending 2")
	room("0")
	term.Press("C").Type("Last words.").Sees("Last words.").Press("ctrl+c").Exit()
	if !term.Restored() || !strings.Contains(term.Screen(), "Last words.") {
		t.Errorf("the text that could not be saved is not left on the terminal:\n%s", term.Screen())
	}
	r.storeIsSound()
	r.sendsEachOnce()
}

func TestADamagedStoreIsRescuedAsItsMessageSays(t *testing.T) {
	t.Parallel()
	r, _ := newReviewer(t).withComment()
	// Random, so that it fills the store's last pages although it is compressed.
	random := rand.New(rand.NewPCG(1, 0))
	var long strings.Builder
	for range 3000 {
		fmt.Fprintf(&long, "more(%d)\n", random.Uint64())
	}
	r.pr.Push("More", fakegithub.Files{"long.go": long.String()})
	r.Run("sync", r.pr.String())
	info, err := os.Stat(r.StorePath())
	if err == nil {
		err = os.Truncate(r.StorePath(), info.Size()-8192)
	}
	if err != nil {
		t.Fatal(err)
	}
	r.submit("--yes").Exits(1).Says("is damaged", "gh grippy doctor --rescue")
	r.wroteNothing()

	r.Run("doctor", "--rescue").Says("Rescued 1 finding", "gh grippy sync")
	r.Run("sync", r.pr.String())
	r.sendsEachOnce()
}
