package codenav

import "sync"

// A memo keeps each value that was computed without error. After an error, such
// as a cancellation, the caller gets the value as far as it came.
type memo[V any] struct {
	// limit, if set, is how many values it takes before it drops those that were
	// not used since the last time. With weigh it is their weight instead.
	limit int
	weigh func(V) int

	mu            sync.Mutex
	values, older map[string]V
	weight        int
}

func (m *memo[V]) get(key string, compute func() (V, error)) V {
	if value, known := m.lookup(key); known {
		return value
	}
	value, err := compute()
	if err == nil {
		m.put(key, value)
	}
	return value
}

func (m *memo[V]) lookup(key string) (V, bool) {
	m.mu.Lock()
	value, known := m.values[key]
	old, wasKnown := m.older[key]
	m.mu.Unlock()
	if !known && wasKnown {
		m.put(key, old)
		return old, true
	}
	return value, known
}

func (m *memo[V]) put(key string, value V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil || (m.limit > 0 && m.weight >= m.limit) {
		m.older = m.values
		m.values = map[string]V{}
		m.weight = 0
	}
	m.values[key] = value
	m.weight++
	if m.weigh != nil {
		m.weight += m.weigh(value)
	}
}
