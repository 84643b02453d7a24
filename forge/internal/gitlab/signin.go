package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

const publicHost = "gitlab.com"

// A credential is a token, with what to do if the site rejects it.
type credential struct {
	token, signIn string
	ofJob         bool
}

func tokenVariables() []string { return []string{"GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN"} }

// findCredential looks where glab does, but gives a variable's token only to the
// one host that the variables are for. glab would give it to any.
func findCredential(site host.Site) (credential, error) {
	login := "run: glab auth login"
	if site.Host != publicHost {
		login += " --hostname " + site.Host
	}
	if site.Token != "" {
		return credential{token: site.Token, signIn: login}, nil
	}
	settings := readGlabSettings()
	ownsVariables := sameSite(site, cmp.Or(os.Getenv("GITLAB_HOST"), os.Getenv("GITLAB_URI"), os.Getenv("CI_SERVER_URL"), settings.Host, publicHost))
	for _, name := range tokenVariables() {
		token := strings.TrimSpace(os.Getenv(name))
		if token != "" && ownsVariables && !slices.Contains(site.TakenEnv, name) {
			return credential{token: token, signIn: "set " + name + " to a valid token with the scope api"}, nil
		}
	}
	if token := settings.token(site); token != "" {
		return credential{token: token, signIn: login}, nil
	}
	if token := os.Getenv("CI_JOB_TOKEN"); token != "" && sameSite(site, os.Getenv("CI_SERVER_URL")) {
		return credential{token: token, signIn: jobTokenAdvice, ofJob: true}, nil
	}
	return credential{}, fmt.Errorf("%w to %s; %s, or set GITLAB_TOKEN%s", host.ErrNotSignedIn, site.Host, login, hostAdvice(site, ownsVariables))
}

const jobTokenAdvice = "set GITLAB_TOKEN to a project access token with the scope api"

func hostAdvice(site host.Site, ownsVariables bool) string {
	if ownsVariables {
		return ""
	}
	return " with GITLAB_HOST=" + site.Host
}

// sameSite takes a host with or without a scheme.
func sameSite(site host.Site, named string) bool {
	named = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(named), "https://"), "http://")
	return strings.EqualFold(strings.TrimSuffix(named, "/"), site.Host)
}

// glabSettings are the user's own. Those that glab keeps in a clone are never read.
type glabSettings struct {
	Host  string
	Hosts map[string]glabHost
}

type glabHost struct {
	// Token is a node because glab has written it with the tag !!null.
	Token     yaml.Node
	Subfolder string
	Expiry    string `yaml:"oauth2_expiry_date"`
}

func readGlabSettings() glabSettings {
	folders := []string{os.Getenv("GLAB_CONFIG_DIR")}
	if folders[0] == "" {
		home, _ := os.UserHomeDir()
		usual, _ := os.UserConfigDir()
		folders = []string{filepath.Join(home, ".config"), os.Getenv("XDG_CONFIG_HOME"), usual, os.Getenv("LOCALAPPDATA")}
		folders = host.Convert(slices.DeleteFunc(folders, func(f string) bool { return !filepath.IsAbs(f) }),
			func(folder string) string { return filepath.Join(folder, "glab-cli") })
	}
	var settings glabSettings
	for _, folder := range folders {
		if text, err := os.ReadFile(filepath.Join(folder, "config.yml")); err == nil {
			_ = yaml.Unmarshal(text, &settings) // what is broken signs nobody in, and glab says why
			break
		}
	}
	return settings
}

func (s glabSettings) find(site host.Site) (name string, entry glabHost) {
	for name, entry := range s.Hosts {
		if sameSite(site, path.Join(name, entry.Subfolder)) {
			return name, entry
		}
	}
	return "", glabHost{}
}

// token runs glab only for one that is in the keyring, or has to be renewed.
func (s glabSettings) token(site host.Site) string {
	name, entry := s.find(site)
	if name == "" {
		return ""
	}
	if entry.expired() {
		runGlab(site, "auth", "status", "--hostname="+name)
		_, entry = readGlabSettings().find(site)
	}
	if token := entry.Token.Value; token != "" && token != "null" {
		return token
	}
	return runGlab(site, "config", "get", "token", "--host="+name)
}

func (h glabHost) expired() bool {
	for _, layout := range []string{time.RFC822, time.RFC3339} {
		if expiry, err := time.Parse(layout, h.Expiry); err == nil {
			return time.Now().After(expiry)
		}
	}
	return false
}

// runGlab gives nothing if glab fails. It runs outside any clone, and without the
// variables that it would answer with for any host.
func runGlab(site host.Site, args ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), site.Timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "glab", args...)
	cmd.Dir = os.TempDir()
	cmd.Env = append(os.Environ(), "GLAB_CHECK_UPDATE=false", "GLAB_SEND_TELEMETRY=false", "OAUTH_TOKEN=")
	for _, name := range tokenVariables() {
		cmd.Env = append(cmd.Env, name+"=")
	}
	output, err := cmd.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}
