package clutter

import (
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// Block labels a whole paragraph by marks at its ends, such as a picture
// credit. It returns Story if the sentences must be judged one by one.
func (j Judge) Block(text string) Label {
	if !strings.ContainsFunc(text, lang.InWord) {
		return NoWords
	}
	if len(text) > longestJudged {
		return Story
	}
	first, last := segment.FirstRune(text), segment.LastRune(text)
	switch {
	case first == '©' || strings.HasPrefix(text, "(©"):
		return Footer
	case first == '[' && last == ']' && strings.Count(text, "[") == 1 && !j.cued(text):
		return Related
	case j.teaser(text):
		return Related
	case last == '.' && (strings.IndexByte(text, ':') < 0 || strings.IndexByte(text, '(') < 0):
		return j.signature(text)
	case segment.Terminated(text) && last != ')':
		if segment.HasKicker(text) && j.PointsAtPeople(text) && !j.Reports(text) {
			return Caption
		}
		return j.signature(text)
	}
	return j.unterminatedBlock(text)
}

func (j Judge) cued(text string) bool {
	return j.cues.mayOpen(text, head) && j.cues.opening(text)&head != 0
}

func (j Judge) unterminatedBlock(text string) Label {
	switch _, namesSection := j.Section(strings.TrimLeft(text, "0123456789. ")); {
	case j.pageNumber(text):
		return Footer
	case j.breadcrumb(text):
		return Navigation
	case namesSection:
		return Heading
	case signedPost(text):
		return Embed
	case j.credited(text):
		return Caption
	case strings.HasPrefix(text, "#") && strings.Count(text, "#")*2 > len(strings.Fields(text)) && strings.Count(text, "#") > 1:
		return Tags
	}
	if label := j.signature(text); label != Story {
		return label
	}
	switch {
	case j.cued(text) || segment.Terminated(text) || segment.Marker(text) > 0 && !endsInLink(text):
		return Story
	case strings.Contains(text, "©"):
		return Footer
	case endsInLink(text) || runTogether(text):
		return Related
	}
	return Story
}

// breadcrumb recognises a path such as "Home > News > Harbours".
func (j Judge) breadcrumb(line string) bool {
	const longestPath = 160
	if len(line) > longestPath || !strings.ContainsAny(line, ">›»→/") {
		return false
	}
	steps := 0
	for _, arrow := range [...]string{" > ", " › ", " » ", " → "} {
		steps += strings.Count(line, arrow)
	}
	opensHome := j.cues.weigh(line, 1).head == Navigation
	fromHome := opensHome && steps+strings.Count(line, " / ") > 0
	return (steps > 1 || fromHome || steps == 1 && j.shapeOf(line).plain == 0) && !j.Clause(line)
}

// signature labels a line such as "By Ana Roy, Health Editor". "By Sunday the
// fire was out" has no name of two words and too many ordinary ones.
func (j Judge) signature(text string) Label {
	const longestByline = 200
	if len(text) > longestByline || !j.cues.mayOpen(text, by) {
		return Story
	}
	_, rest := lang.NextWord(text)
	name, after := lang.NextWord(rest)
	surname, _ := lang.NextWord(after)
	if !segment.Capitalised(name) || !segment.Capitalised(surname) {
		return Story
	}
	s := j.shapeOf(text)
	if j.lang.Class(name)&(lang.Month|lang.Present) != 0 || s.classes&lang.Finite != 0 ||
		segment.Terminated(text) && s.plain > 0 || s.plain > s.capitalised {
		return Story
	}
	return Byline
}

// JobTitle reports whether a line is a writer's title, such as "Harbour Editor".
// A headline may end in such a word too, so the line must name an agency unless
// it stands below a byline, as signed tells.
func (j Judge) JobTitle(line string, signed bool) bool {
	const longestTitle, mostWords = 60, 5
	_, last := segment.LastWord(line)
	if len(line) > longestTitle || !segment.Capitalised(last) || j.cues.opening(last)&trade == 0 {
		return false
	}
	e := j.cues.weigh(line, longestJudged)
	return e.words <= mostWords && (signed || e.first&agency != 0 && e.words-e.covered <= 2)
}

// Alone reports whether a line is furniture that may fall in the middle of a
// sentence, and so must not be joined to its neighbours.
func (j Judge) Alone(line string) bool {
	const longestButton = 40
	if segment.Terminated(line) {
		return false
	}
	if j.pageNumber(line) {
		return true
	}
	if segment.StartsLower(line) || !j.cued(line) {
		return false
	}
	e := j.cues.weigh(line, longestJudged)
	return e.covered == e.words && len(line) < longestButton
}

// pageNumber recognises "7", "- 7 -", "Page 7", and a line that starts or ends
// with "Page 7 of 9" or holds "Page 7" behind a separator.
func (j Judge) pageNumber(line string) bool {
	const longestFooter = 160
	if len(line) > longestFooter || !segment.HasDigit(line) {
		return false
	}
	if bare := strings.Trim(line, "-–—[]| "); len(bare) <= 7 && strings.Trim(bare, "0123456789/ ") == "" {
		return len(bare) < 4 || strings.Contains(bare, "/")
	}
	for word, rest := lang.NextWord(line); word != ""; word, rest = lang.NextWord(rest) {
		if j.lang.Class(word)&lang.Page == 0 {
			continue
		}
		number, after := lang.NextWord(rest)
		before := segment.TrimRight(line[:len(line)-len(rest)-len(word)])
		apart := !lang.InWord(segment.LastRune(before)) && !strings.HasSuffix(before, ",") || segment.Capitalised(word)
		if unicode.IsDigit(segment.FirstRune(number)) && apart {
			return j.shapeOf(after).plain == 0 || strings.ContainsAny(after, "|–—")
		}
		// Hungarian puts the number first.
		return number == "" && strings.HasSuffix(before, ".")
	}
	return false
}

// timestamp recognises a line, of shape s, that is only a date or a time. One that
// opens with a word of its own, as "Born 3 May 1931" does, dates something else.
func (j Judge) timestamp(text string, s shape) bool {
	first, rest := lang.NextWord(text)
	own := j.lang.Class(first) == 0 && len(first) > 2 && segment.Capitalised(first) && !segment.HasDigit(first) && !segment.AllCaps(first)
	if own && (strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, ":")) && !strings.ContainsAny(rest, "|·•") {
		return false
	}
	figures := s.numbers > 1 && s.plain <= 1 && s.numbers*3 >= s.words && s.words <= 12
	month := s.classes&lang.Month != 0
	full := figures && (month || strings.ContainsAny(text, ":/.") || s.numbers == 3 && s.words == 3)
	short := s.words == 2 || s.words == 3 && s.classes&lang.Present != 0 // "3 May", "Monday 3 May"
	return full || short && month && s.numbers == 1 && s.plain == 0
}

