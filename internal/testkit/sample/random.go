package sample

import (
	"bytes"
	"math/rand/v2"
)

// RandomFile draws lines from so few words that many repeat, some of which look like a diff.
func RandomFile(random *rand.Rand, lines int) []byte {
	words := []string{"a", "b", "}", "", "\tc", "d\r", "@@ -1 +1 @@", `\ e`}
	words = words[:2+random.IntN(len(words)-1)]
	var out bytes.Buffer
	for range lines {
		out.WriteString(words[random.IntN(len(words))] + "\n")
	}
	if random.IntN(4) == 0 {
		return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
	}
	return out.Bytes()
}
