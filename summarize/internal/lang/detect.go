package lang

import (
	"math/bits"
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
	// In a longer text, a few chance matches name no language but English.
	fewestDistinct = 3
)

// voters maps a frequent word to the set of listed languages that use it.
var voters = sync.OnceValue(func() *table {
	words := new(table)
	for i, l := range listed {
		for section, word := range entries(l.Code) {
			if section != "vote" {
				break
			}
			words.add(word, 1<<i)
		}
	}
	return words
})

// scripts names a language by its letters. Cyrillic is left to the vote.
var scripts = [...]struct {
	code    string
	letters *unicode.RangeTable
}{
	{Unknown, unicode.Cyrillic}, {"zh", unicode.Han}, {"ja", unicode.Hiragana}, {"ja", unicode.Katakana},
	{"ko", unicode.Hangul}, {"ar", unicode.Arabic}, {"hi", unicode.Devanagari}, {"el", unicode.Greek},
	{"he", unicode.Hebrew}, {"th", unicode.Thai}, {"bn", unicode.Bengali}, {"ta", unicode.Tamil},
	{"ka", unicode.Georgian}, {"hy", unicode.Armenian},
}

// Indexes into scripts.
const (
	cyrillic = iota
	han
	hiragana
)

// ballot counts the evidence in the samples of one text.
type ballot struct {
	votes, hits [len(listed)]int
	// variety has about one bit set for each distinct word that voted.
	variety [len(listed)]uint64
	letters [len(scripts)]int
	words   int
	// ascii and accented count the letters of no script in scripts.
	ascii, accented int
	// persian counts Arabic-script letters that Arabic does not use, and
	// notRussian the Cyrillic ones that Russian does not. russian counts
	// those that Bulgarian, which has none of the former, lacks.
	persian, notRussian, russian int
}

// Detect names the language of text from a bounded sample, by its script or by
// a vote of frequent words. The code is [Unknown] if neither tells.
func Detect(text string) *Language {
	var b ballot
	step := max(windowBytes, len(text)/windows+1)
	// The order spreads the first few samples over the whole text.
	taken := 0
	for _, window := range [windows]int{8, 2, 12, 5, 10, 0, 14, 6, 3, 9, 13, 1, 7, 11, 4, 15} {
		if start := window * step; start < len(text) {
			b.count(text, start)
			taken++
		}
		if _, lead := b.leader(); taken > 1 && lead >= clearLead {
			break
		}
	}
	return b.winner()
}

// count takes the votes of the words that begin in the window at start.
func (b *ballot) count(text string, start int) {
	words := voters()
	end := min(len(text), start+windowBytes)
	sample := text[start:min(len(text), end+longestWord)]
	from, whole := -1, start == 0
	for i, r := range sample {
		ascii := 'a' <= r|0x20 && r|0x20 <= 'z'
		if ascii {
			b.ascii++
		}
		if ascii || r >= utf8.RuneSelf && b.countLetter(r) {
			if from < 0 {
				from = i
			}
			continue
		}
		if from >= 0 && whole {
			b.vote(words, sample[from:i])
		}
		from, whole = -1, r != utf8.RuneError
		if start+i >= end {
			return
		}
	}
	if from >= 0 && whole {
		b.vote(words, sample[from:])
	}
}

// countLetter counts r, which is not ASCII, under its script, and
// reports whether it is a letter.
func (b *ballot) countLetter(r rune) bool {
	switch r {
	case 'پ', 'چ', 'ژ', 'گ', 'ی':
		b.persian++
	case 'і', 'ї', 'є', 'ў', 'ј', 'љ', 'њ', 'ћ', 'ә', 'ө', 'ү':
		b.notRussian++
	case 'ы', 'э':
		b.russian++
	}
	if r >= 0x370 {
		for i, s := range scripts {
			if unicode.Is(s.letters, r) {
				b.letters[i]++
				return true
			}
		}
	}
	if unicode.IsLetter(r) || unicode.IsMark(r) {
		b.accented++
		return true
	}
	return false
}

// vote shares one word's vote among the languages that use it.
func (b *ballot) vote(voters *table, word string) {
	set := voters.get(word)
	b.words++
	for rest := set; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(rest)
		b.votes[i] += fullVote / bits.OnesCount32(set)
		b.hits[i]++
		b.variety[i] |= 1 << ((7*int(word[0]|0x20) + int(word[len(word)-1]) + len(word)) % 64)
	}
}

// leader returns the language with most votes and its lead over the next.
func (b *ballot) leader() (best, lead int) {
	second := 0
	for i := 1; i < len(b.votes); i++ {
		if b.votes[i] > b.votes[best] {
			best, second = i, b.votes[best]
		} else {
			second = max(second, b.votes[i])
		}
	}
	return best, b.votes[best] - second
}

func (b *ballot) winner() *Language {
	script := cyrillic
	for i, n := range b.letters {
		if n > b.letters[script] {
			script = i
		}
	}
	// Latin names and acronyms are common in text of any script.
	latin := 2*b.letters[script] <= b.ascii+b.accented
	if !latin && script != cyrillic {
		return Get(b.scriptCode(script))
	}
	best, _ := b.leader()
	code := listed[best].Code
	switch {
	case b.hits[best] == 0 || b.words >= manyWords && b.hits[best]*rareVotes < b.words,
		best > 0 && b.words >= 2*manyWords && bits.OnesCount64(b.variety[best]) < fewestDistinct:
		code = b.guess(latin)
	case code == "ru" && b.notRussian*100 > b.letters[cyrillic]:
		code = Unknown
	}
	return Get(code)
}

func (b *ballot) scriptCode(script int) string {
	switch code := scripts[script].code; {
	case script == han && b.letters[hiragana]*10 > b.letters[han]:
		return "ja"
	case code == "ar" && b.persian*50 > b.letters[script]:
		return "fa"
	default:
		return code
	}
}

// guess names a text whose words gave too few votes. Only a short one gets the
// benefit of the doubt.
func (b *ballot) guess(latin bool) string {
	switch {
	case !latin && b.notRussian == 0 && b.russian > 0: // its news style has few function words
		return "ru"
	case b.words >= 2*manyWords:
		return Unknown
	case latin && b.accented == 0 && b.ascii > 0 && (b.words < manyWords || b.hits[0] > 0):
		return "en"
	case !latin && b.notRussian == 0:
		return "ru"
	}
	return Unknown
}
