package config

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestTheOldNamesAreTheSameSettings(t *testing.T) {
	s := Defaults()
	if err := errors.Join(s.Set("github.timeout", "5s"), s.Set("write_interval", "0s")); err != nil {
		t.Fatal(err)
	}
	if old, _ := s.Get("github.write_interval"); s.HostTimeout != 5*time.Second || old.Text() != "0s" {
		t.Errorf("host_timeout = %s, github.write_interval = %s", s.HostTimeout, old.Text())
	}
}

func TestHostsAreCheckedAndOnlyTheUsersToName(t *testing.T) {
	const line = "[{url: 'http://git.example:3000', kind: gitea, token_env: TEA}]"
	s := Defaults()
	if err := s.Set("hosts", line); err != nil || !slices.Equal(s.Hosts, []Host{{"http://git.example:3000", model.Gitea, "TEA"}}) {
		t.Errorf("hosts = %+v, %v", s.Hosts, err)
	}
	for _, wrong := range []string{
		"[{url: https://git.example}]", "[{kind: gitea}]", "[{url: git.example, kind: gitea}]",
		"[{url: 'https://me:secret@git.example', kind: gitea}]", "[{url: https://git.example, kind: gitea, token_env: glpat-secret}]",
	} {
		if err := s.Set("hosts", wrong); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s gave %v", wrong, err)
		}
	}
	if _, err := ParseRepository([]byte("hosts: " + line)); err == nil {
		t.Error("a repository named a host")
	}
}
