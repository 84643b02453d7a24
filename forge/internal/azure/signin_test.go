package azure

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

// standInAz answers as az does, with a token that expires at a time.
func standInAz(t *testing.T, dir, token string, expires time.Time) {
	script := fmt.Sprintf("#!/bin/sh\n[ \"$4\" = %s ] && echo '{\"accessToken\": %q, \"expires_on\": %d}'\n", resourceID, token, expires.Unix())
	if err := os.WriteFile(filepath.Join(dir, "az"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
}

func isolate(t *testing.T) (dir string) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for az is a shell script")
	}
	dir = t.TempDir()
	t.Setenv("PATH", dir)
	t.Setenv("AZURE_DEVOPS_EXT_CONFIG_DIR", dir)
	for _, name := range []string{tokenVariable, "SYSTEM_ACCESSTOKEN", "SYSTEM_COLLECTIONURI"} {
		t.Setenv(name, "")
	}
	return dir
}

func TestATokenGoesOnlyToTheHostThatItWasSetFor(t *testing.T) {
	const own = "tfs.example/tfs"
	for name, tc := range map[string]struct {
		host, personal, collection, azDefault, taken string
		want                                         string // a token, or a part of the error
	}{
		"a personal token":             {host: publicHost, personal: "pat", want: "pat"},
		"az":                           {host: publicHost, want: "from-az"},
		"a pipeline":                   {host: publicHost, collection: "https://acme.visualstudio.com/", want: "pipeline"},
		"one organisation's entry":     {host: publicHost + "/acme", collection: "https://acme.visualstudio.com/", want: "pipeline"},
		"a pipeline on its own server": {host: own, collection: "https://TFS.example/tfs/Main/", want: "pipeline"},
		"another server's pipeline":    {host: publicHost, personal: "pat", collection: "https://tfs.example/tfs/Main/", want: "from-az"},
		"a look-alike server":          {host: own, collection: "https://tfs.example/tfs2/Main/", want: "token_env"},
		"the public service's token":   {host: own, personal: "pat", want: "token_env"},
		"az's default server":          {host: own, personal: "pat", azDefault: "https://tfs.example/tfs/Main", want: "pat"},
		"not az's default server":      {host: publicHost, personal: "pat", azDefault: "https://tfs.example/tfs/Main", want: "from-az"},
		"another host's token_env":     {host: publicHost, personal: "pat", taken: tokenVariable, want: "from-az"},
		"a pipeline's hidden token":    {host: own, collection: "https://tfs.example/tfs/", taken: "SYSTEM_ACCESSTOKEN", want: "System.AccessToken"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := isolate(t)
			standInAz(t, dir, "from-az", time.Now().Add(time.Hour))
			t.Setenv(tokenVariable, tc.personal)
			t.Setenv("SYSTEM_ACCESSTOKEN", "pipeline")
			t.Setenv("SYSTEM_COLLECTIONURI", tc.collection)
			if err := os.WriteFile(filepath.Join(dir, "config"), []byte("\ufeff[defaults]\r\norganization = "+tc.azDefault+"\r\n"), 0o600); err != nil {
				t.Fatal(err)
			}
			found, err := signIn(host.Site{Host: tc.host, TakenEnv: []string{tc.taken}, Timeout: time.Minute})
			explained := errors.Is(err, host.ErrNotSignedIn) && strings.Contains(err.Error(), tc.want)
			if found.token != tc.want && !explained {
				t.Errorf("got %q, %v", found.token, err)
			}
		})
	}
}

func TestATokenFromAzIsRenewedBeforeItExpires(t *testing.T) {
	dir := isolate(t)
	site := host.Site{Host: publicHost, Timeout: time.Minute, Projects: new(host.Projects), Socket: filepath.Join(dir, "no-server")}
	if _, err := Open(site); !errors.Is(err, host.ErrNotSignedIn) || !strings.Contains(err.Error(), "az login") {
		t.Errorf("without az: %v", err)
	}
	standInAz(t, dir, "eyJ.first", time.Now().Add(time.Minute))
	opened, err := Open(site)
	if err != nil {
		t.Fatal(err)
	}
	standInAz(t, dir, "eyJ.second", time.Now().Add(time.Hour))
	c := opened.(*client)
	c.viewers["acme"] = viewer{id: uuid.New()} // so that connecting makes no request
	if _, err := c.connect(t.Context(), "acme"); err != nil || c.credential.header() != "Bearer eyJ.second" {
		t.Errorf("it signs with %q: %v", c.credential.header(), err)
	}
}
