//go:build measure

package eval

import (
	"os"
	"path/filepath"
	"testing"
)

func TestReadLabelsOnThePublicSet(t *testing.T) {
	folder := os.Getenv("GRIPPY_TEST_DATA")
	if folder == "" {
		t.Skip("set GRIPPY_TEST_DATA to the folder with review-labels.jsonl, the AACR-Bench selection")
	}
	file, err := os.Open(filepath.Join(folder, "review-labels.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	all, err := ReadLabels(file)
	labels := 0
	for _, pr := range all {
		labels += len(pr.Labels)
	}
	if err != nil || len(all) != 22 || labels != 128 {
		t.Errorf("%d pull requests with %d labels, %v", len(all), labels, err)
	}
}
