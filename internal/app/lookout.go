package app

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// A Lookout notices when a session's target no longer is what the session
// shows. It is for one goroutine at a time.
type Lookout struct {
	s *Session
	// began is no later than the reading of the session's files.
	began time.Time
	// glimpse digests a local target as it was when last found unchanged.
	glimpse string
}

// Lookout begins to watch the target. Call it before Load.
func (s *Session) Lookout() *Lookout { return &Lookout{s: s, began: time.Now()} }

// Newer returns a session on the target's new head, which the caller must
// close, or nil if the target has not moved. For a pull request that has not, it
// still stores the news: its threads, checks and description.
func (l *Lookout) Newer(ctx context.Context) (*Session, error) {
	var glimpse string
	switch l.s.target.Kind {
	case Patch, Push:
		return nil, nil
	case Worktree, Index, Range:
		var untouched bool
		var err error
		if glimpse, untouched, err = l.glance(ctx); err != nil {
			return nil, err
		}
		if glimpse == l.glimpse || l.glimpse == "" && untouched {
			l.glimpse = glimpse
			return nil, nil
		}
	}
	fresh, err := l.s.Reopen(ctx)
	if err != nil {
		return nil, err
	}
	if err := fresh.Offline(); err != nil {
		fresh.Close()
		return nil, err
	}
	same, err := l.s.sameChange(ctx, fresh)
	if err == nil && !same {
		return fresh, nil
	}
	defer fresh.Close()
	if err == nil && l.s.target.Kind == PullRequest {
		if _, err = fresh.Sync(ctx); err == nil {
			err = fresh.KeepForOffline(ctx)
		}
	}
	if err == nil {
		l.glimpse = glimpse
	}
	return nil, err
}

func (s *Session) sameChange(ctx context.Context, other *Session) (bool, error) {
	ours, err := s.Key(ctx)
	if err != nil {
		return false, err
	}
	theirs, err := other.Key(ctx)
	return ours == theirs, err
}

// glance digests a local target without reading its hunks, and reports whether
// nothing suggests a change since the watch began. Times only ever decide that
// the content need not be compared again.
func (l *Lookout) glance(ctx context.Context) (glimpse string, untouched bool, err error) {
	comparison, err := l.s.compare(ctx)
	if err != nil {
		return "", false, err
	}
	defer comparison.Close()
	repo, err := l.s.app.repo()
	if err != nil {
		return "", false, err
	}
	now, shown := comparison.Change(), l.s.Change()
	untouched = now.Base == shown.Base && now.Head == shown.Head && len(now.Files) == len(shown.Files)
	sum := sha256.New()
	fmt.Fprintln(sum, now.Key())
	for i, f := range now.Files {
		untouched = untouched && f.Path == shown.Files[i].Path && (f.NewBlob == "" || f.NewBlob == shown.Files[i].NewBlob)
		if l.s.target.Kind != Worktree {
			continue
		}
		if info, err := os.Lstat(filepath.Join(repo.Root, filepath.FromSlash(f.Path))); err == nil {
			fmt.Fprintln(sum, i, info.Size(), info.ModTime().UnixNano())
			// A file system's clock may run a tick behind.
			untouched = untouched && info.ModTime().Before(l.began.Add(-20*time.Millisecond))
		}
	}
	return string(sum.Sum(nil)), untouched, nil
}
