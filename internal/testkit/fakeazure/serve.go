package fakeazure

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// A Request is one entry in the server's log.
type Request struct {
	Index int    // counts from 0
	Login string // empty for a token that is not valid
	// Name is a route, such as "POST threads" or "PATCH thread".
	Name   string
	Writes bool
}

// A Failure is a way in which a request can go wrong.
type Failure string

// The failures. A rate limit asks for no wait at all, so that tests need none.
const (
	Drop        Failure = "drop"         // close the connection
	Hang        Failure = "hang"         // say nothing until the client gives up
	ServerError Failure = "500"          // with a JSON body
	BadGateway  Failure = "502"          // with an HTML body
	RateLimit   Failure = "rate limit"   // 429 with Retry-After
	SignInPage  Failure = "sign-in page" // 203 with an HTML body
)

// A Fault is what a hook does to a request. The zero value does nothing.
type Fault struct {
	Failure Failure
	// Applied lets the request take effect before it fails.
	Applied bool
	// Then runs before the client hears anything, and after the request took
	// effect if it does.
	Then func()
}

// Writes returns the requests so far that tried to change anything.
func (s *Server) Writes() []Request {
	return fakehost.Filter(s.Requests(), func(r Request) bool { return r.Writes })
}

// A call is one request while it is served, under the lock.
type call struct {
	*Server
	viewer
	w       http.ResponseWriter
	request *http.Request
	values  map[string]string
	body    []byte
	repo    *Repository
	pr      *PullRequest
	thread  *Thread
	comment *Comment
}

func (s *Server) serve(w http.ResponseWriter, request *http.Request) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return // the client is gone
	}
	r, values := findRoute(request)
	if r.serve == nil {
		s.forbid(true, "no route for %s %s", request.Method, request.URL)
		http.NotFound(w, request)
		return
	}
	unlock := s.lock()
	who := s.authenticate(request)
	entry := Request{Login: who.login, Name: r.name(), Writes: r.method != http.MethodGet && r.method != http.MethodOptions}
	hook := s.Note(&entry, &entry.Index)
	offline := s.offline
	unlock()

	var fault Fault
	if offline {
		fault.Failure = Drop
	} else if hook != nil {
		fault = hook(entry)
	}
	reply := httptest.NewRecorder()
	if fault.Failure == "" || fault.Applied {
		unlock = s.lock()
		(&call{Server: s, viewer: who, w: reply, request: request, values: values, body: body}).answer(r, entry.Writes)
		unlock()
	}
	if fault.Then != nil {
		fault.Then()
	}
	if fault.Failure != "" {
		fail(w, request, fault.Failure)
		return
	}
	maps.Copy(w.Header(), reply.Header())
	w.WriteHeader(reply.Code)
	_, _ = reply.Body.WriteTo(w)
}

// authenticate takes a personal token only as a password.
func (s *Server) authenticate(request *http.Request) viewer {
	if _, password, ok := request.BasicAuth(); ok {
		return s.tokens[password]
	}
	if who := s.tokens[strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer ")]; who.login == BuildService {
		return who
	}
	return viewer{}
}

func fail(w http.ResponseWriter, request *http.Request, failure Failure) {
	page := func(status int, title string) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(status)
		fmt.Fprintf(w, "<html><title>%s</title></html>", title)
	}
	switch failure {
	case Hang:
		<-request.Context().Done()
		panic(http.ErrAbortHandler)
	case Drop:
		panic(http.ErrAbortHandler)
	case ServerError:
		(&call{w: w}).refuse(http.StatusInternalServerError, "TF400898: An Internal Error Occurred.")
	case BadGateway:
		page(http.StatusBadGateway, "Azure DevOps Services Unavailable")
	case SignInPage:
		page(http.StatusNonAuthoritativeInfo, "Azure DevOps Services | Sign In")
	case RateLimit:
		w.Header().Set("Retry-After", "0")
		(&call{w: w}).refuse(http.StatusTooManyRequests, "TF400733: The request has been canceled: Request was blocked due to exceeding usage.")
	}
}

