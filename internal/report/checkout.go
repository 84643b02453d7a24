package report

// Checkout is what checkout prints: the worktree that it made, moved or removed.
type Checkout struct {
	Path string `json:"path"`
}
