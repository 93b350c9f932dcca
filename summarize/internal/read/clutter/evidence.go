package clutter

import "slices"

// evidence is what the cues say about a text.
type evidence struct {
	// first holds the kinds that open the text, and all those anywhere in it.
	first, all kind
	// head is the longest head cue that opens the text, in headWords words.
	head      Label
	headWords int
	// anyHead is the first head cue anywhere.
	anyHead Label
	// callWords is the length of the longest call or opener that opens the text,
	// and offered is set if a channel comes right after it.
	callWords int
	offered   bool
	// formula is the label of the first formula.
	formula Label
	// depicts is set by a word for a picture.
	depicts bool
	// words counts the text's words, covered those inside head, call, channel
	// or agency cues, and consents the consent cues.
	words, covered, consents int
	// named counts the words inside signoff cues and the names of sections.
	named int
}

// longestJudged is how much of a text the cues read, in bytes.
const longestJudged = 700

// weigh looks for cues at each of the first limit words of text.
func (s *cueSet) weigh(text string, limit int) evidence {
	var buf [longestJudged + 8]byte
	words := appendWords(buf[:0], text[:min(len(text), longestJudged)])
	var e evidence
	for pos, coveredTo := 0, 0; pos < len(words) && e.words < limit; e.words++ {
		if rest := words[pos:]; len(rest) >= 3 {
			for _, c := range s.byStart[startKey(rest)] {
				if c.opens(rest) {
					e.add(c)
					if c.kind&(head|call|opener|channel|agency) != 0 {
						coveredTo = max(coveredTo, pos+len(c.phrase))
					}
				}
			}
		}
		if pos < coveredTo {
			e.covered++
		}
		pos += len(firstWord(words[pos:]))
	}
	return e
}

// firstWord returns the first of words, with its space.
func firstWord(words []byte) []byte { return words[:slices.Index(words, ' ')+1] }

// longest returns the length of the longest cue of a kind that opens words, or 0.
func (s *cueSet) longest(words []byte, k kind) int {
	if len(words) >= 3 {
		for _, c := range s.byStart[startKey(words)] {
			if c.kind == k && c.opens(words) {
				return len(c.phrase)
			}
		}
	}
	return 0
}

// add counts a cue that starts at the word now being read.
func (e *evidence) add(c cue) {
	e.all |= c.kind
	if e.words == 0 {
		e.first |= c.kind
	}
	if c.kind == head && e.anyHead == Story {
		e.anyHead = c.label
	}
	e.depicts = e.depicts || c.kind == agency && c.label == Caption
	switch {
	case c.kind == head && e.words == 0 && e.head == Story:
		e.head, e.headWords = c.label, c.words()
	case c.kind&(call|opener) != 0 && e.words == 0:
		e.callWords = max(e.callWords, c.words())
	case c.kind == channel && e.words <= e.callWords:
		e.offered = true
	case c.kind&(signoff|sectionName) != 0:
		e.named += c.words()
	case (c.kind == formula || c.kind == opening && e.words == 0) && e.formula == Story:
		e.formula = c.label
	case c.kind == consent:
		e.consents++
	}
}

// mayOpen reports whether a cue of some kinds may start text. It reads
// only a few bytes, since every sentence is asked.
func (s *cueSet) mayOpen(text string, of kind) bool {
	const glance = 14
	var buf [2 * glance]byte
	words := appendWords(buf[:0], text[:min(len(text), glance)])
	if len(text) > glance && len(words) > 0 {
		// The space that appendWords adds may fall inside a word.
		words = words[:len(words)-1]
	}
	if len(words) < 3 {
		return false
	}
	for _, c := range s.byStart[startKey(words)] {
		n := min(len(words), len(c.phrase))
		if c.kind&of != 0 && string(words[:n]) == c.phrase[:n] {
			return true
		}
	}
	return false
}

// longestOpening bounds a cue that opens a text, in bytes.
const longestOpening = 44

// opening returns the kinds of cue that open text, reading little of it.
func (s *cueSet) opening(text string) kind {
	return s.weigh(text[:min(len(text), longestOpening)], 1).first
}
