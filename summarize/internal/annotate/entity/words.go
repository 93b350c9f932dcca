package entity

import (
	"maps"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// class is the set of a lexicon's lists that hold a word.
type class uint64

const (
	male class = 1 << iota
	female
	honorific
	role
	modifier
	label
	particle
	company
	body
	firm
	nation
	place
	familiar
	opener
	relation
	suffix
	given
	relative
	joiner
	personal
	possessive
	maybePossessive
	impersonal
	definite
	indefinite
	pointing
	maybePointing
	preposition
	locating
	defining
	completing
	backward
	here
	proForm
	vague
	unique

	gender = male | female
	// title is what may stand before a name and is no part of it.
	title = honorific | role | label
)

// sections names the lists. The lexicon's file names.txt explains each.
var sections = map[string]class{
	"name male": male, "name female": female, "name honorific": honorific, "name role": role, "name modifier": modifier,
	"name label": label, "name particle": particle, "name company": company, "name body": body, "name firm": firm,
	"name nation": nation, "name country": place, "name place": place, "name initials": familiar,
	"name given": given, "name given male": given | male, "name given female": given | female,
	"name opener": opener, "name relation": relation, "name suffix": suffix, "name relative": relative, "name of": joiner,
	"reference personal": personal, "reference possessive": possessive, "reference either": maybePossessive,
	"reference other": impersonal, "reference definite": definite, "reference indefinite": indefinite,
	"reference pointing": pointing, "reference maybe pointing": maybePointing, "name preposition": preposition, "reference locating": locating, "reference defining": defining,
	"reference completing": completing, "reference backward": backward, "reference here": here, "reference pro-form": proForm, "reference vague": vague, "reference known": unique,
}

var classes = lang.Derive(func(l *lang.Language) *lang.Table[class] {
	words := lang.TableFor[class](l, maps.Keys(sections))
	for section, c := range sections {
		for word := range l.Words(section) {
			*words.Add(word) |= c
		}
	}
	return words
})
