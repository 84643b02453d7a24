package app

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// A Monitor notices when a session's target no longer is what the session
// shows. It is for one goroutine at a time.
type Monitor struct {
	session *Session
	// began is no later than the reading of the session's files.
	began time.Time
	// fingerprint digests a local target as it was when last found unchanged.
	fingerprint string
}

// Monitor begins to watch the target. Call it before Load.
func (s *Session) Monitor() *Monitor { return &Monitor{session: s, began: time.Now()} }

// Newer returns a session on the target's new head, which the caller must
// close, or nil if the target has not moved. For a pull request that has not, it
// still stores the news: its threads, checks and description.
func (m *Monitor) Newer(ctx context.Context) (*Session, error) {
	var fingerprint string
	switch m.session.target.Kind {
	case Patch, Push:
		return nil, nil
	case Worktree, Index, Range:
		var untouched bool
		var err error
		fingerprint, untouched, err = m.takeFingerprint(ctx)
		if err != nil {
			return nil, err
		}
		if fingerprint == m.fingerprint || (m.fingerprint == "" && untouched) {
			m.fingerprint = fingerprint
			return nil, nil
		}
	}
	fresh, err := m.session.Reopen(ctx)
	if err != nil {
		return nil, err
	}
	if err := fresh.Offline(); err != nil {
		fresh.Close()
		return nil, err
	}
	same, err := m.session.sameChange(ctx, fresh)
	if err == nil && !same {
		return fresh, nil
	}
	defer fresh.Close()
	if err == nil && m.session.target.Kind == PullRequest {
		err = fresh.syncAndKeep(ctx)
	}
	if err == nil {
		m.fingerprint = fingerprint
	}
	return nil, err
}

func (s *Session) sameChange(ctx context.Context, other *Session) (bool, error) {
	ours, err := s.Source.Key(ctx)
	if err != nil {
		return false, err
	}
	theirs, err := other.Source.Key(ctx)
	return ours == theirs, err
}

// takeFingerprint digests a local target without reading its hunks, and reports whether
// nothing suggests a change since the watch began. Times only ever decide that
// the content need not be compared again.
func (m *Monitor) takeFingerprint(ctx context.Context) (fingerprint string, untouched bool, err error) {
	comparison, err := m.session.compare(ctx)
	if err != nil {
		return "", false, err
	}
	defer comparison.Close()
	repo, err := m.session.App.Repo()
	if err != nil {
		return "", false, err
	}
	now := comparison.Change()
	shown := m.session.Source.Change()
	untouched = now.Base == shown.Base && now.Head == shown.Head && len(now.Files) == len(shown.Files)
	sum := sha256.New()
	fmt.Fprintln(sum, now.Key())
	for i, f := range now.Files {
		sameContent := f.NewBlob == "" || (untouched && f.NewBlob == shown.Files[i].NewBlob)
		untouched = untouched && f.Path == shown.Files[i].Path && sameContent
		if m.session.target.Kind != Worktree {
			continue
		}
		if info, err := os.Lstat(filepath.Join(repo.Root, filepath.FromSlash(f.Path))); err == nil {
			fmt.Fprintln(sum, i, info.Size(), info.ModTime().UnixNano())
			// A file system's clock may run a tick behind.
			untouched = untouched && info.ModTime().Before(m.began.Add(-20*time.Millisecond))
		}
	}
	return string(sum.Sum(nil)), untouched, nil
}
