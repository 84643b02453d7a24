package codenav

import "sync"

// A memo keeps each value that was computed without error. After an error, such
// as a cancellation, the caller gets the value as far as it came.
type memo[V any] struct {
	// limit, if set, is how many values it holds before it starts afresh.
	limit int

	mu     sync.Mutex
	values map[string]V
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
	defer m.mu.Unlock()
	value, known := m.values[key]
	return value, known
}

func (m *memo[V]) put(key string, value V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil || len(m.values) == m.limit {
		m.values = map[string]V{}
	}
	m.values[key] = value
}
