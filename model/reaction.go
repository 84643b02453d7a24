package model

// A ReactionKind is an emoji that can be put on a comment, by its usual short name.
type ReactionKind string

// The kinds of reaction.
const (
	ReactThumbsUp   ReactionKind = "+1"
	ReactThumbsDown ReactionKind = "-1"
	ReactLaugh      ReactionKind = "laugh"
	ReactHooray     ReactionKind = "hooray"
	ReactConfused   ReactionKind = "confused"
	ReactHeart      ReactionKind = "heart"
	ReactRocket     ReactionKind = "rocket"
	ReactEyes       ReactionKind = "eyes"
)

// ReactionKinds lists them all, in the order in which they are offered.
func ReactionKinds() []ReactionKind {
	return []ReactionKind{ReactThumbsUp, ReactThumbsDown, ReactLaugh, ReactHooray, ReactConfused, ReactHeart, ReactRocket, ReactEyes}
}

// Emoji is the kind's picture.
func (k ReactionKind) Emoji() string {
	return map[ReactionKind]string{
		ReactThumbsUp: "👍", ReactThumbsDown: "👎", ReactLaugh: "😄", ReactHooray: "🎉",
		ReactConfused: "😕", ReactHeart: "❤️", ReactRocket: "🚀", ReactEyes: "👀",
	}[k]
}

// A Reaction is an emoji that one or more people have put on a comment.
type Reaction struct {
	Kind ReactionKind `json:"kind"`
	Mine bool         `json:"mine,omitempty"` // the user is among them
}

// Participants lists the logins of the people who wrote the pull request, spoke on
// it or are asked to review it. The user and apps are left out.
func (p PullRequest) Participants() []string {
	said := []Comment{{Author: p.Author, Mine: p.Mine}}
	for _, review := range p.Reviews {
		said = append(said, review.Comment)
	}
	for _, thread := range p.Threads {
		said = append(said, thread.Comments...)
	}
	said = append(said, p.Comments...)
	for _, login := range p.Requested {
		said = append(said, Comment{Author: login})
	}
	seen := map[string]bool{"": true}
	for _, c := range said {
		seen[c.Author] = seen[c.Author] || c.Mine || c.Bot
	}
	var logins []string
	for _, c := range said {
		if !seen[c.Author] {
			logins = append(logins, c.Author)
		}
		seen[c.Author] = true
	}
	return logins
}
