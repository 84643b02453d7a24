package agent

import (
	"cmp"
	_ "embed" // the skill
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/record"
)

//go:embed skill.md
var skill string

// skillMark tells our page from one of the user's with the same name.
const skillMark = "Written by gh grippy skill --install"

// Skill is the page that teaches an agent the loop, under its name if it has one.
func Skill(agent record.Actor) string {
	if !agent.IsAgent() {
		return strings.Replace(skill, "to every command,", "to every command, with your own name for NAME,", 1)
	}
	return strings.ReplaceAll(skill, "NAME", string(agent))
}

// InstallSkill writes the page where an agent looks for it, and returns its path.
// It changes no other file.
func InstallSkill(by record.Actor, agent string) (string, error) {
	if err := by.MustBeUser(); err != nil {
		return "", err
	}
	name := nameOf([]string{agent})
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	folder, known := map[string]string{
		"claude":   cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude")),
		"codex":    cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex")),
		"opencode": filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "opencode"),
	}[name]
	if !known {
		return "", fmt.Errorf("there is no place for the skill of %q; use claude, codex or opencode, or save what `gh grippy skill` prints", agent)
	}
	path := filepath.Join(folder, "skills", "gh-grippy", "SKILL.md")
	old, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return "", err
	case !strings.Contains(string(old), skillMark):
		return "", fmt.Errorf("%s is not gh grippy's own, and is left as it is; move it away and try again", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, []byte(Skill(record.Actor(name))), 0o600)
}
