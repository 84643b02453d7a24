# Model-written and model-labelled. cases.go explains the marks.
cases:
  - name: go/close-before-check
    title: Close the response body
    bug: resp is nil when Get fails, so the deferred call panics.
    words: [nil, panic, before]
    fix:
      - {old: "\tdefer resp.Body.Close()\n\tif err != nil {\n\t\treturn 0, err\n\t}\n", new: "\tif err != nil {\n\t\treturn 0, err\n\t}\n\tdefer resp.Body.Close()\n"}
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
    fix:
      - {old: "return ErrFunds", new: "a.mu.Unlock()\n\t\treturn ErrFunds"}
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
    fix:
      - {old: "\tif status :=", new: "\targs := []any{user.ID}\n\tif status :="}
      - {old: "'\" + status + \"'\"", new: "?\"\n\t\targs = append(args, status)"}
      - {old: "query, user.ID", new: "query, args..."}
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
    fix:
      - {old: "i <= len", new: "i < len"}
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
    fix:
      - {old: "\tvar wg", new: "\tvar mu sync.Mutex\n\tvar wg"}
      - {old: "sizes[path] = sizeOf(path)", new: "size := sizeOf(path)\n\t\t\tmu.Lock()\n\t\t\tsizes[path] = size\n\t\t\tmu.Unlock()"}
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
    fix:
      - {old: "return opening + FindUser(id).Name", new: "if user := FindUser(id); user != nil {\n\t\treturn opening + user.Name\n\t}\n\treturn opening + \"stranger\""}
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
  - name: go/caller-keeps-old-order
    title: Take the destination first, as io.Copy does
    bug: Save still passes the source first, and overwrites the live file.
    words: ["nightly", ".bak", "live file"]
    fix:
      - {in: nightly/save.go, old: "live, live+\".bak\"", new: "live+\".bak\", live"}
    files:
      mirror/copy.go: |
        | package mirror
        |
        - func Duplicate(src, dst string) error {
        ! func Duplicate(dst, src string) error {
        | 	data, err := os.ReadFile(src)
        | 	if err != nil {
        | 		return err
        | 	}
        | 	return os.WriteFile(dst, data, 0o600)
        | }
      nightly/save.go: |
        | package nightly
        |
        | import "example.com/app/mirror"
        |
        | func Save(live string) error {
        | 	return mirror.Duplicate(live, live+".bak")
        | }
  - name: go/callee-locks-too
    title: Drop the oldest entry when full
    bug: Remove takes the lock that Put holds.
    words: ["deadlock", "reentrant", "re-entrant", "already held", "already hold"]
    fix:
      - {old: "c.Remove(c.oldest())", new: "delete(c.items, c.oldest())"}
    files:
      cache/put.go: |
        | package cache
        |
        | func (c *Cache) Put(key, value string) {
        | 	c.mu.Lock()
        | 	defer c.mu.Unlock()
        + 	if _, known := c.items[key]; !known && len(c.items) >= c.limit {
        ! 		c.Remove(c.oldest())
        + 	}
        | 	c.items[key] = value
        | }
      cache/remove.go: |
        | package cache
        |
        | func (c *Cache) Remove(key string) {
        | 	c.mu.Lock()
        | 	defer c.mu.Unlock()
        | 	delete(c.items, key)
        | }
  - name: go/sentinel-now-wrapped
    title: Name the missing key
    bug: statusOf compares with ==, so a missing key becomes a 500.
    words: ["statusof", "404", "500", "statusnotfound"]
    fix:
      - {in: web/status.go, old: "err == store.ErrMissing", new: "errors.Is(err, store.ErrMissing)"}
    files:
      store/get.go: |
        | package store
        |
        | func (s *Store) Get(key string) ([]byte, error) {
        | 	value, ok := s.values[key]
        | 	if !ok {
        - 		return nil, ErrMissing
        ! 		return nil, fmt.Errorf("%q: %w", key, ErrMissing)
        | 	}
        | 	return value, nil
        | }
      web/status.go: |
        | package web
        |
        | import "example.com/app/store"
        |
        | func statusOf(err error) int {
        | 	if err == store.ErrMissing {
        | 		return http.StatusNotFound
        | 	}
        | 	return http.StatusInternalServerError
        | }
  - name: go/order-that-search-needs
    title: Block many ids at once
    bug: Admits searches the list as if it were sorted.
    words: ["sort", "binary"]
    fix:
      - {old: "ids...)", new: "ids...)\n\tslices.Sort(l.blockedIDs)"}
    files:
      bans/add.go: |
        | package bans
        |
        | func (l *List) Add(id int) {
        | 	at, _ := slices.BinarySearch(l.blockedIDs, id)
        | 	l.blockedIDs = slices.Insert(l.blockedIDs, at, id)
        | }
        +
        + func (l *List) Import(ids []int) {
        + 	l.imports++
        ! 	l.blockedIDs = append(l.blockedIDs, ids...)
        + }
      bans/admit.go: |
        | package bans
        |
        | func (l *List) Admits(id int) bool {
        | 	_, found := slices.BinarySearch(l.blockedIDs, id)
        | 	return !found
        | }
  - name: go/buffer-is-reused
    title: Keep the recent frames
    bug: Next returns its own buffer, so every kept frame is overwritten.
    words: ["overwrit", "reuse", "alias", "scratch"]
    fix:
      - {old: "h.recent, frame)", new: "h.recent, bytes.Clone(frame))"}
    files:
      wire/recent.go: |
        | package wire
        |
        | func (h *Hub) receive(r *Reader) error {
        | 	frame, err := r.Next()
        | 	if err != nil {
        | 		return err
        | 	}
        + 	if len(h.recent) == 10 {
        + 		h.recent = h.recent[1:]
        + 	}
        + 	h.count++
        ! 	h.recent = append(h.recent, frame)
        | 	return h.send(frame)
        | }
      wire/reader.go: |
        | package wire
        |
        | func (r *Reader) Next() ([]byte, error) {
        | 	n, err := r.conn.Read(r.scratch)
        | 	return r.scratch[:n], err
        | }
  - name: go/clean-never-empty
    title: Show the first recipient
    files:
      mail/summary.go: |
        | package mail
        |
        | func Summary(m Message) string {
        - 	return m.Subject
        + 	return m.Subject + " to " + Recipients(m)[0]
        | }
      mail/recipients.go: |
        | package mail
        |
        | func Recipients(m Message) []string {
        | 	if len(m.To) == 0 {
        | 		return []string{"undisclosed"}
        | 	}
        | 	return m.To
        | }
  - name: go/clean-caller-locks
    title: Count the hits
    files:
      pages/visit.go: |
        | package pages
        |
        | func (s *Site) record(page string) {
        | 	s.last = page
        + 	s.hits[page]++
        | }
      pages/site.go: |
        | package pages
        |
        | func NewSite() *Site { return &Site{hits: map[string]int{}} }
        |
        | func (s *Site) Visit(page string) {
        | 	s.mu.Lock()
        | 	defer s.mu.Unlock()
        | 	s.record(page)
        | }
