package hosts

import (
	"net/url"
	"strings"

	"github.com/cli/go-gh/v2/pkg/ssh"
)

const azureHost = "dev.azure.com"

// An address is a place on a server, in its usual spelling.
type address struct {
	// scheme is http, https, ssh for any other, or empty if none was given.
	scheme string
	// authority is in lower case, and has a port only if that is not the usual one.
	authority string
	path      []string
}

func (a address) String() string { return strings.Join(append([]string{a.authority}, a.path...), "/") }

func (a address) hostname() string { return (&url.URL{Host: a.authority}).Hostname() }

// bareAddress reads HOST/PATH, which has no escapes.
func bareAddress(text string) address {
	authority, path, _ := strings.Cut(text, "/")
	return address{authority: strings.ToLower(authority), path: segments(path)}.usual()
}

// parseURL reads a URL, or git's USER@HOST:PATH.
func parseURL(text string) (address, bool) {
	if host, path, ok := strings.Cut(text, ":"); ok && !strings.HasPrefix(path, "//") {
		text = "ssh://" + host + "/" + path
	}
	parsed, err := url.Parse(text)
	if err != nil || len(parsed.Hostname()) < 2 || strings.HasPrefix(parsed.Host, "-") {
		return address{}, false
	}
	at := address{scheme: parsed.Scheme, authority: strings.ToLower(parsed.Host), path: segments(parsed.Path)}
	usualPort, isWeb := map[string]string{"http": ":80", "https": ":443"}[at.scheme]
	at.authority = strings.TrimSuffix(at.authority, usualPort)
	if !isWeb {
		at.scheme = "ssh"
	}
	return at.usual(), true
}

func segments(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

// usual gives the public hosts' other names as their main one.
func (a address) usual() address {
	name := a.hostname()
	organisation, isOldAzure := strings.CutSuffix(name, ".visualstudio.com")
	switch {
	case name == "altssh.gitlab.com", name == "www.gitlab.com":
		a.authority = "gitlab.com"
	case name == "ssh."+azureHost, name == "vs-ssh.visualstudio.com":
		a.authority = azureHost
		a.path = withoutFirst(a.path, "v3")
	case isOldAzure:
		a.authority = azureHost
		a.path = append([]string{organisation}, withoutFirst(a.path, "DefaultCollection")...)
	}
	return a
}

func withoutFirst(path []string, segment string) []string {
	if len(path) > 0 && strings.EqualFold(path[0], segment) {
		return path[1:]
	}
	return path
}

// unaliased asks ssh which server a name in its settings stands for.
func (a address) unaliased() address {
	translated := ssh.NewTranslator().Translate(&url.URL{Scheme: "ssh", Host: a.hostname()})
	a.authority = strings.ToLower(translated.Host)
	return a.usual()
}
