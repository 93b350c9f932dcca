package read

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// labelPaywall leaves out the closing sentences that could all be a pitch, from the
// first that speaks to the reader, if they make two offers or one is known for a
// promo. It reports whether it found such.
func (r *reader) labelPaywall() bool {
	const longestWall, enough = 12, 2 // spans, offers
	first, offers := len(r.spans), 0
	for i := len(r.spans) - 1; i > max(0, len(r.spans)-longestWall); i-- {
		s := r.spans[i]
		sale := r.judge.Sale(r.textOf(s))
		if s.Label == clutter.Promo || s.Label == clutter.Advert && sale.Offers {
			first, offers = i, enough
			continue
		}
		if s.Label != Story && s.marks&guessed == 0 {
			continue
		}
		if sale == (clutter.Sale{}) || s.Flags&Quoted != 0 {
			break
		}
		if sale.Speaks {
			first = i
		}
		if sale.Offers {
			offers++
		}
	}
	if offers < enough {
		return false
	}
	for i := first; i < len(r.spans); i++ {
		if s := &r.spans[i]; s.Label == Story || s.marks&guessed != 0 {
			s.Label, s.marks = clutter.Promo, s.marks&^guessed
		}
	}
	return first < len(r.spans)
}

// settleEnding decides whether the story's last sentence is whole. It may have
// been cut off, as at a paywall, or only have lost its full stop.
func (r *reader) settleEnding() {
	walled := r.labelPaywall()
	last := len(r.spans) - 1
	for last >= 0 && r.spans[last].Label != Story {
		last--
	}
	for i := max(last, 0); i < len(r.spans); i++ {
		s := &r.spans[i]
		if s.Label != Story && s.marks&guessed == 0 || s.marks&(piece|deliberate) != 0 {
			continue
		}
		text := r.textOf(*s)
		stopless := i <= last+1 && s.marks&unterminated != 0 && r.judge.Fragment(text, true) == Story
		switch {
		case r.sentences > 0 && (walled && stopless || r.cutOff(*s, text, i == len(r.spans)-1)):
			s.Label = clutter.CutOff
		case stopless:
			s.Label = Story
		}
	}
}

// labelBiography leaves out a closing paragraph about the writer: one that
// gives a trade to someone whom the story never mentions.
func (r *reader) labelBiography() {
	const longestBiography = 4
	first := len(r.spans) - 1
	for first > 0 && (r.spans[first].Label != Story || r.spans[first].Flags&OpensParagraph == 0) {
		first--
	}
	if first < 2 {
		return
	}
	surname := r.judge.Biography(r.textOf(r.spans[first]))
	mentions := func(s Span) bool { return s.Label == Story && strings.Contains(r.textOf(s), surname) }
	if surname == "" || r.spans[first].Leans != 0 || slices.ContainsFunc(r.spans[:first], mentions) {
		return
	}
	for i := first; i < min(len(r.spans), first+longestBiography); i++ {
		if r.spans[i].Label == Story {
			r.spans[i].Label = clutter.Byline
		}
	}
}

// labelSignOff leaves out closing sentences that name those who worked on the story.
func (r *reader) labelSignOff() {
	for i := len(r.spans) - 1; i > 1; i-- {
		if s := &r.spans[i]; s.Label == Story {
			if s.Flags&Quoted != 0 || !r.judge.SignsOff(r.textOf(*s)) {
				return
			}
			s.Label = clutter.Byline
		}
	}
}

// endsMidWord reports whether the last word of an unterminated span is the
// start of a different word that the article uses, and is never used itself.
func (r *reader) endsMidWord(s Span) bool {
	const shortestStump, searched = 4, 32 << 10
	before, stump := segment.LastWord(r.textOf(s))
	if !segment.StartsLower(stump) || !strings.HasSuffix(r.textOf(s), stump) || r.lang.Class(stump) != 0 || len(stump) < shortestStump {
		return false
	}
	end, found := int(s.Start)+len(before), false
	for word := range strings.FieldsFuncSeq(r.text[max(0, end-searched):end], func(c rune) bool { return !lang.InWord(c) }) {
		if strings.HasPrefix(word, stump) {
			// An ending of a letter or two may be an inflection.
			if utf8.RuneCountInString(word[len(stump):]) < 3 || r.lang.Stem(word) == r.lang.Stem(stump) {
				return false
			}
			found = true
		}
	}
	return found
}

func (r *reader) cutOff(s Span, text string, final bool) bool {
	if s.marks&unterminated == 0 {
		bare := strings.TrimRight(text, "])")
		trails := strings.HasSuffix(bare, "...") || strings.HasSuffix(bare, "…")
		return trails && r.sentences > 1 && s.marks&guessed == 0
	}
	// A scrap after whole sentences in the text's last paragraph.
	scrap := final && s.Flags&OpensParagraph == 0 && s.marks&guessed != 0 && lang.InWord(segment.LastRune(text))
	return scrap || s.marks&unclosed != 0 || r.judge.Unfinished(text) || final && r.endsMidWord(s)
}
