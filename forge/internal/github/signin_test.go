package github

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

func TestATokenThatIsSetForAnotherHostIsNotGitHubs(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for gh is a shell script")
	}
	gh := filepath.Join(t.TempDir(), "gh")
	t.Setenv("GH_PATH", gh)
	t.Setenv("GH_CONFIG_DIR", t.TempDir())
	t.Setenv("GH_TOKEN", "")
	t.Setenv("GITHUB_TOKEN", "for-gitea")
	site := host.Site{Host: "github.com", TakenEnv: []string{"", "GITHUB_TOKEN"}, Timeout: time.Minute}
	if _, err := Open(site); !errors.Is(err, host.ErrNotSignedIn) {
		t.Errorf("with no other token: %v", err)
	}
	if err := os.WriteFile(gh, []byte("#!/bin/sh\necho \"${GITHUB_TOKEN:-stored}\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	if token := findToken(site); token != "stored" {
		t.Errorf("the token is %q", token)
	}
}
