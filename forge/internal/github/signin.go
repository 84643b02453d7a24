package github

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/cli/go-gh/v2/pkg/auth"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

// findToken gives the token that gh would use, but none that the settings give to
// another host. Gitea's Actions, for one, keep theirs in GITHUB_TOKEN.
func findToken(site host.Site) string {
	token, source := auth.TokenForHost(site.Host)
	if token == "" || !slices.Contains(site.TakenEnv, source) {
		return token
	}
	ctx, cancel := context.WithTimeout(context.Background(), site.Timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, cmp.Or(os.Getenv("GH_PATH"), "gh"), "auth", "token", "--hostname="+site.Host)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(site.TakenEnv, name)
	})
	output, err := cmd.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}
