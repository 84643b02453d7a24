package app

import (
	"context"
	"os"

	"github.com/gh-grippy/gh-grippy/internal/git/hook"
)

// A HookResult says how the pre-push hook stands.
type HookResult = hook.Result

// InstallHook makes git run this program before every push.
func (a *App) InstallHook(ctx context.Context) (HookResult, error) {
	root, dir, err := a.hooksDir(ctx)
	if err != nil {
		return HookResult{}, err
	}
	program, _ := os.Executable() // without it the hook looks on the PATH
	return hook.Install(root, dir, program)
}

// UninstallHook undoes InstallHook.
func (a *App) UninstallHook(ctx context.Context) (HookResult, error) {
	root, dir, err := a.hooksDir(ctx)
	if err != nil {
		return HookResult{}, err
	}
	return hook.Uninstall(root, dir)
}

func (a *App) hooksDir(ctx context.Context) (root, dir string, err error) {
	repo, err := a.repo()
	if err != nil {
		return "", "", err
	}
	dir, err = repo.HooksDir(ctx)
	return repo.Root, dir, err
}
