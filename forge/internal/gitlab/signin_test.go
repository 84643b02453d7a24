package gitlab

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegitlab"
	"github.com/gh-grippy/gh-grippy/model"
)

// isolate leaves no sign-in of this machine's, and returns glab's folder.
func isolate(t *testing.T, env ...string) string {
	folder := t.TempDir()
	cleared := []string{"GITLAB_TOKEN=", "GITLAB_ACCESS_TOKEN=", "GITLAB_HOST=", "GITLAB_URI=", "CI_SERVER_URL=", "CI_JOB_TOKEN="}
	for _, variable := range slices.Concat(cleared, []string{"HOME=" + folder, "GLAB_CONFIG_DIR=" + folder}, env) {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	return folder
}

func TestATokenGoesOnlyToTheHostThatItIsFor(t *testing.T) {
	const own = "git.example.com"
	for name, tc := range map[string]struct {
		env, glab    string
		taken        []string
		public, ours string
	}{
		"a variable alone":       {env: "GITLAB_TOKEN=v", public: "v"},
		"with its host":          {env: "GITLAB_ACCESS_TOKEN=v GITLAB_HOST=https://Git.Example.com/", ours: "v"},
		"in a pipeline":          {env: "GITLAB_TOKEN=v CI_JOB_TOKEN=j CI_SERVER_URL=https://" + own, ours: "v"},
		"a job's":                {env: "CI_JOB_TOKEN=j CI_SERVER_URL=https://" + own, ours: "j"},
		"glab's default host":    {env: "GITLAB_TOKEN=v", glab: "host: " + own, ours: "v"},
		"given to another host":  {env: "GITLAB_TOKEN=v", taken: []string{"GITLAB_TOKEN"}},
		"glab's own":             {env: "GITLAB_TOKEN=v", glab: "hosts: {" + own + ": {token: g}}", public: "v", ours: "g"},
		"as glab once wrote it":  {glab: "\ufeffhosts:\r\n  " + own + ":\r\n    token: !!null g\r\n", ours: "g"},
		"below another's prefix": {glab: "hosts: {" + own + ": {token: g, subfolder: other}}"},
		"a broken file":          {glab: "hosts: ["},
	} {
		t.Run(name, func(t *testing.T) {
			folder := isolate(t, strings.Fields(tc.env)...)
			same(t, os.WriteFile(filepath.Join(folder, "config.yml"), []byte(tc.glab), 0o600), nil)
			for name, want := range map[string]string{publicHost: tc.public, own: tc.ours} {
				found, err := findCredential(host.Site{Host: name, TakenEnv: tc.taken})
				same(t, found.token, want)
				if want == "" {
					wantError(t, err, host.ErrNotSignedIn, "glab auth login")
				}
			}
		})
	}
}

func TestGlabsSignInIsUsedAndItsVariableIsNot(t *testing.T) {
	s := fakegitlab.New(t)
	token := s.Token("reviewer", fakegitlab.Developer)
	isolate(t, append(s.GlabEnv(token), "GITLAB_TOKEN=for-another", "GITLAB_HOST=gitlab.example.com")...)
	site := siteOf(s, "")
	same(t, must(must(Open(site))(t).Viewer(t.Context()))(t), "reviewer")
	// This is how a token in the keyring is asked for.
	same(t, runGlab(site, "config", "get", "token", "--host="+s.Host), token)
}

func TestABadTokenNamesTheWayToSignIn(t *testing.T) {
	f := newFixture(t)
	f.client = must(Open(siteOf(f.server, "expired")))(t)
	const advice = "glab auth login --hostname 127.0.0.1"
	_, err := f.client.PullRequest(t.Context(), f.ref())
	wantError(t, err, host.ErrNotSignedIn, advice)
	_, _, err = f.client.Involved(t.Context())
	wantError(t, err, host.ErrNotSignedIn, advice)
	_, err = f.client.Merge(t.Context(), model.PullRequest{ID: fmt.Sprint(f.Project.ID, "/1")}, host.MergeOptions{})
	wantError(t, err, host.ErrNotSignedIn, advice)
}

func TestAJobsTokenReadsAndNamesTheTokenThatCanWrite(t *testing.T) {
	s := fakegitlab.New(t)
	mr := s.Project("acme/tools/shop.js", fakegitlab.Files{file: before}).Open("Count", fakegitlab.Files{file: after})
	isolate(t, "CI_SERVER_URL="+s.URL, "CI_JOB_TOKEN="+s.Token("author", fakegitlab.JobToken))
	f := fixture{mr, t, s, must(Open(siteOf(s, "")))(t)}
	pr := f.read()
	same(t, []any{pr.Head, pr.ChangedFiles}, []any{mr.Head(), 1})
	must(f.client.Standing(t.Context(), pr))(t)
	wantError(t, f.try(host.Write{Op: host.AddComment, Body: "Hello"}), host.ErrForbidden, "GITLAB_TOKEN")
	same(t, len(s.Writes()), 0)
}
