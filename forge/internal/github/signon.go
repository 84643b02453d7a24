package github

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// signOnHeader comes with a reply from which an organisation's SAML single
// sign-on kept something. It is "required; url=…" or "partial-results; …".
const signOnHeader = "X-Github-Sso"

// signOnLink is where the user can authorise the token, or empty.
func (c *Client) signOnLink(header http.Header) string {
	_, link, _ := strings.Cut(header.Get(signOnHeader), "url=")
	link, _, _ = strings.Cut(link, ";")
	address, err := url.Parse(strings.TrimSpace(link))
	if err != nil || address.Scheme != "https" || !strings.EqualFold(address.Host, c.host) {
		return ""
	}
	return safetext.Line(address.String())
}

func (c *Client) withSignOnLink(err error, header http.Header) error {
	if link := c.signOnLink(header); link != "" && errors.Is(err, host.ErrForbidden) {
		return fmt.Errorf("%w; authorise your token at %s", err, link)
	}
	return err
}

// noteSignOn takes in one reply's header.
func (c *Client) noteSignOn(hidden *host.Hidden, header http.Header) {
	if header.Get(signOnHeader) == "" {
		return
	}
	hidden.SignOn = true
	if link := c.signOnLink(header); link != "" {
		hidden.SignOnURL = link
	}
}
