// Package sample makes up the contents of files for tests.
package sample

import (
	"fmt"
	"strings"
)

// Lines returns so many lines, each the format with its number, from 1.
func Lines(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i+1)
	}
	return text.String()
}