func (c *call) answer(r route, writes bool) {
	for name := range c.request.URL.Query() {
		c.forbid(name != "api-version" && !slices.Contains(strings.Fields(r.parameters), name), "%s takes no %q", r.name(), name)
	}
	if c.rules.RetryAfter != "" {
		c.w.Header().Set("Retry-After", c.rules.RetryAfter)
	}
	suppressed := c.request.Header.Get("X-TFS-FedAuthRedirect") == "Suppress" && !c.rules.IgnoresSuppress
	versioned := c.query("api-version") != "" || strings.Contains(c.request.Header.Get("Accept"), "api-version=")
	switch {
	case c.login == "" && suppressed:
		c.w.WriteHeader(http.StatusUnauthorized)
	case c.login == "":
		fail(c.w, c.request, SignInPage)
	case writes && !versioned:
		c.refuse(http.StatusBadRequest, "No api-version was supplied for the %q request.", r.method)
	case writes && c.access == CanRead:
		c.refuse(http.StatusForbidden, "TF401027: You need the Git 'PullRequestContribute' permission to perform this action.")
	default:
		if missing := c.locate(); missing != "" {
			c.refuse(http.StatusNotFound, "The requested %s was not found.", missing)
		} else {
			r.serve(c)
		}
	}
}

// locate finds what the path names, or says which part is missing.
func (c *call) locate() (missing string) {
	c.repo = find(c.repos, func(r *Repository) bool { return r.isIn(c.values["project"]) && r.is(c.values["repositoryId"]) })
	c.pr = find(c.pulls, func(pr *PullRequest) bool { return pr.Repository == c.repo && pr.Number == c.pathID("pullRequestId") })
	if c.pr != nil {
		c.thread = find(c.pr.threads, func(t *Thread) bool { return t.ID == c.pathID("threadId") })
	}
	if c.thread != nil {
		c.comment = find(c.thread.comments, func(m *Comment) bool { return m.ID == c.pathID("commentId") && !m.deleted })
	}
	found := map[string]bool{
		"organization": strings.EqualFold(c.values["organization"], Organisation),
		"project":      slices.ContainsFunc(c.repos, func(r *Repository) bool { return r.isIn(c.values["project"]) }),
		"repositoryId": c.repo != nil, "pullRequestId": c.pr != nil, "threadId": c.thread != nil, "commentId": c.comment != nil,
	}
	for _, part := range []string{"organization", "project", "repositoryId", "pullRequestId", "threadId", "commentId"} {
		if c.values[part] != "" && !found[part] {
			return strings.TrimSuffix(part, "Id")
		}
	}
	return ""
}

func (c *call) query(name string) string { return c.request.URL.Query().Get(name) }

func (c *call) number(name string) int {
	n, _ := strconv.Atoi(c.query(name))
	return n
}

func (c *call) pathID(name string) int {
	id, _ := strconv.Atoi(c.values[name])
	return id
}

// decode is stricter than the service, which ignores a misspelt field.
func (c *call) decode(into any) {
	c.forbid(!strings.HasPrefix(c.request.Header.Get("Content-Type"), "application/json"), "a body is not labelled as JSON")
	decoder := json.NewDecoder(bytes.NewReader(c.body))
	decoder.DisallowUnknownFields()
	c.check(decoder.Decode(into))
}

func (c *call) reply(body any) {
	c.w.Header().Set("Content-Type", "application/json; charset=utf-8; api-version=7.1")
	_ = json.NewEncoder(c.w).Encode(body)
}

func (c *call) replyList(list []object) { c.reply(object{"count": len(list), "value": list}) }

func (c *call) refuse(status int, format string, args ...any) {
	c.w.Header().Set("Content-Type", "application/json; charset=utf-8")
	c.w.WriteHeader(status)
	_ = json.NewEncoder(c.w).Encode(object{"$id": "1", "message": fmt.Sprintf(format, args...), "errorCode": 0, "eventId": 3000})
}

// page gives $top entries after those skipped, and where the next page begins or 0.
func (c *call) page(all []object, skip int) (part []object, next int) {
	const defaultSize = 100
	start := min(skip, len(all))
	end := start + min(cmp.Or(c.number("$top"), defaultSize), c.rules.PageSize)
	if end >= len(all) {
		return all[start:], 0
	}
	return all[start:end], end
}
