package gitea

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

// teaToken is the token that tea would use for a server, or empty. One that is in
// a keychain cannot be read.
func teaToken(site host.Site) string {
	server := site.URL()
	isForSite := sameServer(os.Getenv("GITEA_INSTANCE_URL"), server) && !slices.Contains(site.TakenEnv, "GITEA_TOKEN")
	if token := strings.TrimSpace(os.Getenv("GITEA_TOKEN")); token != "" && isForSite {
		return token
	}
	home, _ := os.UserHomeDir()
	system, _ := os.UserConfigDir()
	for _, dir := range []string{os.Getenv("XDG_CONFIG_HOME"), system, os.Getenv("LOCALAPPDATA"), filepath.Join(home, ".config")} {
		// A relative folder would be the repository's, whose files name no host.
		if text, err := os.ReadFile(filepath.Join(dir, "tea", "config.yml")); err == nil && filepath.IsAbs(dir) {
			return tokenIn(text, server)
		}
	}
	return ""
}

// tokenIn prefers the default login among several for one server.
func tokenIn(settings []byte, server string) (token string) {
	var tea struct {
		Logins []struct {
			URL, Token string
			Default    bool
		}
	}
	_ = yaml.Unmarshal(settings, &tea) // a damaged file signs nobody in
	for _, l := range tea.Logins {
		preferred := token == "" || l.Default
		if sameServer(l.URL, server) && l.Token != "" && preferred {
			token = l.Token
		}
	}
	return token
}

func sameServer(a, b string) bool {
	return strings.EqualFold(strings.TrimRight(strings.TrimSpace(a), "/"), b)
}
