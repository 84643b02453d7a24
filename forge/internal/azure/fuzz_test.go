package azure

import (
	"encoding/json"
	"testing"
)

func FuzzID(f *testing.F) {
	f.Add("acme:project:repository:1:2:3")
	f.Add(":::-1:+2:0x")
	f.Fuzz(func(t *testing.T, text string) {
		read, err := parseID(text)
		if again, _ := parseID(read.String()); err == nil && again != read {
			t.Errorf("%+v is written as %q", read, read)
		}
	})
}

func FuzzThreadPlace(f *testing.F) {
	f.Add(`{"threadContext": {"filePath": "/a.go", "rightFileStart": {"line": 2, "offset": 1}, "rightFileEnd": {"line": 4, "offset": 1}}}`)
	f.Add(`{"threadContext": {"leftFileStart": {"line": 9}}, "pullRequestThreadContext": {"iterationContext": {"firstComparingIteration": 1, "secondComparingIteration": 7}}}`)
	f.Add(`{"threadContext": {"rightFileStart": {"line": -2}, "rightFileEnd": {"line": 4}}, "properties": {"GhGrippy.Markers": {"$value": 1}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var node threadNode
		if json.Unmarshal([]byte(text), &node) != nil {
			return
		}
		at := locate(node, nil)
		for _, lines := range [][2]int{{at.StartLine, at.Line}, {at.OriginalStartLine, at.OriginalLine}} {
			if lines[0] < 0 || lines[0] > lines[1] {
				t.Errorf("it is on lines %v", lines)
			}
		}
	})
}
