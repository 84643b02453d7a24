package record

import (
	"strings"
)

// verbSetter returns a function that settles a remark's verb, given the remark
// as it was: one that was asked for must exist, and a tag new to the text sets
// one. A broken pack stops only a remark that asks for a verb. A verb alone
// gets its label for a text, or it would be posted as a blank comment.
func (r *Record) verbSetter() func(remark *Remark, was Remark) error {
	pack, packErr := r.verbs()
	return func(remark *Remark, was Remark) error {
		if remark.Verb != was.Verb && remark.Verb != "" {
			if packErr != nil {
				return packErr
			}
			verb, err := pack.Verb(remark.Verb)
			remark.Verb = verb.Tag
			if strings.TrimSpace(remark.Title+remark.Body) == "" && remark.Suggestion == nil {
				remark.Body = strings.TrimSpace(verb.Emoji + " " + verb.Label)
			}
			return err
		}
		before, _ := pack.Tagged(was.Body)
		if verb, tagged := pack.Tagged(remark.Body); tagged && verb != before {
			remark.Verb = verb.Tag
		}
		return nil
	}
}