// signedPost recognises an embedded post, which ends "Name (@handle) date".
func signedPost(text string) bool {
	const longestSignature = 64
	if strings.IndexByte(text, '@') < 0 {
		return false
	}
	i := strings.LastIndex(text, "(@")
	return i >= 0 && len(text)-i < longestSignature && !segment.Terminated(text) && segment.HasDigit(text[i:])
}

// endsInLink recognises a few words that lead to an address.
func endsInLink(text string) bool {
	const longestTeaser = 100
	i := closingLink(text)
	return 0 <= i && i <= longestTeaser
}

// closingLink returns the offset of the address that ends text, or -1.
func closingLink(text string) int {
	// Most lines hold no address, which is quicker to see than their last word.
	if !segment.IsAddress(text) {
		return -1
	}
	if i := strings.LastIndexFunc(text, segment.IsSpace) + 1; segment.IsAddress(text[i:]) {
		return i
	}
	return -1
}

// Posted reports whether text has the marks of a social post: hashtags, handles
// and short links, of which prose may quote one.
func Posted(text string) bool {
	marks := 0
	for word := range strings.FieldsSeq(text) {
		tagged := len(word) > 1 && (word[0] == '#' || word[0] == '@') && unicode.IsLetter(segment.FirstRune(word[1:]))
		if tagged || segment.IsAddress(word) && strings.Contains(word, "/") {
			marks++
		}
	}
	return marks > 1
}
