package fakegithub

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"time"
)

// A Request is one entry in the server's log.
type Request struct {
	Index int    // counts from 0
	Login string // empty for a token that is not valid
	// Name is a GraphQL operation's name, or a REST path without its prefix.
	Name string
	// Mutations names a writing request's mutations, one for each alias.
	Mutations []string
	Variables map[string]any
	At        time.Time
}

// Writes reports whether the request tried to change anything.
func (r Request) Writes() bool { return len(r.Mutations) > 0 }

// A Failure is a way in which a request can go wrong.
type Failure string

// The failures. A rate limit asks for no wait at all, so that tests need none.
const (
	Drop         Failure = "drop"          // close the connection
	Hang         Failure = "hang"          // say nothing until the client gives up
	ServerError  Failure = "500"           // with a JSON body
	BadGateway   Failure = "502"           // with an HTML body
	RateLimit    Failure = "rate limit"    // 403 with Retry-After
	QuotaSpent   Failure = "quota spent"   // 200 with RATE_LIMITED, or 429 for REST
	QuietLimit   Failure = "quiet limit"   // 200 with an error of no type that names the limit, or as RateLimit for REST
	GraphQLFault Failure = "graphql fault" // 200 with an error of no type
)

// A Fault is what a hook does to a request. The zero value does nothing.
type Fault struct {
	Failure Failure
	// Applied lets the request take effect before it fails.
	Applied bool
	// LandsBefore names a mutation. The failed request takes effect just before
	// the next that calls it, as when GitHub works on after cutting a client off.
	LandsBefore string
	// Behind answers a reading of the pull request as it stood so many writes ago.
	// It needs Rules.Replicated.
	Behind int
	// Then runs before the client hears anything, and after the request took
	// effect if it does. It may kill the client, or push.
	Then func()
}

// Writes returns the requests so far that tried to change anything.
func (s *Server) Writes() []Request {
	return slices.DeleteFunc(s.Requests(), func(r Request) bool { return !r.Writes() })
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if r.Host == logHost {
		s.serveLog(w, r)
		return
	}
	entry, answer := s.route(r)
	_, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")

	unlock := s.lock()
	who, known := s.tokens[token]
	entry.Login = who.login
	entry.At = time.Now()
	hook := s.Note(&entry, &entry.Index)
	unlock()

	var fault Fault
	if hook != nil {
		fault = hook(entry)
	}
	reply := httptest.NewRecorder()
	unlock = s.lock()
	switch respond := func() *httptest.ResponseRecorder { return answer.record(who) }; {
	case fault.LandsBefore != "":
		s.delays.hold(fault.LandsBefore, respond)
	case fault.Failure != "" && !fault.Applied:
	case !known:
		writeMessage(reply, http.StatusUnauthorized, "Bad credentials")
	case entry.Writes() && !s.admitWrite():
		writeSecondaryLimit(reply, s.rules.Window)
	case entry.Writes():
		reply = s.delays.write(entry, respond)
	case entry.Name == "PullRequest" && s.rules.Replicated:
		reply = s.delays.read(fault.Behind, respond)
	default:
		reply = respond()
	}
	unlock()
	if fault.Then != nil {
		fault.Then()
	}
	if fault.Failure != "" {
		fail(w, r, fault.Failure)
		return
	}
	maps.Copy(w.Header(), reply.Header())
	w.WriteHeader(reply.Code)
	_, _ = w.Write(reply.Body.Bytes())
}

// A responder answers a request, under the lock.
type responder func(http.ResponseWriter, viewer)

func (answer responder) record(who viewer) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	answer(reply, who)
	return reply
}

func (s *Server) route(r *http.Request) (Request, responder) {
	host := "api.github.com"
	graphQL := "/graphql"
	rest := "/"
	if s.enterprise() {
		host = s.Host
		graphQL = "/api/graphql"
		rest = "/api/v3/"
	}
	path, isREST := strings.CutPrefix(r.URL.Path, rest)
	switch {
	case r.Host == host && r.URL.Path == graphQL && r.Method == http.MethodPost:
		return s.routeGraphQL(r)
	case r.Host == host && isREST && r.Method == http.MethodGet:
		return Request{Name: path}, func(w http.ResponseWriter, _ viewer) { s.serveREST(w, r, path) }
	case r.Host == host && isREST:
		return s.routeWrite(r, path)
	}
	return Request{Name: r.URL.Path}, func(w http.ResponseWriter, _ viewer) { s.unmodelled(w, r) }
}

func (s *Server) unmodelled(w http.ResponseWriter, r *http.Request) {
	s.check(fmt.Errorf("unexpected request: %s %s%s", r.Method, r.Host, r.URL))
	writeMessage(w, http.StatusNotFound, "Not Found")
}

func (s *Server) admitWrite() bool {
	s.writes = slices.DeleteFunc(s.writes, func(at time.Time) bool { return time.Since(at) >= s.rules.Window })
	if len(s.writes) >= s.rules.Writes {
		return false
	}
	s.writes = append(s.writes, time.Now())
	return true
}

func fail(w http.ResponseWriter, r *http.Request, failure Failure) {
	switch failure {
	case Hang:
		<-r.Context().Done()
		panic(http.ErrAbortHandler)
	case Drop:
		panic(http.ErrAbortHandler)
	case ServerError:
		writeMessage(w, http.StatusInternalServerError, "Server Error")
	case BadGateway:
		w.WriteHeader(http.StatusBadGateway)
		fmt.Fprint(w, "<html><title>502 Bad Gateway</title></html>")
	case RateLimit:
		writeSecondaryLimit(w, 0)
	case QuotaSpent:
		w.Header().Set("X-Ratelimit-Remaining", "0")
		now := time.Now().Add(time.Hour) // the client's clock is wrong
		w.Header().Set("Date", now.UTC().Format(http.TimeFormat))
		w.Header().Set("X-Ratelimit-Reset", fmt.Sprint(now.Unix()))
		if r.Method == http.MethodGet {
			writeMessage(w, http.StatusTooManyRequests, "API rate limit exceeded")
			return
		}
		writeProblem(w, problem{Type: "RATE_LIMITED", Message: "API rate limit exceeded"})
	case QuietLimit:
		if r.Method == http.MethodGet {
			writeSecondaryLimit(w, 0)
			return
		}
		w.Header().Set("Retry-After", "0")
		writeProblem(w, problem{Message: "You have exceeded a secondary rate limit."})
	case GraphQLFault:
		if r.Method == http.MethodGet {
			writeMessage(w, http.StatusInternalServerError, "Server Error")
			return
		}
		writeProblem(w, problem{Message: "Something went wrong while executing your query."})
	}
}

func writeSecondaryLimit(w http.ResponseWriter, wait time.Duration) {
	w.Header().Set("Retry-After", fmt.Sprint(int((wait+time.Second-1)/time.Second)))
	writeMessage(w, http.StatusForbidden, "You have exceeded a secondary rate limit.")
}

func writeProblem(w http.ResponseWriter, p problem) {
	writeJSON(w, http.StatusOK, object{"errors": []problem{p}})
}

func writeMessage(w http.ResponseWriter, status int, message string) {
	writeJSON(w, status, object{"message": message})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value)
}
