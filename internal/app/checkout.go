package app

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/model"
)

// ErrCheckoutBehind reports a checkout that stays at another commit than the session's.
var ErrCheckoutBehind = errors.New("does not follow")

// checkoutOf is where a target's checkout is, or would be.
func (a *App) checkoutOf(target Target) git.Detached {
	sum := sha256.Sum256([]byte(fmt.Sprint(target.Alias)))
	name := "change"
	if target.Kind == PullRequest {
		name = fmt.Sprint(filepath.Base(target.Ref.Repository.Name), "-", target.Ref.Number)
	}
	data, _ := filepath.Abs(a.DataDir)
	return git.Detached(filepath.Join(data, "checkouts", strings.ToLower(fmt.Sprintf("%s-%.4x", name, sum))))
}

// NeedsCheckout says why the target can have no checkout, or is nil.
func (s *Session) NeedsCheckout() error {
	if s.target.Kind == PullRequest || s.target.Kind == Range {
		return nil
	}
	return fmt.Errorf("a checkout is for a pull request or commits, and %s is neither; name one, as in `gh grippy checkout 482`", s.target.Label)
}

// HasCheckout reports whether the target has a checkout.
func (s *Session) HasCheckout() bool {
	return s.NeedsCheckout() == nil && s.App.checkoutOf(s.target).Exists()
}

// Checkout makes a worktree at the session's head, or brings the one that there is
// to it, and returns its path. That comes with ErrCheckoutBehind too.
func (s *Session) Checkout(ctx context.Context) (string, error) {
	if err := cmp.Or(s.App.Actor.MustBeUser(), s.NeedsCheckout()); err != nil {
		return "", err
	}
	unlock, err := s.Record.Lock(ctx, "checkout")
	if err != nil {
		return "", err
	}
	defer unlock()
	dir := s.App.checkoutOf(s.target)
	head := s.Source.Change().Head
	if !dir.Exists() {
		if err := s.addCheckout(ctx, dir, head); err != nil {
			return "", err
		}
	}
	worktree, err := dir.Open(ctx)
	if err != nil {
		return "", err
	}
	defer worktree.Close()
	clone := worktree.Outside(ctx)
	defer clone.Close()
	err = s.App.Hosts.FetchHead(ctx, clone, s.target.Ref, head)
	if err == nil {
		err = worktree.MoveDetached(ctx, head)
	}
	if errors.Is(err, git.ErrOwnWork) {
		err = fmt.Errorf("it %w; stash or undo them", err)
	}
	if err != nil {
		return string(dir), fmt.Errorf("the checkout in %s %w to %.7s: %w", dir, ErrCheckoutBehind, head, err)
	}
	return string(dir), nil
}

func (s *Session) addCheckout(ctx context.Context, dir git.Detached, head string) error {
	clone, err := s.App.Repo()
	if errors.Is(err, ErrNoRepository) {
		return fmt.Errorf("a checkout is made from a clone; go to one, or run `%s`", hosts.CloneCommand(s.target.Ref.Repository))
	} else if err != nil {
		return err
	}
	if err := s.App.Hosts.FetchHead(ctx, clone, s.target.Ref, head); err != nil {
		return err
	}
	return clone.AddDetached(ctx, dir, head)
}

// followWithCheckout brings the target's checkout, if it has one, to the session's head.
func (s *Session) followWithCheckout(ctx context.Context) error {
	if s.App.Actor.IsAgent() || !s.HasCheckout() {
		return nil
	}
	_, err := s.Checkout(ctx)
	return err
}

// RemoveCheckout deletes a target's checkout, unless it holds the user's work, and
// returns where it was. It needs no network and no record.
func (a *App) RemoveCheckout(ctx context.Context, req Request) (string, error) {
	if err := a.Actor.MustBeUser(); err != nil {
		return "", err
	}
	target, _, err := a.locate(ctx, req)
	if err != nil {
		return "", err
	}
	dir := a.checkoutOf(target)
	if !dir.Exists() {
		return "", fmt.Errorf("%s has no checkout", target.Label)
	}
	worktree, err := dir.Open(ctx)
	if err != nil {
		return "", err
	}
	defer worktree.Close()
	err = worktree.RemoveDetached(ctx)
	if errors.Is(err, git.ErrOwnWork) {
		err = fmt.Errorf("the checkout in %s %w, so it stays; put them on a branch, stash them or undo them first", dir, err)
	}
	return string(dir), err
}

// FileToEdit is the absolute path of the file on disk that has an anchor's lines.
// It is empty if there is none, as for a pull request that is not checked out.
func (s *Session) FileToEdit(ctx context.Context, at model.Anchor) (string, error) {
	if s.target.Kind != PullRequest {
		return s.WorkingFile(at.Path)
	}
	if s.reviewedSide(at) == model.Left {
		return "", nil
	}
	var dir string
	if clone, err := s.App.Repo(); err == nil && s.isCheckedOut(ctx, clone, at.Path) {
		dir = clone.Root
	} else if s.HasCheckout() && s.followWithCheckout(ctx) == nil {
		dir = string(s.App.checkoutOf(s.target))
	}
	file, _ := fileWithin(dir, at.Path)
	return file, nil
}

// isCheckedOut reports whether the clone is at the head, or has gone on from it
// and left a file alone.
func (s *Session) isCheckedOut(ctx context.Context, clone *git.Repo, name string) bool {
	head := s.Source.Change().Head
	if at, err := clone.Resolve(ctx, "HEAD"); err != nil || at == head {
		return err == nil
	}
	if goneOn, _ := clone.IsAncestor(ctx, head, "HEAD"); !goneOn {
		return false
	}
	file, err := fileWithin(clone.Root, name)
	if err != nil {
		return false
	}
	working, workingErr := os.ReadFile(file)
	reviewed, err := s.Source.Content(ctx, name, model.Right)
	return cmp.Or(workingErr, err) == nil && string(working) == string(reviewed)
}

func (s *Session) reviewedSide(at model.Anchor) model.Side {
	file, changed := s.Source.Change().File(at.Path)
	onOldLines := at.Side == model.Left && at.Line > 0
	if changed && (onOldLines || !file.Exists(model.Right)) {
		return model.Left
	}
	return model.Right
}

// CopyReviewed writes the reviewed version of an anchor's file, read-only, into a
// new folder under dir, and returns its path.
func (s *Session) CopyReviewed(ctx context.Context, at model.Anchor, dir string) (string, error) {
	content, err := s.Source.Content(ctx, at.Path, s.reviewedSide(at))
	if err != nil {
		return "", fmt.Errorf("read the reviewed version of %s: %w", at.Path, err)
	}
	dir, err = os.MkdirTemp(dir, "reviewed-")
	if err != nil {
		return "", err
	}
	file := filepath.Join(dir, filepath.Base(path.Base(at.Path)))
	return file, os.WriteFile(file, content, 0o400)
}
