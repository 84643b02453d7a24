package diff

import "bytes"

// The largest change that is read. Within these a review takes under 1 GiB.
const (
	MaxPatchBytes = 64 << 20
	MaxPatchLines = 2_500_000
	MaxPatchFiles = 50_000
)

// A Size measures text against those limits.
type Size struct{ Bytes, Lines int }

// MaxSize is the size of the largest change.
func MaxSize() Size { return Size{MaxPatchBytes, MaxPatchLines} }

// SizeOf measures one text.
func SizeOf(text []byte) Size { return Size{len(text), bytes.Count(text, []byte("\n"))} }

// Add returns the sum of two sizes.
func (s Size) Add(other Size) Size { return Size{s.Bytes + other.Bytes, s.Lines + other.Lines} }

// Within reports whether neither measure is past the limit's.
func (s Size) Within(limit Size) bool { return s.Bytes <= limit.Bytes && s.Lines <= limit.Lines }
