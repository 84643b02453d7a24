package diff

// The largest change that is read. Within these a review takes under 1 GiB.
const (
	MaxPatchBytes = 64 << 20
	MaxPatchLines = 2_500_000
)
