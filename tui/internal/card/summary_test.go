package card

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestABotsCommentIsSummedUpWithoutItsTags(t *testing.T) {
	body := "<details open=\"\">\n<summary><img src=\"p1.svg\" alt=\"P1\"> A leak in Vec<T></summary>\n\nClose it.\n</details>"
	if got := Summary(model.Finding{Wording: model.Wording{Body: body}}); got != "[P1] A leak in Vec<T>" {
		t.Errorf("got %q", got)
	}
}
