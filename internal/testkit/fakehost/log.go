// Package fakehost holds what the fakes of the code hosts have in common.
package fakehost

import (
	"slices"
	"sync"
)

// A Log keeps a server's requests, and the hook that gives them faults.
type Log[Request, Fault any] struct {
	mu       sync.Mutex
	requests []Request
	hook     func(Request) Fault
}

// Intercept calls hook before each request is served. Nil removes the hook.
func (l *Log[Request, Fault]) Intercept(hook func(Request) Fault) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.hook = hook
}

// Requests returns every request so far.
func (l *Log[Request, Fault]) Requests() []Request {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.requests)
}

// Note logs a request once its index is set. It returns the hook for the server
// to call outside its own lock, or nil.
func (l *Log[Request, Fault]) Note(request *Request, index *int) (hook func(Request) Fault) {
	l.mu.Lock()
	defer l.mu.Unlock()
	*index = len(l.requests)
	l.requests = append(l.requests, *request)
	return l.hook
}
