package lifecycle

import (
	"strconv"
	"unicode"

	"github.com/gh-grippy/gh-grippy/model"
)

// A digest is an FNV-1a hash of code without its white space, so that
// re-indented lines and other line ends compare equal. An invalid byte counts
// as U+FFFD, which is what it has become in a stored anchor.
type digest uint64

// emptyDigest is the digest of no code, FNV's offset basis.
const emptyDigest digest = 14695981039346656037

func (d digest) add(value uint64) digest { return (d ^ digest(value)) * 1099511628211 }

func (d digest) addText(text string) digest {
	for _, r := range text {
		if !isSpace(r) {
			d = d.add(uint64(r))
		}
	}
	return d
}

// isSpace is unicode.IsSpace with the usual characters of code decided first.
func isSpace(r rune) bool {
	if r > ' ' && r < unicode.MaxASCII {
		return false
	}
	return unicode.IsSpace(r)
}

func (d digest) addLines(lines []string) digest {
	for _, line := range lines {
		d = d.addText(line)
	}
	return d
}

func digests(lines []string) []digest {
	sums := make([]digest, len(lines))
	for i, line := range lines {
		sums[i] = emptyDigest.addText(line)
	}
	return sums
}

// sameCode compares code without regard to white space or where lines break.
func sameCode(a, b []string) bool { return emptyDigest.addLines(a) == emptyDigest.addLines(b) }

// letters counts letters and digits, which measures how much a line says.
func letters(lines ...string) (count int) {
	for _, line := range lines {
		for _, r := range line {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				count++
			}
		}
	}
	return count
}

func (d digest) String() string { return strconv.FormatUint(uint64(d), 36) }

// fileDigest stands for what a change does to a file, wherever in it that is.
func fileDigest(file model.File) string {
	sum := emptyDigest
	for _, h := range file.Hunks {
		for _, l := range h.Lines {
			switch {
			case l.Added():
				sum = sum.add('+').addExact(l)
			case l.Deleted():
				sum = sum.add('-').addExact(l)
			}
		}
	}
	if len(file.Hunks) == 0 && file.NewBlob != file.OldBlob {
		sum = sum.addText(file.NewBlob)
	}
	if file.OldMode != "" && file.NewMode != "" && file.OldMode != file.NewMode {
		sum = sum.addText(file.NewMode)
	}
	return sum.String()
}

func (d digest) addExact(line model.Line) digest {
	for i := range len(line.Text) {
		d = d.add(uint64(line.Text[i]))
	}
	if line.NoNewline {
		return d
	}
	return d.add('\n')
}
