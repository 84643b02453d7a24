package scenario

import "testing"

func TestStatsSumUpReviewsWithoutTheNetwork(t *testing.T) {
	r := newLongReview(t)
	r.Run("stats").Says("No findings in all repositories")
	r.firstRound()
	r.pr.Push("Delete", r.edited("\ttime.Sleep(retryDelay * 1000)\n", ""))
	r.Run("sync", r.pr.String())
	r.pr.Push("Fix", r.edited("defer resp.Body.Close()", guardedClose))
	r.Run("review", r.pr.String())

	requests := len(r.gh.Requests())
	r.Run("stats", "-R", "Acme/Shop", "--weeks", "4").Prints(
		"acme/shop, last 4 weeks: 4 findings  ···█",
		"shop.go\t██████████ 4\t2\t···█",
		"author\t4\tcorrectness 4",
		"1 push\t███░░░░░░░  25%\t1 of 4",
		"2 pushes\t█████░░░░░  50%\t2 of 4",
		"correctness\t████████░░  80%\t4 of 5")
	r.Run("stats", "--jq", "[.repo, .findings, .acceptance[0].rate]").Prints("[null,4,0.8]")
	r.Run("stats", "-R", "acme/other", "--jq", "[.findings, .files]").Prints("[0,[]]")
	r.Try("stats", "--weeks", "0").Exits(1).Says("from 1 to 520")
	if len(r.gh.Requests()) != requests {
		t.Error("stats asked GitHub")
	}
}
