package prepush

import (
	"context"
	"os"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/git/hook"
)

// A HookResult says how the pre-push hook stands.
type HookResult = hook.Result

// Install makes git run this program before every push.
func Install(ctx context.Context, a *app.App) (HookResult, error) {
	root, dir, err := hooksDir(ctx, a)
	if err != nil {
		return HookResult{}, err
	}
	program, _ := os.Executable() // without it the hook looks on the PATH
	return hook.Install(root, dir, program)
}

// Uninstall undoes Install.
func Uninstall(ctx context.Context, a *app.App) (HookResult, error) {
	root, dir, err := hooksDir(ctx, a)
	if err != nil {
		return HookResult{}, err
	}
	return hook.Uninstall(root, dir)
}

func hooksDir(ctx context.Context, a *app.App) (root, dir string, err error) {
	repo, err := a.Repo()
	if err != nil {
		return "", "", err
	}
	dir, err = repo.HooksDir(ctx)
	return repo.Root, dir, err
}
