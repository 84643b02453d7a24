package hosts

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/model"
)

func configured() Sites {
	return SitesOf([]config.Host{
		{URL: "http://git.example:3000/Code/", Kind: model.Gitea},
		{URL: "https://lab.example", Kind: model.GitLab},
		{URL: "https://tfs.example/tfs", Kind: model.Azure},
	})
}

func TestAddressesOfEveryHost(t *testing.T) {
	t.Setenv("PATH", "")
	t.Setenv("GH_HOST", "github.com")
	for page, spellings := range map[string]struct{ remotes, targets []string }{
		"https://github.com/acme/shop/pull/7": {
			[]string{"git@github.com:acme/shop.git"}, []string{"acme/shop#7", "github.com/acme/shop/pull/7/files"},
		},
		"https://gitlab.com/acme/web/shop/-/merge_requests/7": {
			[]string{"git@gitlab.com:acme/web/shop.git", "ssh://git@altssh.gitlab.com:443/acme/web/shop.git", "https://u:p@GitLab.com:443/acme/web/shop/"},
			[]string{"gitlab.com/acme/web/shop!7", "gitlab.com/acme/web/shop/-/merge_requests/7/diffs?view=inline#note_1"},
		},
		"https://lab.example/acme/shop/-/merge_requests/7": {
			[]string{"ssh://git@lab.example:2222/acme/shop.git"}, []string{"https://lab.example/acme/shop/merge_requests/7.diff"},
		},
		"https://dev.azure.com/acme/My%20Shop/_git/web/pullrequest/7": {
			[]string{
				"https://acme@dev.azure.com/acme/My%20Shop/_git/web", "git@ssh.dev.azure.com:v3/acme/My%20Shop/web",
				"acme@vs-ssh.visualstudio.com:v3/acme/My%20Shop/web", "https://acme.visualstudio.com/DefaultCollection/My%20Shop/_git/web",
			},
			[]string{"https://acme.visualstudio.com/My%20Shop/_git/web/pullRequest/7?_a=files"},
		},
		"https://dev.azure.com/acme/shop/_git/shop/pullrequest/7":  {[]string{"https://dev.azure.com/acme/_git/shop"}, nil},
		"https://tfs.example/tfs/Main/shop/_git/web/pullrequest/7": {[]string{"ssh://tfs.example:22/tfs/Main/shop/_git/web"}, nil},
		"http://git.example:3000/Code/acme/shop/pulls/7": {
			[]string{"http://git.example:3000/code/acme/shop.git", "ssh://git@git.example:2222/acme/shop.git"},
			[]string{"https://git.example:3000/Code/acme/shop/pulls/7/files"},
		},
		"https://codeberg.org/acme/shop/pulls/7": {[]string{"git@codeberg.org:acme/shop.git"}, nil},
	} {
		sites := configured()
		want, err := sites.ParsePullRequest(page)
		if err != nil || want.URL() != page {
			t.Errorf("%s gave %+v, %v", page, want, err)
		}
		for _, target := range append(spellings.targets, want.Repository.Host+"/"+want.String()) {
			if got, err := sites.ParsePullRequest(target); got != want || err != nil {
				t.Errorf("target %s gave %+v, %v", target, got, err)
			}
		}
		for _, remote := range append(spellings.remotes, want.Repository.URL()) {
			got, _ := sites.ParseRemote(remote)
			if named, _ := sites.ParseRepository(remote); got != want.Repository || named != got {
				t.Errorf("remote %s gave %+v, and as a name %+v", remote, got, named)
			}
		}
		if got, _ := sites.FromKey(Key(want.Repository)); !got.Is(want.Repository) || got.Kind != want.Repository.Kind {
			t.Errorf("the key of %s gave %+v", page, got)
		}
	}
}

func TestAnUnknownHostGetsTheLineToAdd(t *testing.T) {
	t.Setenv("PATH", "")
	for target, line := range map[string]string{
		"https://other.example/a/b/c/-/merge_requests/1": "hosts: [{url: https://other.example, kind: gitlab}]",
		"http://git.example:4000/a/b/pulls/1":            "hosts: [{url: http://git.example:4000, kind: gitea}]",
		"https://gitlab.com.example/a/b/pulls/1":         "hosts: [{url: https://gitlab.com.example, kind: gitea}]",
		"other.example/a/b/c#1":                          "hosts: [{url: https://other.example, kind: KIND}]",
	} {
		if _, err := configured().ParsePullRequest(target); err == nil || !strings.Contains(err.Error(), line) {
			t.Errorf("%s gave %v", target, err)
		}
	}
}

func TestADirectoryIsNoRepositoryKey(t *testing.T) {
	for _, key := range []string{"", "/home/me/shop/.git", "C:/me/shop/.git", `C:\me\shop\.git`} {
		if repo, ok := configured().FromKey(key); ok {
			t.Errorf("%q gave %+v", key, repo)
		}
	}
}

func FuzzParsePullRequest(f *testing.F) {
	f.Setenv("PATH", "")
	f.Add("https://gitlab.com/a/%2e%2e/b/-/merge_requests/1")
	f.Add("dev.azure.com/a/b%3F/_git/c/pullrequest/1")
	f.Add("git.example:3000/code/a/b!1")
	f.Fuzz(func(t *testing.T, target string) {
		ref, err := configured().ParsePullRequest(target)
		name := ref.Repository.Host + "/" + ref.Repository.String()
		unsafe := strings.ContainsAny(name, "?#%\n'\"$`;@") || strings.Contains(name+"/", "/../")
		if err == nil && unsafe {
			t.Errorf("%q gave %+v", target, ref)
		}
	})
}
