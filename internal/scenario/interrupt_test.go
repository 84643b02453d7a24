package scenario

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
)

// interrupt starts a command, and signals it once it is busy.
func (u user) interrupt(cmd *exec.Cmd, signal os.Signal, busy <-chan struct{}) outcome {
	u.t.Helper()
	if runtime.GOOS == "windows" {
		u.t.Skip("a signal cannot be sent there")
	}
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		u.t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
	select {
	case <-busy:
		_ = cmd.Process.Signal(signal) // the exit code tells if it had ended
		<-ended
	case <-ended:
	}
	return outcome{u.t, cmd.Args[1:], stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// latch returns a channel, and a function that closes it however often it is called.
func latch() (<-chan struct{}, func()) {
	reached := make(chan struct{})
	return reached, sync.OnceFunc(func() { close(reached) })
}

func TestASignalCancelsAReviewWithoutAVerdict(t *testing.T) {
	t.Parallel()
	m := fakemodel.Start(t)
	u := newUser(t).In(meanRepo(t).Dir).With(m.Env()...)
	for _, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		asked, note := latch()
		m.Answer(func(fakemodel.Request) fakemodel.Reply {
			note()
			return fakemodel.Hang()
		})
		if got := u.interrupt(u.Command("review", "--json"), signal, asked).Exits(2).Says("gh grippy: cancelled\n"); got.Stdout != "" {
			t.Errorf("after %s it printed %s", signal, got.Stdout)
		}
	}
}

func TestASignalCancelsACommandThatWaitsForInput(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(meanRepo(t).Dir)
	for _, command := range []string{"diff --patch -", "import --file -", "tour --file -", "hook run"} {
		cmd := u.Command(strings.Fields(command)...)
		input, err := cmd.StdinPipe()
		if err != nil {
			t.Fatal(err)
		}
		reading, note := latch()
		go func() {
			// More than a pipe holds, so the command has begun to read it.
			_, _ = input.Write([]byte(strings.Repeat("\n", 512<<10)))
			note()
		}()
		u.interrupt(cmd, syscall.SIGINT, reading).Exits(2).Says("gh grippy: cancelled\n")
	}
}

func TestAnInterruptedSubmitSaysHowToFinishIt(t *testing.T) {
	t.Parallel()
	r, _ := newReviewer(t).withComment()
	writing, note := latch()
	r.gh.Intercept(func(request fakegithub.Request) (fault fakegithub.Fault) {
		if request.Name == "Write" {
			note()
			fault.Failure = fakegithub.Hang
		}
		return fault
	})
	r.interrupt(r.Command("submit", r.pr.String(), "--yes"), syscall.SIGINT, writing).
		Exits(2).Says("cancelled", "may have been sent", "submit again")

	r.gh.Intercept(nil)
	r.sendsEachOnce()
}
