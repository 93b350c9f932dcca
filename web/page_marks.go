package web

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// marks are the sentences that the user pinned and dropped. Each is named by a
// token: its id, a dot and a digest of its text. The id holds only for one
// edition of the articles; the digest finds the sentence again after an edit.
type marks struct {
	edition     string
	pins, drops []string
}

// parseMarks reads what String wrote: "EDITION +PIN +PIN -DROP".
func parseMarks(encoded string) marks {
	var m marks
	for word := range strings.FieldsSeq(encoded) {
		switch word[0] {
		case '+':
			m.pins = append(m.pins, word[1:])
		case '-':
			m.drops = append(m.drops, word[1:])
		default:
			m.edition = word
		}
	}
	return m
}

func (m *marks) String() string {
	words := []string{m.edition}
	for _, token := range m.pins {
		words = append(words, "+"+token)
	}
	for _, token := range m.drops {
		words = append(words, "-"+token)
	}
	return strings.Join(words, " ")
}

func (m *marks) clear(tokens ...string) {
	named := setOf(tokens)
	isNamed := func(token string) bool { return named[token] }
	m.pins, m.drops = slices.DeleteFunc(m.pins, isNamed), slices.DeleteFunc(m.drops, isNamed)
}

func (m *marks) pin(tokens ...string) {
	m.clear(tokens...)
	m.pins = append(m.pins, tokens...)
}

func (m *marks) drop(tokens ...string) {
	m.clear(tokens...)
	m.drops = append(m.drops, tokens...)
}

// relocate finds each marked sentence in a reply for the articles as they now
// are. It clears those that are gone, and returns how many of them were pins.
func (m *marks) relocate(reply *api.Reply) (lostPins int) {
	places := map[string]string{}
	for _, article := range slices.Backward(reply.Articles) {
		if article.Known {
			continue
		}
		for _, sentence := range slices.Backward(article.Sentences) {
			token := tokenOf(sentence.ID, sentence.Text)
			for _, key := range placeKeys(token) {
				places[key] = token
			}
		}
	}
	taken := map[string]bool{}
	find := func(tokens []string) (found []string) {
		for _, token := range tokens {
			keys := placeKeys(token)
			if place := cmp.Or(places[keys[0]], places[keys[1]], places[keys[2]]); place != "" && !taken[place] {
				found, taken[place] = append(found, place), true
			}
		}
		return found
	}
	pins := len(m.pins)
	m.pins, m.drops = find(m.pins), find(m.drops)
	return pins - len(m.pins)
}

// placeKeys lists the ways to find a token's text again, best first: under the
// same id, in the same article, anywhere.
func placeKeys(token string) [3]string {
	id, textDigest, _ := strings.Cut(token, ".")
	article, _, _ := strings.Cut(id, "s")
	return [3]string{token, article + "." + textDigest, textDigest}
}

// savedMarks returns the pins and drops of a saved request. They carry no
// edition, since a later release may number the sentences differently.
func savedMarks(request api.Request, reply *api.Reply) marks {
	texts := map[string]string{}
	for _, article := range reply.Articles {
		for _, sentence := range article.Sentences {
			texts[sentence.ID] = sentence.Text
		}
	}
	tokensOf := func(ids []string) (tokens []string) {
		for _, id := range ids {
			tokens = append(tokens, tokenOf(id, texts[id]))
		}
		return tokens
	}
	return marks{pins: tokensOf(request.Pin), drops: tokensOf(request.Exclude)}
}

func tokenOf(id, text string) string { return id + "." + digest(crc32.ChecksumIEEE([]byte(text))) }

func digest(sum uint32) string { return strconv.FormatUint(uint64(sum), 36) }

// editionOf digests all that can change which sentence an id names, or whether
// it may be pinned.
func editionOf(request api.Request) string {
	sum := crc32.NewIEEE()
	for _, a := range request.Articles {
		_, _ = fmt.Fprintln(sum, len(a.Text), a.Text, a.Title, a.Headings, a.Captions, a.Known, request.Language) // A hash takes every write.
	}
	return digest(sum.Sum32())
}

func idsOf(tokens []string) []string {
	var ids []string
	for _, token := range tokens {
		id, _, _ := strings.Cut(token, ".")
		ids = append(ids, id)
	}
	return ids
}

func setOf(list []string) map[string]bool {
	set := make(map[string]bool, len(list))
	for _, item := range list {
		set[item] = true
	}
	return set
}
