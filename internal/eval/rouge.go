package eval

import (
	_ "embed"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball"
	"golang.org/x/text/unicode/norm"
)

// Score is one measure, from 0 to 100.
type Score struct{ Recall, Precision, F1 float64 }

func newScore(recall, precision float64) Score {
	return Score{recall, precision, 2 * recall * precision / (recall + precision)}
}

// Scores holds ROUGE-1, ROUGE-2 and ROUGE-L, in that order.
type Scores [3]Score

var snowballNames = map[string]string{
	"en": "english", "es": "spanish", "fr": "french", "ru": "russian", "sv": "swedish", "no": "norwegian", "hu": "hungarian",
}

// Scorer computes ROUGE (Lin, 2004) as ROUGE-1.5.5 does with "-m -f A -p 0.5":
// stems, stop words kept, and counts pooled over the references. Unlike it,
// it reads letters of all scripts and stems by language. It shares no code
// with the summarizer. It is not safe for concurrent use.
type Scorer struct {
	// Cut ends summaries and references at the word limit, like "-l".
	Cut   bool
	stems map[[2]string]string
}

// Score measures a summary in the given language. limit is in words, or 0.
func (s *Scorer) Score(summary string, references []string, language string, limit int) Scores {
	own := s.tokens(summary, language, limit)
	var hits, ownCount, referenceCount [3]int
	for _, reference := range references {
		theirs := s.tokens(reference, language, limit)
		for m, n := range [3]int{1, 2, 1} {
			ownCount[m] += max(len(own)-n+1, 0)
			referenceCount[m] += max(len(theirs)-n+1, 0)
		}
		hits[0] += sharedGrams(own, theirs, 1)
		hits[1] += sharedGrams(own, theirs, 2)
		hits[2] += commonSubsequence(own, theirs)
	}
	var scores Scores
	for m := range scores {
		if hits[m] > 0 {
			scores[m] = newScore(100*float64(hits[m])/float64(referenceCount[m]), 100*float64(hits[m])/float64(ownCount[m]))
		}
	}
	return scores
}

// tokens splits text into stemmed runs of letters and digits. Each Chinese or
// Japanese character is a token.
func (s *Scorer) tokens(text, language string, limit int) []string {
	if s.Cut && limit > 0 {
		text = firstWords(text, limit)
	}
	var spaced strings.Builder
	for _, r := range norm.NFC.String(strings.ToLower(text)) {
		switch {
		case r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
	}
	tokens := strings.Fields(spaced.String())
	for i, word := range tokens {
		tokens[i] = s.stem(word, language)
	}
	return tokens
}

func (s *Scorer) stem(word, language string) string {
	const shortest = 4 // ROUGE-1.5.5 leaves shorter words as they are
	name := snowballNames[language]
	if name == "" || utf8.RuneCountInString(word) < shortest {
		return word
	}
	key := [2]string{language, word}
	if s.stems == nil {
		s.stems = irregularStems()
	}
	stem, ok := s.stems[key]
	if !ok {
		stem, _ = snowball.Stem(word, name, true) // fails only for an unknown name
		s.stems[key] = stem
	}
	return stem
}

// irregular lists English words, each followed by its irregular forms.
// ROUGE-1.5.5 looks such forms up before it stems.
//
//go:embed irregular.txt
var irregular string

func irregularStems() map[[2]string]string {
	stems := map[[2]string]string{}
	for line := range strings.Lines(irregular) {
		words := strings.Fields(line)
		for _, form := range words[1:] {
			stems[[2]string{"en", form}] = words[0]
		}
	}
	return stems
}

func firstWords(text string, n int) string {
	words := strings.Fields(text)
	return strings.Join(words[:min(n, len(words))], " ")
}

// sharedGrams counts the runs of n tokens, 1 or 2, that both hold. A run
// counts as often as the side with fewer has it.
func sharedGrams(a, b []string, n int) (shared int) {
	left := make(map[[2]string]int, len(a))
	for i := n; i <= len(a); i++ {
		left[[2]string{a[i-n], a[i-1]}]++
	}
	for i := n; i <= len(b); i++ {
		if gram := [2]string{b[i-n], b[i-1]}; left[gram] > 0 {
			left[gram]--
			shared++
		}
	}
	return shared
}

// commonSubsequence is the length of the longest one of two whole texts.
func commonSubsequence(a, b []string) int {
	row := make([]int, len(b)+1)
	for _, x := range a {
		diagonal := 0
		for j, y := range b {
			above := row[j+1]
			if row[j+1] = max(above, row[j]); x == y {
				row[j+1] = diagonal + 1
			}
			diagonal = above
		}
	}
	return row[len(b)]
}
