package rest

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// An exchange is what the transport saw of one Read or Write.
type exchange struct {
	writing, sent bool
	// refusal is an answer that settles the matter, and fault the lack of one.
	refusal, fault error
}

type exchangeKey struct{}

type transport struct{ api *API }

// RoundTrip turns every answer but success into an error, so that no client above
// it follows a redirect or reads a sign-in page.
func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	seen, ok := request.Context().Value(exchangeKey{}).(*exchange)
	switch {
	case !ok:
		return nil, errors.New("a request was made outside Read and Write")
	case seen.writing && seen.sent:
		return nil, errors.New("a write is sent only once")
	case !t.api.owns(request.URL):
		return nil, fmt.Errorf("the token for %s goes nowhere else", t.api.site.Host)
	}
	request = request.Clone(request.Context())
	request.Header.Set("User-Agent", "gh-grippy")
	for name, values := range t.api.options.Header {
		request.Header[http.CanonicalHeaderKey(name)] = values
	}
	seen.sent = true
	response, err := t.api.network.RoundTrip(request)
	if err != nil {
		seen.fault = err
		return nil, err
	}
	response.Body = http.MaxBytesReader(nil, response.Body, MaxReplyBytes)
	if err := t.api.judge(response, seen); err != nil {
		_ = response.Body.Close()
		return nil, err
	}
	return response, nil
}

func (a *API) owns(address *url.URL) bool {
	sameServer := address.Scheme == a.base.Scheme && strings.EqualFold(address.Host, a.base.Host)
	climbs := slices.Contains(strings.Split(address.Path, "/"), "..")
	below := strings.HasPrefix(strings.ToLower(address.Path), strings.ToLower(a.base.Path)+"/")
	return sameServer && below && !climbs
}

// judge notes what a response means, and fails unless that is success.
func (a *API) judge(response *http.Response, seen *exchange) error {
	code := response.StatusCode
	wait, asked := retryAfter(response.Header)
	if asked && code != http.StatusTooManyRequests && code != http.StatusForbidden {
		a.quietUntil.Store(time.Now().Add(wait).UnixNano())
	}
	switch {
	case code >= http.StatusInternalServerError, code == http.StatusRequestTimeout:
		seen.fault = fmt.Errorf("HTTP %d", code)
		return seen.fault
	case code == http.StatusTooManyRequests, code == http.StatusForbidden && asked:
		seen.refusal = &host.RateLimitError{Wait: wait, Kind: a.site.Kind}
	case wantsSignIn(response):
		seen.refusal = &statusError{fmt.Errorf("%w to %s; %s", host.ErrNotSignedIn, a.site.Host, a.options.SignIn), code, ""}
	case code >= http.StatusBadRequest:
		seen.refusal = refusal(response)
	case code >= http.StatusMultipleChoices:
		seen.refusal = &statusError{fmt.Errorf("%w: %s redirects to %s, where no token follows; if the repository or the host has moved, "+
			"give its new address", host.ErrRefused, a.site.Host, destination(response)), code, ""}
	}
	return seen.refusal
}

// wantsSignIn knows a refusal, a sign-in page, and the way to one.
func wantsSignIn(response *http.Response) bool {
	switch response.StatusCode {
	case http.StatusUnauthorized, http.StatusNonAuthoritativeInfo:
		return true
	case http.StatusFound, http.StatusSeeOther:
		where := strings.ToLower(destination(response))
		words := []string{"login", "signin", "sign_in", "sign-in", "auth", "saml", "sso"}
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(where, word) })
	}
	isPage := strings.HasPrefix(strings.ToLower(response.Header.Get("Content-Type")), "text/html")
	isFile := response.Header.Get("Content-Disposition") != ""
	return response.StatusCode == http.StatusOK && isPage && !isFile
}

// destination is where a redirect leads, without a query that may hold a secret.
func destination(response *http.Response) string {
	address, err := response.Location()
	if err != nil {
		return "another address"
	}
	return safetext.Line(address.Scheme + "://" + address.Host + address.Path)
}

// retryAfter is a minute when the host did not say.
func retryAfter(header http.Header) (wait time.Duration, asked bool) {
	if seconds, err := strconv.ParseInt(header.Get("Retry-After"), 10, 32); err == nil {
		return time.Duration(max(seconds, 0)) * time.Second, true
	}
	until, err := http.ParseTime(header.Get("Retry-After"))
	if err != nil {
		return time.Minute, false
	}
	now, err := http.ParseTime(header.Get("Date")) // this machine's clock may be wrong
	if err != nil {
		now = time.Now()
	}
	return max(until.Sub(now), 0), true
}
