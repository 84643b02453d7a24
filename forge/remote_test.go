package forge

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

var shop = model.Repository{Host: "github.com", Owner: "acme", Name: "shop"}

func TestRemotesAsPeopleWriteThem(t *testing.T) {
	t.Setenv("PATH", "") // none of these needs ssh
	for _, remote := range []string{
		"https://github.com/acme/shop", "https://user:secret@GitHub.com/acme/shop.git/", "https://www.github.com/acme/shop",
		"git@github.com:acme/shop.git", "github.com:/acme/shop", "ssh://git@ssh.github.com:443/acme/shop.git", "git://github.com/acme/shop",
	} {
		if got, ok := ParseRemote(remote); !ok || got != shop {
			t.Errorf("ParseRemote(%q) = %+v, %v", remote, got, ok)
		}
	}
	for _, remote := range []string{
		"", "/srv/acme/shop.git", "../acme/shop", `C:\acme\shop`, "C:/acme/shop", "file:///acme/shop",
		"https://example.com/group/sub/shop", "-oProxyCommand:acme/shop", "https://github.com/acme/..",
	} {
		if got, ok := ParseRemote(remote); ok {
			t.Errorf("ParseRemote(%q) = %+v, want no repository", remote, got)
		}
	}
}

func TestAnSSHAliasLeadsToItsHost(t *testing.T) {
	ssh, err := exec.LookPath("ssh")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("needs ssh and a POSIX shell")
	}
	// ssh finds its settings through the password file, so a wrapper names ours.
	dir := t.TempDir()
	for name, text := range map[string]string{
		"config": "Host work\n  HostName github.com\n",
		"ssh":    "#!/bin/sh\nexec '" + ssh + "' -F '" + dir + "/config' \"$@\"\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
	if got, ok := ParseRemote("git@work:acme/shop.git"); !ok || got != shop {
		t.Errorf("ParseRemote = %+v, %v", got, ok)
	}
}

func TestRepositoriesAsPeopleTypeThem(t *testing.T) {
	t.Setenv("GH_HOST", "github.com")
	for _, name := range []string{"acme/shop", " acme/shop/\r\n", "GitHub.com/acme/shop", "https://github.com/acme/shop.git"} {
		if got, err := ParseRepository(name); err != nil || got != shop {
			t.Errorf("ParseRepository(%q) = %+v, %v", name, got, err)
		}
	}
	if _, err := ParseRepository("shop"); err == nil || !strings.Contains(err.Error(), "OWNER/REPO") {
		t.Errorf("error = %v, want the form to use", err)
	}
}

func FuzzParseRemote(f *testing.F) {
	f.Setenv("PATH", "")
	f.Add("git@github.com:acme/shop.git")
	f.Add("https://example.com/a%2Fb/c?d#e")
	f.Fuzz(func(t *testing.T, remote string) {
		if repo, ok := ParseRemote(remote); ok && (strings.Count(repo.String(), "/") != 1 || strings.ContainsAny(repo.Host+repo.String(), " ?#%\n")) {
			t.Errorf("%q gave %+v, which is not safe in a URL", remote, repo)
		}
	})
}
