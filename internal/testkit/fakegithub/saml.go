package fakegithub

import (
	"fmt"
	"strings"
)

func (c *call) behindSAML(r *Repository) bool {
	owner, _, _ := strings.Cut(r.Name, "/")
	return strings.EqualFold(owner, c.rules.BehindSAML)
}

func (c *call) askForSignOn() problem {
	c.needsSignOn = true
	return problem{
		Type: "FORBIDDEN", Extensions: object{"saml_failure": true},
		Message: "Resource protected by organization SAML enforcement. You must grant your OAuth token access to this organization.",
	}
}

func (c *call) signOnURL() string {
	return fmt.Sprintf("https://%s/orgs/%s/sso?authorization_request=A1", c.Host, c.rules.BehindSAML)
}
