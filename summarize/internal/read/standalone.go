package read

import (
	"strings"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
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
	if len(text) > longestSentence && s.Flags&Aside != 0 && clutter.Seams(text) > 0 {
		// Links or menus were pasted into it.
		s.Flags |= Orphan
	}
	if s.marks&unterminated == 0 && speech.Quoted == 0 && r.lacksPredicate(text) {
		s.Flags |= Aside | Orphan
	}
	switch {
	case speech.Continues:
		s.Leans = LeansSpeech
	case r.dashSpeech > 0 || r.opensDashSpeech(text):
		r.flagDashSpeech(s, text)
	case speech.Quoted > 0 && !strings.ContainsFunc(speech.Narration, lang.InWord):
		s.marks, s.Leans = s.marks|speakerless, LeansSpeech
	case speech.Quoted > 0 && !lang.InWord(segment.FirstRune(text)):
		if r.pronounTag(speech.Narration) {
			s.Leans = LeansPronoun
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
	switch {
	case len(text) < shortestSentence, len(text) > longestSentence && utf8.RuneCountInString(text) > longestSentence, strings.HasSuffix(text, "..."):
		return true
	case strings.Contains(text, "|") || strings.Contains(text, "/") && segment.IsAddress(text):
		return true
	}
	enclosed := text[0] == '(' && (segment.Terminator(text) != segment.LastRune(text) || strings.HasSuffix(text, ")."))
	return enclosed || strings.Contains(text, "(") && !strings.Contains(text, ")")
}

// lacksPredicate reports whether a sentence is what is left of one: a name, some
// asides, and a closing phrase that opens with a participle, but no main verb.
func (r *reader) lacksPredicate(text string) bool {
	subject, rest, found := strings.Cut(text, ",")
	if !found {
		return false
	}
	for field := range strings.FieldsSeq(subject) {
		if segment.StartsLower(field) {
			return false
		}
	}
	comma, ending := strings.LastIndexByte(rest, ','), r.lang.Setting("participle-ending")
	if last, _ := lang.NextWord(rest[comma+1:]); ending == "" || !strings.HasSuffix(last, ending) {
		return false
	}
	for aside := range strings.SplitSeq(rest[:max(comma, 0)], ",") {
		if first, _ := lang.NextWord(aside); segment.StartsLower(first) && r.lang.Class(first)&lang.StopWord == 0 {
			return false
		}
	}
	return !r.judge.Clause(text) && !r.judge.Reports(text)
}

// flagNarration handles a sentence that starts outside quotation marks.
func (r *reader) flagNarration(s *Span, text string) {
	first, rest := lang.NextWord(text)
	class := r.lang.Class(first)
	s.Leans = r.leansBack(text, first, rest, class)
	if r.endsInPronounTag(text) {
		s.Leans |= LeansPronoun
	}
	// Out of its article, nothing tells who "I" or "we" are, or whose an
	// address is.
	if class&lang.FirstPerson != 0 || strings.Contains(text, "@") {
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
	tagged := r.judge.Reports(text)
	if tagged {
		r.dashSpeech = 0
	}
	switch {
	case !opens:
		s.Leans = LeansSpeech
	case r.endsInPronounTag(text):
		s.Leans = LeansPronoun
	case !tagged:
		s.marks, s.Leans = s.marks|speakerless, LeansSpeech
	}
}

// leansBack tells how a sentence's opening points to an earlier one: by a
// pronoun, by "that", or by a link such as "but" and whatever follows the link.
func (r *reader) leansBack(text, first, rest string, class lang.Class) Leans {
	class, rest = r.backWord(text, first, rest, class)
	var leans Leans
	if class&lang.Link != 0 {
		leans = LeansLink
		first, rest = lang.NextWord(rest)
		class, _ = r.backWord(text, first, rest, r.lang.Class(first))
	}
	switch {
	case class&lang.Pronoun != 0:
		leans |= LeansPronoun
	case class&lang.Pointer != 0:
		leans |= LeansPointer
	}
	return leans
}

// backWord returns the class of the opening words if they point back, or else 0,
// and what follows them.
func (r *reader) backWord(text, first, rest string, class lang.Class) (lang.Class, string) {
	const shortestImpersonal = 70
	if class == 0 {
		return 0, rest
	}
	second, later := lang.NextWord(rest)
	switch pair := r.lang.Pair(first, second).Class; {
	case len(first) > 1 && segment.AllCaps(first) && !segment.AllCaps(second):
	case pair&lang.Impersonal != 0:
		if len(text) < shortestImpersonal {
			return class, rest
		}
	case pair != 0:
		if third, _ := lang.NextWord(later); r.lang.Pair(second, third).Class&lang.Impersonal == 0 {
			return pair, later
		}
	case class&(lang.Pronoun|lang.Pointer|lang.Link) == 0:
		// "Now she is back" leans back; "When she left, Roy said" names her.
		subject := r.lang.Class(second)&(lang.Pronoun|lang.Expletive) == lang.Pronoun && segment.StartsLower(second)
		if subject && class&(lang.Dangling|lang.Unfinished) == 0 && r.lang.Is("subject-after-adverb") {
			return lang.Pronoun, later
		}
	case strings.HasPrefix(rest, "-"):
	case class&lang.Pronoun != 0 || r.lang.Class(second)&lang.Present == 0: // "This year" and "So far" point at the calendar.
		return class, rest
	}
	return 0, rest
}

// pronounTag reports whether the words after a quotation name its speaker by a
// pronoun only.
func (r *reader) pronounTag(narration string) bool {
	var seen lang.Class
	for range 4 {
		var word string
		word, narration = lang.NextWord(narration)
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
	return both&lang.Speech != 0 && both&lang.Pronoun != 0 && !lang.InWord(segment.LastRune(segment.TrimRight(before)))
}

// link points each sentence that cannot stand alone at the one it needs, or
// flags it as an orphan.
func (r *reader) link() {
	previous := -1
	for i := range r.spans {
		s := &r.spans[i]
		if s.Label != Story {
			s.Flags, s.Leans = 0, 0
			continue
		}
		if s.marks&piece != 0 && r.sentences > len(r.spans)/2 {
			s.Flags |= Aside
		}
		switch {
		case s.Leans == 0:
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
	r.tieLeadIns()
}

// tieLeadIns keeps half a sentence, or one that ends in a colon, from standing
// alone: it goes with the sentence that needs it, or not at all.
func (r *reader) tieLeadIns() {
	next := -1
	for i := len(r.spans) - 1; i >= 0; i-- {
		s := &r.spans[i]
		if s.Label != Story {
			continue
		}
		switch {
		case r.text[s.End-1] != ':' && s.Flags&Interrupted == 0, s.marks&selfContained != 0:
		case next >= 0 && int(r.spans[next].Needs) == i:
			s.Flags |= Interrupted
		default:
			s.Flags = s.Flags&^Interrupted | Orphan
		}
		next = i
	}
}

// introduces reports whether a sentence tells who speaks in the next.
func (r *reader) introduces(s Span) bool {
	if s.marks&speakerless != 0 {
		return false
	}
	text := r.textOf(s)
	return segment.LastRune(text) == ':' || r.judge.Reports(text)
}
