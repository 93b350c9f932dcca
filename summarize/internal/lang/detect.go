package lang

import (
	"math/bits"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	// A text is sampled in up to windows places of windowBytes each, so that a
	// banner in another language at its top cannot decide.
	windows     = 16
	windowBytes = 128
	// fullVote is what a word gives when one language alone has it.
	fullVote = 12
	// clearLead ends the sampling early.
	clearLead = 5 * fullVote
	// A text of manyWords or more is named only if one word in rareVotes
	// belongs to the winner's list.
	manyWords = 12
	rareVotes = 10
	// In a longer text, a few chance matches name no language but the first.
	fewestDistinct = 3
	// longestElided is the most letters of a word such as "l'", after which a whole one follows.
	longestElided = 2
)

// mostLanguages is how many there can be, for each has a bit in a set.
const mostLanguages = 64

// script is an alphabet and the languages written in it, by precedence.
type script struct {
	letters   *unicode.RangeTable
	languages []*Language
}

// roll lists those who take part in a vote.
type roll struct {
	languages []*Language
	// scripts starts with Latin, the script of the first language.
	scripts []script
	// voters maps a frequent word to the set of the places in languages of those that use it.
	voters map[string]uint64
}

var theRoll = sync.OnceValue(func() *roll {
	r := &roll{languages: languages(), voters: make(map[string]uint64, 50*len(languages()))}
	for i, l := range r.languages {
		for word := range l.Words("vote") {
			r.voters[word] |= 1 << i
		}
		for name := range strings.FieldsSeq(l.Setting("script")) {
			at := slices.IndexFunc(r.scripts, func(s script) bool { return s.letters == unicode.Scripts[name] })
			if at < 0 {
				at, r.scripts = len(r.scripts), append(r.scripts, script{letters: unicode.Scripts[name]})
			}
			r.scripts[at].languages = append(r.scripts[at].languages, l)
		}
	}
	return r
})

// tally is the support for one language.
type tally struct {
	votes, hits int
	// variety has about one bit set for each distinct word that voted.
	variety uint64
}

// ballot counts the evidence in the samples of one text.
type ballot struct {
	*roll
	tallies [mostLanguages]tally // by place in languages
	letters [mostLanguages]int   // by place in scripts; those of no script count as Latin
	// wide holds the letters outside ASCII.
	wide  []rune
	words int
}

// Detect names the language of text from a bounded sample, by its script or by
// a vote of frequent words. The code is [Unknown] if neither tells.
func Detect(text string) *Language {
	b := ballot{roll: theRoll()}
	step := max(windowBytes, len(text)/windows+1)
	// The order spreads the first few samples over the whole text.
	taken := 0
	for _, window := range [windows]int{8, 2, 12, 5, 10, 0, 14, 6, 3, 9, 13, 1, 7, 11, 4, 15} {
		if start := window * step; start < len(text) {
			b.count(text, start)
			taken++
		}
		if taken < 2 {
			continue
		}
		if _, lead := b.leader(); lead >= clearLead {
			break
		}
	}
	return b.winner()
}

// count takes the votes of the words that begin in the window at start.
func (b *ballot) count(text string, start int) {
	sample := text[start:min(len(text), start+windowBytes+longestEntry)]
	next := func(s string) (word, rest string) { // past a rule or an indent of any length
		return NextWord(strings.TrimLeftFunc(s, func(r rune) bool { return !InWord(r) }))
	}
	word, rest := next(sample)
	if start > 0 && strings.HasPrefix(strings.ToValidUTF8(sample, ""), word) { // it may be the end of one
		word, rest = next(rest)
	}
	for ; word != "" && len(sample)-len(rest)-len(word) <= windowBytes; word, rest = next(rest) {
		if !b.countLetters(word) {
			continue
		}
		// "l'eau" is two words, but the end of "day's" is none, though Czech has one like it.
		head, tail, _ := strings.Cut(string(AppendLower(make([]byte, 0, longestEntry), word)), "'")
		if b.vote(head); tail != "" && len(head) <= longestElided {
			b.vote(tail)
		}
	}
}

// countLetters counts those of a word under their scripts, and reports whether it has any.
func (b *ballot) countLetters(word string) (some bool) {
	for _, r := range word {
		switch {
		case 'a' <= r|0x20 && r|0x20 <= 'z':
			b.letters[0]++
		case r >= utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsMark(r)):
			b.wide = append(b.wide, r)
			b.letters[max(0, slices.IndexFunc(b.scripts, func(s script) bool { return unicode.Is(s.letters, r) }))]++
		default:
			continue
		}
		some = true
	}
	return some
}

// vote shares one word's vote among the languages that use it.
func (b *ballot) vote(word string) {
	b.words++
	users := b.voters[word]
	share := fullVote / max(bits.OnesCount64(users), 1)
	for ; users != 0; users &= users - 1 {
		t := &b.tallies[bits.TrailingZeros64(users)]
		t.votes += share
		t.hits++
		t.variety |= 1 << ((7*int(word[0]) + int(word[len(word)-1]) + len(word)) % 64)
	}
}

// leader returns the language with most votes and its lead over the next.
func (b *ballot) leader() (best, lead int) {
	second := 0
	for i := 1; i < len(b.languages); i++ {
		if b.tallies[i].votes > b.tallies[best].votes {
			best, second = i, b.tallies[best].votes
		} else {
			second = max(second, b.tallies[i].votes)
		}
	}
	return best, b.tallies[best].votes - second
}

func (b *ballot) winner() *Language {
	// Latin names and acronyms are common in text of any script, so they count half.
	b.letters[0] = (b.letters[0] + 1) / 2
	most := slices.Index(b.letters[:], slices.Max(b.letters[:]))
	best, _ := b.leader()
	t, l := b.tallies[best], b.languages[best]
	switch {
	case t.hits == 0 || b.words >= manyWords && t.hits*rareVotes < b.words,
		best > 0 && b.words >= 2*manyWords && bits.OnesCount64(t.variety) < fewestDistinct,
		most > 0 && !slices.Contains(b.scripts[most].languages, l):
		return b.guess(most)
	case b.uses(l, "foreign-letters")*100 > len(b.wide):
		return Common
	}
	return l
}

// uses counts the sampled letters that are in one of a language's settings.
func (b *ballot) uses(l *Language, setting string) (n int) {
	letters := l.Setting(setting)
	for _, r := range b.wide {
		if letters != "" && strings.ContainsRune(letters, r) {
			n++
		}
	}
	return n
}

// guess names a text whose words gave too few votes by its letters: those that
// one language alone has, or else as the first language of its script. If that
// language could have won a vote, only a short text gets the benefit of the doubt.
func (b *ballot) guess(script int) *Language {
	for _, l := range b.scripts[script].languages {
		if b.uses(l, "own-letters")*100 > len(b.wide) && b.uses(l, "foreign-letters") == 0 {
			return l
		}
	}
	first := b.scripts[script].languages[0]
	unlikeEnglish := len(b.wide) > 0 || b.letters[0] == 0 || b.words >= manyWords && b.tallies[0].hits == 0
	doubtful := b.words >= 2*manyWords || b.uses(first, "foreign-letters") > 0 || script == 0 && unlikeEnglish
	if doubtful && first.Lines("vote") != nil {
		return Common
	}
	return first
}
