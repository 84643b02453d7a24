# Model-written and model-labelled. cases.go explains the marks.
cases:
  - name: go/close-before-check
    title: Close the response body
    bug: resp is nil when Get fails, so the deferred call panics.
    words: [nil, panic, before]
    files:
      health/ping.go: |
        | package health
        |
        | import "net/http"
        |
        | func Ping(url string) (int, error) {
        | 	resp, err := http.Get(url)
        ! 	defer resp.Body.Close()
        | 	if err != nil {
        | 		return 0, err
        | 	}
        | 	return resp.StatusCode, nil
        | }
  - name: go/lock-kept
    title: Refuse to overdraw
    bug: The early return leaves the mutex locked.
    words: [unlock, deadlock, locked, release]
    files:
      bank/account.go: |
        | package bank
        |
        | func (a *Account) Withdraw(cents int) error {
        | 	a.mu.Lock()
        + 	if cents <= 0 {
        + 		a.mu.Unlock()
        + 		return ErrAmount
        + 	}
        + 	a.attempts++
        ! 	if cents > a.balance {
        ! 		return ErrFunds
        + 	}
        | 	a.balance -= cents
        | 	a.mu.Unlock()
        | 	return nil
        | }
  - name: go/sql-from-input
    title: Filter orders by status
    bug: The status goes into the query unescaped.
    words: [inject, escap, parameter, sanit]
    files:
      shop/orders.go: |
        | package shop
        |
        | func (s *Server) listOrders(w http.ResponseWriter, r *http.Request) {
        | 	user := userOf(r)
        | 	query := "SELECT id, total FROM orders WHERE user_id = ?"
        + 	if status := r.FormValue("status"); status != "" {
        ! 		query += " AND status = '" + status + "'"
        + 	}
        + 	query += " ORDER BY id DESC"
        | 	rows, err := s.db.QueryContext(r.Context(), query, user.ID)
        | 	respond(w, rows, err)
        | }
  - name: go/one-past-the-end
    title: Add a weighted mean
    bug: The loop reads one element past the end.
    words: [range, bound, off-by, past, panic]
    files:
      stats/mean.go: |
        | package stats
        |
        | type Sample struct{ Value, Weight float64 }
        +
        + func WeightedMean(samples []Sample) float64 {
        + 	var sum, weight float64
        ! 	for i := 0; i <= len(samples); i++ {
        ! 		sum += samples[i].Value * samples[i].Weight
        + 		weight += samples[i].Weight
        + 	}
        + 	if weight == 0 {
        + 		return 0
        + 	}
        + 	return sum / weight
        + }
  - name: go/map-race
    title: Measure the files in parallel
    bug: The goroutines write to one map without a lock.
    words: [race, concurrent, mutex, synchron]
    files:
      disk/sizes.go: |
        | package disk
        |
        | func Sizes(paths []string) map[string]int64 {
        | 	sizes := map[string]int64{}
        + 	var wg sync.WaitGroup
        | 	for _, path := range paths {
        - 		sizes[path] = sizeOf(path)
        + 		wg.Add(1)
        + 		go func() {
        + 			defer wg.Done()
        ! 			sizes[path] = sizeOf(path)
        + 		}()
        | 	}
        + 	wg.Wait()
        | 	return sizes
        | }
  - name: go/nil-from-helper
    title: Greet the user by name
    bug: FindUser returns nil for an unknown id.
    words: [nil, panic, unknown]
    files:
      site/greet.go: |
        | package site
        |
        | func Greeting(id string) string {
        - 	return "Hello"
        + 	hour := time.Now().Hour()
        + 	opening := "Hello, "
        + 	if hour < 12 {
        + 		opening = "Good morning, "
        + 	}
        ! 	return opening + FindUser(id).Name
        | }
      site/users.go: |
        | package site
        |
        | // FindUser returns nil for an unknown id.
        | func FindUser(id string) *User {
        | 	return users[id]
        | }
  - name: go/clean-wrap-error
    title: Name the file in the error
    files:
      conf/load.go: |
        | package conf
        |
        | func Load(path string) (Config, error) {
        | 	data, err := os.ReadFile(path)
        | 	if err != nil {
        - 		return Config{}, err
        + 		return Config{}, fmt.Errorf("load %s: %w", path, err)
        | 	}
        | 	return parse(data)
        | }
  - name: go/clean-defer-unlock
    title: Release the lock with defer
    files:
      cache/get.go: |
        | package cache
        |
        | func (c *Cache) Get(key string) (string, bool) {
        | 	c.mu.RLock()
        + 	defer c.mu.RUnlock()
        | 	value, ok := c.items[key]
        - 	c.mu.RUnlock()
        | 	return value, ok
        | }
  - name: go/clean-preallocate
    title: Allocate the names once
    files:
      team/names.go: |
        | package team
        |
        | func Names(members []Member) string {
        - 	var names []string
        + 	names := make([]string, 0, len(members))
        | 	for _, m := range members {
        | 		names = append(names, m.Name)
        | 	}
        | 	return strings.Join(names, ", ")
        | }
