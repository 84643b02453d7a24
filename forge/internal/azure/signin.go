package azure

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/microsoft/azure-devops-go-api/azuredevops/v7"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

const (
	publicHost = "dev.azure.com"
	// resourceID is how Microsoft Entra knows Azure DevOps.
	resourceID = "499b84ac-1321-427f-aa17-267ca6975798"
	// renewalMargin is within the five minutes in which az gives a new token.
	renewalMargin = 2 * time.Minute

	tokenVariable = "AZURE_DEVOPS_EXT_PAT"
)

type credential struct {
	token string
	// remedy is the next step if the token is rejected.
	remedy  string
	expires time.Time
}

// header sends a personal token as a password, and one from az or a pipeline as a bearer's.
func (c credential) header() string {
	if strings.HasPrefix(c.token, "eyJ") && strings.Contains(c.token, ".") {
		return "Bearer " + c.token
	}
	return azuredevops.CreateBasicAuthHeaderValue("", c.token)
}

func (c credential) expiring() bool {
	return !c.expires.IsZero() && time.Until(c.expires) < renewalMargin
}

// signIn takes only a token that was set for this site. The variable of az is for
// the server of its default organisation, and for the public service if it has none.
func signIn(site host.Site) (credential, error) {
	variable := func(name string) credential {
		if slices.Contains(site.TakenEnv, name) {
			return credential{}
		}
		return credential{token: strings.TrimSpace(os.Getenv(name)), remedy: "set " + name + " to a valid token"}
	}
	personal := variable(tokenVariable)
	pipeline := variable("SYSTEM_ACCESSTOKEN")
	_, inItsPipeline := below(site, os.Getenv("SYSTEM_COLLECTIONURI"))
	isPublic := strings.HasPrefix(site.Host+"/", publicHost+"/")
	usual := cmp.Or(os.Getenv("SYSTEM_COLLECTIONURI"), azDefault("organization"))
	_, isUsualServer := below(site, usual)
	isUsualServer = isUsualServer || (usual == "" && isPublic)
	switch {
	case site.Token != "":
		return credential{token: site.Token, remedy: "set " + cmp.Or(site.TokenEnv, tokenVariable) + " to a valid token"}, nil
	case personal.token != "" && isUsualServer:
		return personal, nil
	case pipeline.token != "" && inItsPipeline:
		return pipeline, nil
	case inItsPipeline:
		return credential{}, fmt.Errorf("%w to %s; give the step `env: {SYSTEM_ACCESSTOKEN: $(System.AccessToken)}`", host.ErrNotSignedIn, site.Host)
	case !isPublic:
		return credential{}, fmt.Errorf("%w to %s; give its entry in the hosts setting a token_env, or set %s and run: "+
			"az devops configure --defaults organization=COLLECTION_URL", host.ErrNotSignedIn, site.Host, tokenVariable)
	}
	return fromAz(site.Timeout)
}

func fromAz(timeout time.Duration) (credential, error) {
	const remedy = "run `az login`, or set " + tokenVariable + " to a personal token"
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "az", "account", "get-access-token", "--resource", resourceID, "--output", "json")
	cmd.WaitDelay = time.Second
	output, err := cmd.Output()
	var reply struct {
		AccessToken string
		ExpiresOn   int64 `json:"expires_on"`
	}
	if err != nil || json.Unmarshal(output, &reply) != nil || reply.AccessToken == "" {
		return credential{}, fmt.Errorf("%w to %s; %s", host.ErrNotSignedIn, publicHost, remedy)
	}
	expires := time.Unix(reply.ExpiresOn, 0)
	if reply.ExpiresOn == 0 { // before az 2.54
		expires = time.Now().Add(2 * renewalMargin)
	}
	return credential{token: reply.AccessToken, remedy: remedy, expires: expires}, nil
}

// below gives the organisation at an address, if that is on the site.
func below(site host.Site, address string) (organisation string, ok bool) {
	parsed, err := url.Parse(address)
	if err != nil {
		return "", false
	}
	if name, isOld := strings.CutSuffix(strings.ToLower(parsed.Host), ".visualstudio.com"); isOld {
		parsed = &url.URL{Host: publicHost, Path: "/" + name}
	}
	organisation, ok = strings.CutPrefix(strings.ToLower(parsed.Host+parsed.Path+"/"), strings.ToLower(site.Host)+"/")
	return strings.Trim(organisation, "/"), ok
}

// defaultProject is that of `az devops configure --defaults`, as an Owner.
func defaultProject(site host.Site) (owner string, ok bool) {
	organisation, ok := below(site, azDefault("organization"))
	project := azDefault("project")
	return path.Join(organisation, project), ok && project != ""
}

// azDefault reads the extension's file, since az takes a second to start.
func azDefault(name string) string {
	home, _ := os.UserHomeDir()
	azure := cmp.Or(os.Getenv("AZURE_CONFIG_DIR"), filepath.Join(home, ".azure"))
	folder := cmp.Or(os.Getenv("AZURE_DEVOPS_EXT_CONFIG_DIR"), filepath.Join(azure, "azuredevops"))
	if !filepath.IsAbs(folder) { // it would be among a repository's own files
		return ""
	}
	text, _ := os.ReadFile(filepath.Join(folder, "config"))
	for line := range strings.Lines(string(text)) {
		if key, setting, ok := strings.Cut(line, "="); ok && strings.EqualFold(strings.TrimSpace(key), name) {
			return strings.TrimSpace(setting)
		}
	}
	return ""
}
