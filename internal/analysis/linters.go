package analysis

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/review/lint"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// linterTimeout is how long all the linters of one review may take.
const linterTimeout = 5 * time.Minute

// runLinters imports what the user's linters report. The error says what they
// left unread, and is no reason to stop a review.
//
// They never run for a pull request: a linter may execute the settings that it
// finds in a checkout, and those would be someone else's.
func runLinters(ctx context.Context, s *app.Session, deadline time.Time) error {
	linters := s.App.Settings.Linters
	if len(linters) == 0 || s.Target().Kind == app.PullRequest || s.Target().Kind == app.Patch {
		return nil
	}
	repo, err := s.App.Repo()
	if err != nil {
		return err
	}
	same, differing := checkedOut(ctx, s, repo.Root)
	if len(same) == 0 {
		return errors.New("the linters did not run: none of the changed files is checked out as it is under review")
	}
	if deadline.IsZero() {
		deadline = time.Now().Add(linterTimeout)
	}
	running, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()

	var problems []error
	if len(differing) > 0 {
		problems = append(problems, fmt.Errorf("no linter read %s, such as %q, that the working tree has otherwise than the change under review",
			text.Pluralize(len(differing), "file"), differing[0]))
	}
	for _, name := range slices.Sorted(maps.Keys(linters)) {
		reports, err := runLinter(running, name, linters[name], repo.Root)
		if err == nil {
			err = importLinted(ctx, s, reports, repo.Root)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("the linter %s gave no report: %w", name, err))
		} else if slices.ContainsFunc(reports, func(r lint.Report) bool { return r.Partial }) {
			problems = append(problems, fmt.Errorf("the linter %s failed or could not read all the code; run it yourself to see why", name))
		}
	}
	return errors.Join(problems...)
}

func runLinter(ctx context.Context, name string, command config.Command, root string) ([]lint.Report, error) {
	if len(command) == 0 {
		return nil, errors.New("its command is empty")
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir = root
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, errors.New("it did not finish in time")
	}
	// Linters exit with 1 when they find something, and higher when they fail.
	failed := err != nil && (len(bytes.TrimSpace(out)) == 0 || cmd.ProcessState.ExitCode() != 1)
	reports, parseErr := lint.Parse(bytes.NewReader(out), name)
	if err != nil && (parseErr != nil || len(bytes.TrimSpace(out)) == 0) {
		complaint, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
		return nil, errors.Join(fmt.Errorf("%w %s", err, safetext.MaskTokens(complaint)), parseErr)
	}
	for i := range reports {
		reports[i].Partial = reports[i].Partial || failed
	}
	return reports, parseErr
}

// importLinted keeps only what is said of files that the linter saw as they are
// under review.
func importLinted(ctx context.Context, s *app.Session, reports []lint.Report, root string) error {
	placed, err := placeReports(ctx, s, reports, "", ImportOptions{AllowEmpty: true}) // runLinter saw how each ended
	if err != nil {
		return err
	}
	same, _ := checkedOut(ctx, s, root)
	for _, p := range placed {
		read := p.Read
		p.Read = func(path string) bool { return same[path] && read(path) }
		p.Found = slices.DeleteFunc(p.Found, func(f model.Finding) bool { return !same[f.Anchor.Path] })
		if _, err := mergeReport(ctx, s, p.Report); err != nil {
			return err
		}
	}
	return nil
}

// checkedOut parts the changed text files that are on disk as the session has
// them from those that are not.
func checkedOut(ctx context.Context, s *app.Session, root string) (same map[string]bool, differing []string) {
	plain := func(content []byte) []byte {
		return bytes.ReplaceAll(diff.AsText(content), []byte("\r\n"), []byte("\n"))
	}
	same = map[string]bool{}
	for _, file := range s.Source.Change().Files {
		path := filepath.Join(root, filepath.FromSlash(file.Path))
		info, err := os.Lstat(path)
		special := err == nil && !info.Mode().IsRegular()
		if special || !file.Readable() {
			continue
		}
		reviewed, err := s.Source.Content(ctx, file.Path, model.Right)
		if onDisk, diskErr := os.ReadFile(path); err == nil && diskErr == nil && bytes.Equal(plain(onDisk), plain(reviewed)) {
			same[file.Path] = true
		} else {
			differing = append(differing, file.Path)
		}
	}
	return same, differing
}
