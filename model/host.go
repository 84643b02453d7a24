package model

import (
	"fmt"
	"path"
	"strconv"
	"strings"
	"unicode"
)

// A HostKind is the software that a code host runs.
type HostKind string

// The kinds of host.
const (
	GitHub HostKind = ""
	GitLab HostKind = "gitlab"
	Azure  HostKind = "azure"
	// Gitea stands for Forgejo too.
	Gitea HostKind = "gitea"
)

// Name is what people call it.
func (k HostKind) Name() string {
	switch k {
	case GitLab:
		return "GitLab"
	case Azure:
		return "Azure DevOps"
	case Gitea:
		return "Gitea"
	}
	return "GitHub"
}

// SiteURL is the front page of the repository's host, without a final slash.
func (r Repository) SiteURL() string {
	scheme := "https://"
	if r.PlainHTTP {
		scheme = "http://"
	}
	authority, prefix, _ := strings.Cut(r.Host, "/")
	return strings.TrimSuffix(scheme+escape(authority, ":[]")+"/"+escape(prefix, pathMarks), "/")
}

// URL is the repository's web page.
func (r Repository) URL() string {
	page := "/" + r.String()
	if r.Kind == Azure {
		page = path.Join("/", r.Owner, "_git", r.Name)
	}
	return r.SiteURL() + escape(page, pathMarks)
}

// pathMarks may stand in a URL's path as they are.
const pathMarks = "$&+,/:;=@"

// escape percent-encodes all but the unreserved characters and some marks. Importing
// net/url here would make package headstart wait for the slow libraries.
func escape(text, marks string) string {
	var escaped strings.Builder
	for _, b := range []byte(text) {
		isASCII := b <= unicode.MaxASCII
		isWordByte := unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b))
		if (isASCII && isWordByte) || strings.IndexByte("-_.~"+marks, b) >= 0 {
			escaped.WriteByte(b)
		} else {
			fmt.Fprintf(&escaped, "%%%02X", b)
		}
	}
	return escaped.String()
}

// URL is the pull request's web page.
func (r PullRequestRef) URL() string {
	section := map[HostKind]string{GitHub: "/pull/", GitLab: "/-/merge_requests/", Azure: "/pullrequest/", Gitea: "/pulls/"}
	return r.Repository.URL() + section[r.Repository.Kind] + strconv.Itoa(r.Number)
}

// Traits say how a host differs from GitHub, whose traits are the zero value.
type Traits struct {
	Publishing Publishing `json:"publishing,omitempty"`
	// Suggestions is how a comment offers replacement code.
	Suggestions SuggestionSyntax `json:"suggestions,omitempty"`

	// NoRanges says that a comment is on one line only, and NoFileComments that it
	// cannot be on a whole file.
	NoRanges       bool `json:"no_ranges,omitempty"`
	NoFileComments bool `json:"no_file_comments,omitempty"`
	// NoReplies says that a reply is only another comment on the same line.
	NoReplies bool `json:"no_replies,omitempty"`
	// NoResolving says that threads are resolved and reopened only in the browser.
	NoResolving bool `json:"no_resolving,omitempty"`
	NoReactions bool `json:"no_reactions,omitempty"`
	// OwnVerdicts says that an author may approve, or ask for changes.
	OwnVerdicts bool `json:"own_verdicts,omitempty"`
	// LooseApproval says that the host takes an approval whatever the head is.
	LooseApproval bool `json:"loose_approval,omitempty"`
	// SlashCommands says that a line which begins with a slash runs as a command.
	SlashCommands bool `json:"slash_commands,omitempty"`
}

// Publishing is a host's way of taking a review.
type Publishing string

// The ways of publishing.
const (
	// PublishDraft fills a private review, and then submits it whole.
	PublishDraft Publishing = ""
	// PublishNotes makes private notes and publishes them, which can fail halfway.
	PublishNotes Publishing = "notes"
	// PublishAtOnce sends the whole review in one call.
	PublishAtOnce Publishing = "at_once"
	// PublishSeparately has no drafts: each comment is public as it is made.
	PublishSeparately Publishing = "separately"
)

// A SuggestionSyntax is how a host's comments offer replacement code.
type SuggestionSyntax string

// The syntaxes.
const (
	// SuggestRange is a suggestion block, which replaces the comment's lines.
	SuggestRange SuggestionSyntax = ""
	// SuggestOffsets is a block that counts its lines, as in suggestion:-2+0.
	SuggestOffsets SuggestionSyntax = "offsets"
	// SuggestNothing leaves the code to be copied.
	SuggestNothing SuggestionSyntax = "none"
)
