package fakegitlab

import (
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
	// Name is a route, such as "POST draft_notes", without the path of its project or
	// merge request. For GraphQL it is the operation, such as "query Involved".
	Name   string
	Writes bool
}

// A Failure is a way in which a request can go wrong.
type Failure string

// The failures. A rate limit asks for no wait at all, so that tests need none.
const (
	Drop        Failure = "drop"       // close the connection
	Hang        Failure = "hang"       // say nothing until the client gives up
	ServerError Failure = "500"        // with a JSON body
	BadGateway  Failure = "502"        // with an HTML body
	RateLimit   Failure = "rate limit" // 429 with Retry-After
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
	body    []byte
	project *Project
	mr      *MergeRequest
}

func (s *Server) handler(prefix string) http.Handler {
	mux := http.NewServeMux()
	for _, r := range routes() {
		mux.HandleFunc(r.method+" "+prefix+r.path, func(w http.ResponseWriter, request *http.Request) { s.serve(w, request, r) })
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, request *http.Request) {
		s.t.Errorf("fake GitLab: no route for %s %s", request.Method, request.URL)
		http.NotFound(w, request)
	})
	return mux
}

func (s *Server) serve(w http.ResponseWriter, request *http.Request, r route) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return // the client is gone
	}
	entry := Request{Name: r.name(), Writes: r.method != http.MethodGet}
	if r.path == graphQLPath {
		entry = graphQLEntry(body)
	}
	unlock := s.lock()
	who := s.authenticate(request.Header)
	entry.Login = who.login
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
		(&call{Server: s, viewer: who, w: reply, request: request, body: body}).answer(r, entry.Writes)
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

// authenticate takes a job's token only in its own header.
func (s *Server) authenticate(header http.Header) viewer {
	if who := s.tokens[header.Get("Job-Token")]; who.login != "" && who.access == JobToken {
		return who
	}
	token := cmp.Or(header.Get("Private-Token"), strings.TrimPrefix(header.Get("Authorization"), "Bearer "))
	if who := s.tokens[token]; who.access != JobToken {
		return who
	}
	return viewer{}
}

func fail(w http.ResponseWriter, request *http.Request, failure Failure) {
	switch failure {
	case Hang:
		<-request.Context().Done()
	case Drop:
		panic(http.ErrAbortHandler)
	case ServerError:
		(&call{w: w}).refuse(http.StatusInternalServerError, "500 Internal Server Error")
	case BadGateway:
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(http.StatusBadGateway)
		fmt.Fprint(w, "<html><title>GitLab is not responding (502)</title></html>")
	case RateLimit:
		w.Header().Set("Retry-After", "0")
		http.Error(w, "Retry later", http.StatusTooManyRequests)
	}
}

func (c *call) answer(r route, writes bool) {
	c.checkParameters(r)
	switch {
	case c.login == "", c.access == JobToken && !r.openToJobs():
		c.refuse(http.StatusUnauthorized, "401 Unauthorized")
	case writes && c.access == ReadAPI:
		c.reply(http.StatusForbidden, object{
			"error": "insufficient_scope", "scope": "api",
			"error_description": "The request requires higher privileges than provided by the access token.",
		})
	case c.locate():
		r.serve(c)
	}
}

// checkParameters is stricter than GitLab, which ignores a misspelt one.
func (c *call) checkParameters(r route) {
	var fields object
	if len(c.body) > 0 {
		c.check(json.Unmarshal(c.body, &fields))
		if !strings.HasPrefix(c.request.Header.Get("Content-Type"), "application/json") {
			c.t.Errorf("fake GitLab: the body of %s is not labelled as JSON", r.name())
		}
	}
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(fields)), maps.Keys(c.request.URL.Query())) {
		if !slices.Contains(strings.Fields(r.parameters), strings.TrimSuffix(name, "[]")) {
			c.t.Errorf("fake GitLab: %s takes no %q", r.name(), name)
		}
	}
}

// locate finds the project and the merge request in the path, or answers.
func (c *call) locate() bool {
	id := c.request.PathValue("id")
	if id == "" {
		return true
	}
	c.project = c.findProject(id)
	if c.project == nil {
		c.refuse(http.StatusNotFound, "404 Project Not Found")
		return false
	}
	if c.request.Method != http.MethodGet && slices.Contains(c.project.formerPaths, id) {
		c.refuse(http.StatusMethodNotAllowed, "Non GET methods are not allowed for moved projects")
		return false
	}
	if iid := c.request.PathValue("merge_request_iid"); iid != "" {
		c.mr = c.project.mergeRequest(iid)
		if c.mr == nil {
			c.notFound()
			return false
		}
	}
	return true
}

func (c *call) query(name string) string { return c.request.URL.Query().Get(name) }

func (c *call) pathID(name string) int64 {
	id, _ := strconv.ParseInt(c.request.PathValue(name), 10, 64)
	return id
}

// decode refuses a field that into lacks, at any depth.
func (c *call) decode(into any) {
	if len(c.body) == 0 {
		return
	}
	decoder := json.NewDecoder(strings.NewReader(string(c.body)))
	decoder.DisallowUnknownFields()
	c.check(decoder.Decode(into))
}

func (c *call) reply(status int, body any) {
	c.w.Header().Set("Content-Type", "application/json")
	c.w.WriteHeader(status)
	_ = json.NewEncoder(c.w).Encode(body)
}

func (c *call) refuse(status int, message any) { c.reply(status, object{"message": message}) }

func (c *call) notFound() { c.refuse(http.StatusNotFound, "404 Not found") }

func (c *call) forbidden() { c.refuse(http.StatusForbidden, "403 Forbidden") }

func (c *call) replyText(text string) {
	c.w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	fmt.Fprint(c.w, text)
}

// replyPage gives no total, as GitLab gives none for a long list.
func (c *call) replyPage(all []object) {
	const defaultSize, maxSize = 20, 100
	size, _ := strconv.Atoi(c.query("per_page"))
	size = min(cmp.Or(size, defaultSize), maxSize)
	page, _ := strconv.Atoi(c.query("page"))
	page = max(page, 1)
	next := ""
	if page*size < len(all) {
		next = strconv.Itoa(page + 1)
	}
	c.w.Header().Set("X-Page", strconv.Itoa(page))
	c.w.Header().Set("X-Per-Page", strconv.Itoa(size))
	c.w.Header().Set("X-Next-Page", next)
	c.reply(http.StatusOK, all[min((page-1)*size, len(all)):min(page*size, len(all))])
}
