package read

import (
	"strings"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/segment"
)

const (
	// shortestSentence is the length in bytes under which a sentence says too
	// little for a summary.
	shortestSentence = 25
	// Past longestSentence characters it is mostly several run together.
	longestSentence = 450
	// longestDashSpeech is how many sentences a speech dash is taken to cover.
	longestDashSpeech = 4
)

// flag notes what keeps a story sentence from standing alone.
func (r *reader) flag(s *Span, text string, speech segment.Speech) {
	if speech.Quoted*2 > len(text) {
		s.Flags |= Quoted
	}
	if speech.Unclosed {
		s.marks |= unclosed
	}
	if s.marks&(unclosed|unterminated|suspect) != 0 || weak(text) {
		s.Flags |= Aside
	}
	switch {
	case speech.Continues:
		s.marks |= dependent
	case r.dashSpeech > 0 || r.opensDashSpeech(text):
		r.flagDashSpeech(s, text)
	case speech.Quoted > 0 && !strings.ContainsFunc(speech.Narration, segment.InWord):
		s.marks |= speakerless
	case speech.Quoted > 0 && !segment.InWord(segment.FirstRune(text)):
		if r.pronounTag(speech.Narration) {
			s.marks |= dependent
		}
	case s.marks&unterminated != 0 && len(text) < shortestSentence:
		// A scrap is a weak choice whatever its words.
	default:
		r.flagNarration(s, text)
	}
}

// weak reports whether a sentence has a form that suits no summary: very short
// or long, a question, trailing off, in brackets, or with a scrap of a page.
func weak(text string) bool {
	switch segment.Terminator(text) {
	case '?', '？', '؟', '…':
		return true
	}
	return len(text) < shortestSentence || len(text) > longestSentence && utf8.RuneCountInString(text) > longestSentence ||
		strings.HasSuffix(text, "...") || text[0] == '(' && segment.LastRune(text) == ')' || strings.IndexByte(text, '|') >= 0
}

// flagNarration handles a sentence that starts outside quotation marks.
func (r *reader) flagNarration(s *Span, text string) {
	first, rest := segment.NextWord(text)
	class := r.lang.Class(first)
	if r.leansBack(text, first, rest, class) || r.endsInPronounTag(text) {
		s.marks |= dependent
	}
	// Out of its article, nothing tells who "I" or "we" are, or whose an
	// address is.
	if class&lang.FirstPerson != 0 || strings.IndexByte(text, '@') >= 0 {
		s.Flags |= Aside
	}
}

// flagDashSpeech handles speech that opens with a dash and ends at its tag, as
// Scandinavian and Hungarian papers print it.
func (r *reader) flagDashSpeech(s *Span, text string) {
	opens := r.opensDashSpeech(text)
	if opens {
		r.dashSpeech = longestDashSpeech
	}
	r.dashSpeech--
	s.Flags |= Quoted
	tagged := r.reports(text)
	if tagged {
		r.dashSpeech = 0
	}
	switch {
	case !opens || r.endsInPronounTag(text):
		s.marks |= dependent
	case !tagged:
		s.marks |= speakerless
	}
}

// leansBack reports whether a sentence opens with a word that points to an
// earlier one: a pronoun, "that", or a link such as "but".
func (r *reader) leansBack(text, first, rest string, class lang.Class) bool {
	const shortestImpersonal = 70
	if class == 0 {
		return false
	}
	second, later := segment.NextWord(rest)
	if len(first) > 1 && segment.AllCaps(first) && !segment.AllCaps(second) {
		return false
	}
	pair := r.lang.PairClass(first, second)
	switch {
	case pair&lang.Impersonal != 0:
		return len(text) < shortestImpersonal
	case pair != 0:
		third, _ := segment.NextWord(later)
		return r.lang.PairClass(second, third)&lang.Impersonal == 0
	case class&(lang.Pronoun|lang.Pointer|lang.Link) == 0:
		// "Now she is back" leans back; "When she left, Roy said" names her.
		adverb := class&(lang.Dangling|lang.Unfinished) == 0 && r.lang.Code == "en"
		return adverb && segment.StartsLower(second) && !strings.HasPrefix(second, "it") && r.lang.Class(second)&lang.Pronoun != 0
	case strings.HasPrefix(rest, "-"):
		return false
	}
	// "This year" and "So far" point at the calendar.
	return class&lang.Pronoun != 0 || r.lang.Class(second)&lang.Present == 0
}

// pronounTag reports whether the words after a quotation name its speaker by a
// pronoun only.
func (r *reader) pronounTag(narration string) bool {
	var seen lang.Class
	for range 4 {
		var word string
		word, narration = segment.NextWord(narration)
		if word == "" {
			// Spanish and Hungarian leave the pronoun out: "…", añadió.
			return seen&lang.Speech != 0
		}
		class := r.lang.Class(word)
		if segment.Capitalised(word) && class&lang.Pronoun == 0 {
			break
		}
		if seen |= class; class&lang.Pronoun != 0 {
			// "His lawyer said" leans back just as "he said" does.
			return true
		}
		if class == 0 {
			break
		}
	}
	return false
}

// endsInPronounTag reports whether a sentence ends as ", he said." does.
func (r *reader) endsInPronounTag(text string) bool {
	before, last := segment.LastWord(text)
	class := r.lang.Class(last)
	if class&(lang.Speech|lang.Pronoun) == 0 {
		return false
	}
	before, previous := segment.LastWord(before)
	both := class | r.lang.Class(previous)
	return both&lang.Speech != 0 && both&lang.Pronoun != 0 && !segment.InWord(segment.LastRune(segment.TrimRight(before)))
}

// reports reports whether a sentence has a verb of speech.
func (r *reader) reports(text string) bool {
	if _, last := segment.LastWord(text); r.lang.Class(last)&lang.Speech != 0 {
		return true
	}
	for word, rest := segment.NextWord(text); word != ""; word, rest = segment.NextWord(rest) {
		if r.lang.Class(word)&lang.Speech != 0 {
			return true
		}
	}
	return false
}

// link points each sentence that cannot stand alone at the one it needs, or
// flags it as an orphan.
func (r *reader) link() {
	previous := -1
	for i := range r.spans {
		s := &r.spans[i]
		if s.Label != Story {
			s.Flags = 0
			continue
		}
		if s.marks&piece != 0 && r.sentences > len(r.spans)/2 {
			s.Flags |= Aside
		}
		switch {
		case s.marks&(dependent|speakerless) == 0:
		case previous < 0 && s.Flags&Quoted == 0:
			// An article may open on a pronoun for effect.
			s.Flags |= Aside
		case previous < 0 || s.marks&speakerless != 0 && !r.introduces(r.spans[previous]):
			s.Flags |= Orphan
		default:
			s.Needs = int32(previous)
			s.Flags |= r.spans[previous].Flags & Orphan
		}
		previous = i
	}
}

// introduces reports whether a sentence tells who speaks in the next.
func (r *reader) introduces(s Span) bool {
	if s.marks&speakerless != 0 {
		return false
	}
	text := r.textOf(s)
	return segment.LastRune(text) == ':' || r.reports(text)
}
