package prepush

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/git/hook"
)

// A HookResult says how the pre-push hook stands.
type HookResult = hook.Result

// Install makes git run this program before every push. A hook in the working
// tree is shared with the team, so nothing of this machine goes into it.
func Install(ctx context.Context, a *app.App) (HookResult, error) {
	if err := a.Actor.MustBeUser(); err != nil {
		return HookResult{}, err
	}
	repo, dir, err := hooksDir(ctx, a)
	if err != nil {
		return HookResult{}, err
	}
	program, _ := os.Executable() // without it the hook looks on the PATH
	name, shared := inWorkingTree(repo, dir)
	if !shared {
		return hook.Install(repo.Root, dir, program)
	}
	tracked, err := repo.Tracks(ctx, name)
	if err != nil {
		return HookResult{}, err
	}
	if tracked && !hook.IsInstalled(dir) {
		return hook.LeaveTracked(repo.Root, dir, name)
	}
	result, err := hook.Install(repo.Root, dir, "")
	if err != nil || !result.Installed {
		return result, err
	}
	return result, repo.SetLocal(ctx, hook.ProgramSetting, filepath.ToSlash(program))
}

// inWorkingTree names the hook in dir, or what it links to, if it can be committed.
func inWorkingTree(repo *git.Repo, dir string) (name string, shared bool) {
	path := hook.Path(dir)
	target, _ := filepath.EvalSymlinks(path) // there may be no hook yet
	if hook.IsInstalled(dir) {
		path = cmp.Or(target, path)
	}
	name, err := filepath.Rel(repo.Root, path)
	inGitDir := strings.HasPrefix(path, repo.CommonDir+string(filepath.Separator))
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name) && !inGitDir
}

// Uninstall undoes Install.
func Uninstall(ctx context.Context, a *app.App) (HookResult, error) {
	if err := a.Actor.MustBeUser(); err != nil {
		return HookResult{}, err
	}
	repo, dir, err := hooksDir(ctx, a)
	if err != nil {
		return HookResult{}, err
	}
	result, err := hook.Uninstall(repo.Root, dir)
	if err != nil || !result.Changed {
		return result, err
	}
	return result, repo.SetLocal(ctx, hook.ProgramSetting, "")
}

// LostLines stands in for git's lines when none arrived. Git sends none when
// there is nothing to push, but in someone else's hook an earlier command may
// have read them. Lost is then set, and the lines are those of the current branch.
func LostLines(ctx context.Context, a *app.App) (lines string, lost bool, err error) {
	repo, dir, err := hooksDir(ctx, a)
	if err != nil || hook.PassesLinesOn(dir) {
		return "", false, err
	}
	lines, err = repo.CurrentBranchPush(ctx)
	return lines, true, err
}

func hooksDir(ctx context.Context, a *app.App) (*git.Repo, string, error) {
	repo, err := a.Repo()
	if err != nil {
		return nil, "", err
	}
	dir, err := repo.HooksDir(ctx)
	return repo, dir, err
}
