package host

import (
	"slices"
	"strings"
	"sync"
)

// Projects are where to search on a host that cannot be searched as a whole. Each
// is a repository's Owner. It is safe for concurrent use.
type Projects struct {
	mu     sync.Mutex
	owners []string
}

// Add passes over those that are known.
func (p *Projects) Add(owners ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, owner := range owners {
		if !slices.ContainsFunc(p.owners, func(known string) bool { return strings.EqualFold(known, owner) }) {
			p.owners = append(p.owners, owner)
		}
	}
}

// All is in the order of their adding.
func (p *Projects) All() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.owners)
}
