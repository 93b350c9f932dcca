package segment

import (
	"strings"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

const (
	// Past these lengths, in Latin letters, a sentence with and without a
	// terminator is taken for a run of several.
	longestSentence = 900
	longestFragment = 330
	// A piece of a run has this many words, and at most longestPiece bytes.
	fewestWords  = 14
	idealWords   = 24
	mostWords    = 30
	longestPiece = 420
	// unspacedPiece is the length of a piece without spaces, in bytes.
	unspacedPiece = 180
)

// runsOn reports whether s is too long to be one sentence.
func runsOn(s string) bool {
	if len(s) <= longestFragment {
		return false
	}
	limit := longestSentence
	if !Terminated(s) && LastRune(s) != ':' {
		limit = longestFragment
	}
	if len(s) <= limit {
		return false
	}
	// A two-byte letter counts as one; a Chinese character says as much as
	// its three bytes would in Latin letters.
	length := len(s)
	for i := range len(s) {
		if s[i]&0xe0 == 0xc0 {
			length--
		}
	}
	return length > limit
}

// firstPiece returns the length of the piece to cut from the start of a run.
func (s Splitter) firstPiece(run string) int {
	best, bestScore, lastGap := 0, -1<<31, 0
	near := run[:min(len(run), longestPiece)]
	for words, pos := 1, 0; words <= mostWords; words++ {
		n := strings.IndexFunc(near[pos:], IsSpace)
		if n < 0 {
			if len(near) == len(run) && (words > 1 || len(run) < 2*unspacedPiece) {
				return len(run)
			}
			break
		}
		lastGap = pos + n
		pos = len(near) - len(TrimLeft(near[lastGap:]))
		// No cut leaves a scrap of a word or two.
		if words >= fewestWords && len(run)-pos > reach/2 {
			score := 8*s.gapScore(run[:lastGap], run[lastGap:pos], run[pos:]) - max(words-idealWords, idealWords-words)
			if score > bestScore {
				best, bestScore = lastGap, score
			}
		}
	}
	switch {
	case best > 0:
		return best
	case lastGap > 0:
		return lastGap
	}
	return cutUnspaced(run)
}

// gapScore says how much the gap between two words looks like a sentence's end.
func (s Splitter) gapScore(before, gap, after string) int {
	_, last := LastWord(before)
	if s.lang.Class(last)&(lang.Dangling|lang.Unfinished|lang.Link) != 0 {
		return -2
	}
	word, _ := lang.NextWord(after)
	class := s.lang.Class(word)
	switch {
	case strings.ContainsRune(";:", LastRune(before)), class&lang.StopWord != 0 && Capitalised(word):
		return 4
	case class&lang.Link != 0, LastRune(before) == ',', gap != " " && HasLineEnd(gap):
		return 3
	case class&(lang.Pronoun|lang.FirstPerson|lang.Pointer) != 0:
		return 2
	case class&lang.StopWord != 0:
		return 1
	}
	return 0
}

// cutUnspaced cuts a run that has no space near its start: after a comma if
// there is one, and never inside a character.
func cutUnspaced(run string) int {
	end := unspacedPiece
	for end > unspacedPiece-utf8.UTFMax && !utf8.RuneStart(run[end]) {
		end--
	}
	if i := strings.LastIndexAny(run[:end], "，、；"); i > unspacedPiece/3 {
		return i + len("，")
	}
	return end
}
