package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// stop is a place where a sentence may end.
type stop struct {
	// before is the sentence up to marks, the terminators; closers are the
	// quotation marks and brackets after them.
	before, marks, closers string
	// next is the text that follows, and spaced is set if whitespace parts it.
	next   string
	spaced bool
	// end is the length of the sentence if it ends here.
	end int
}

// readStop reads the stop whose first terminator is at text[i].
func readStop(text string, i int) stop {
	if i+1 == len(text) && text[i] == '.' {
		return stop{end: len(text)}
	}
	if i+2 < len(text) && text[i] == '.' && text[i+1] == ' ' && lang.InWord(FirstRune(text[i+2:])) { // the usual case
		return stop{before: text[:i], marks: ".", next: text[i+2:], spaced: true, end: i + 1}
	}
	j := i
	for j < len(text) && j-i < reach {
		if r, size := utf8.DecodeRuneInString(text[j:]); isTerminator(r) {
			j += size
		} else if n := spacedDot(text[j:]); n > 0 {
			j += n
		} else {
			break
		}
	}
	end := closersEnd(text, j)
	next := TrimLeft(text[end:])
	return stop{before: text[:i], marks: text[i:j], closers: text[j:end], next: next, spaced: end+len(next) < len(text), end: end}
}

// closersEnd passes over the closing marks and note marks from text[i] on.
func closersEnd(text string, i int) int {
	end := i
	for end-i < reach {
		n := closerLen(text, end)
		if n == 0 {
			n = noteLen(text, end)
		}
		if n == 0 {
			break
		}
		end += n
	}
	return end
}

// spacedDot measures a further dot of a spaced ellipsis at the start of s.
func spacedDot(s string) int {
	if len(s) > 1 && lang.InWord(FirstRune(s[1:])) {
		return 0
	}
	rest := TrimLeft(s[:min(len(s), 8)])
	if !strings.HasPrefix(rest, ".") || lang.InWord(FirstRune(rest[1:])) {
		return 0
	}
	return min(len(s), 8) - len(rest) + 1
}

// closerLen measures a closing mark at text[i], with any space before it.
func closerLen(text string, i int) int {
	near := text[i:min(len(text), i+12)]
	if len(near) > 1 && near[0] == ' ' && lang.InWord(FirstRune(near[1:])) {
		return 0
	}
	rest := TrimLeft(near)
	r, size := utf8.DecodeRuneInString(rest)
	if !isCloser(r) {
		return 0
	}
	if strings.HasPrefix(rest, "''") {
		size = 2
	}
	after, facesRight := FirstRune(rest[size:]), strings.ContainsRune("«“‘", r)
	unpaired := func() bool { return r == '"' && !quoteOpen(text[:i]) }
	if len(rest) < len(near) {
		// After a space, a mark closes only if no word follows it.
		opens := lang.InWord(after) || after == '¿' || after == '¡' || after == '.' || after == '['
		if opens || facesRight || r == '*' || after != 0 && unpaired() {
			return 0
		}
	} else if lang.InWord(after) && (facesRight || text[0] != '\'' && unpaired()) {
		return 0
	}
	return len(near) - len(rest) + size
}

// quoteOpen reports whether the recent part of s has an unpaired straight quote.
func quoteOpen(s string) bool { return strings.Count(s[max(0, len(s)-4*reach):], `"`)%2 == 1 }

// ends reports whether a sentence ends at st, which more text follows.
func (s Splitter) ends(st stop) bool {
	mark, first := LastRune(st.marks), FirstRune(st.next)
	switch {
	case isFullStop(mark):
		// Japanese ties a quotation to its verb with a particle.
		return st.closers == "" || first != 'と' && first != 'っ'
	case !lang.InWord(first) && strings.ContainsRune(",;:)]", first) && !strings.HasPrefix(st.next, lowQuote),
		st.before == "" || LastRune(st.before) == '(' || LastRune(st.before) == '[':
		return false
	case !st.spaced && first != ',':
		return s.endsUnspaced(st)
	}
	word, rest := lang.NextWord(st.next)
	if s.uncased && st.closers != "" && s.speechTag(st.next) {
		return false
	}
	opens := first == '¿' || first == '¡' || first == '(' && st.marks+st.closers == "."
	if !s.uncased && !opens && StartsLower(st.next[len(st.next)-len(rest)-len(word):]) {
		return false
	}
	switch {
	case mark == '!' || mark == '?':
		return s.endsExclaimed(st, word, rest)
	case st.marks != ".":
		return s.endsEllipsis(st, word, rest)
	case isDigit(LastRune(st.before)) && isDigit(FirstRune(st.closers)):
		// A note number after a year, or a decimal before a name.
		return s.starter(word, rest)
	case st.closers != "":
		return first != '(' || !isDigit(LastRune(trimClosers(firstToken(st.next)))) && !s.abbreviated(st) || s.starter(word, rest)
	}
	return s.endsDotted(st, word, rest)
}

// endsUnspaced decides on a terminator with no space after it, which is mostly
// part of a number, an address or an abbreviation.
func (s Splitter) endsUnspaced(st stop) bool {
	if lang.Unspaced(FirstRune(st.next)) {
		return st.marks != "." || lang.Unspaced(LastRune(st.before))
	}
	next := strings.TrimLeft(st.next[:min(len(st.next), reach)], `"“«¿¡`)
	if !Capitalised(next) || len(st.marks) > 1 {
		return false
	}
	word, rest := lang.NextWord(next)
	last := dottedWord(st.before)
	token := st.before[len(st.before)-suffixLen(st.before, func(r rune) bool { return !IsSpace(r) }):]
	if IsAddress(token+st.marks+firstToken(next)) || strings.HasPrefix(rest, "(") ||
		strings.HasPrefix(rest, ".") && lang.InWord(FirstRune(rest[1:])) {
		return false
	}
	if st.closers != "" {
		return true
	}
	if utf8.RuneCountInString(last) == 1 && !isDigit(FirstRune(last)) {
		return false
	}
	if (s.Technical || !unicode.IsLower(LastRune(word))) && !s.starter(word, rest) || AllCaps(last) && AllCaps(word) {
		return false
	}
	// Between two names, as in "Radio.Com", the dot may be part of a brand.
	if Capitalised(last) && !s.starter(word, rest) && utf8.RuneCountInString(word) < 4 {
		return false
	}
	return (last != "" || strings.ContainsRune(`)"”’»%`, LastRune(st.before))) && (st.marks != "." || s.endsDotted(st, word, rest))
}

// endsExclaimed decides on "!" or "?" before a capital.
func (s Splitter) endsExclaimed(st stop, word, rest string) bool {
	if st.closers != "" {
		return !lang.InWord(FirstRune(st.next)) || !s.speechTag(st.next)
	}
	if st.marks != "!" || !lang.InWord(FirstRune(st.next)) || s.starter(word, rest) {
		return true
	}
	name := dottedWord(st.before)
	if s.lang.Class(name)&lang.Exclaimed != 0 {
		return false
	}
	// A name after "at" or "of" and before another name is not an outcry.
	_, previous := LastWord(st.before[:len(st.before)-len(name)])
	second, _ := lang.NextWord(rest)
	inName := s.lang.Class(previous)&lang.Dangling != 0 && (Capitalised(second) || !IsSpace(FirstRune(rest)))
	return !Capitalised(name) || !inName
}

// speechTag reports whether text starts as "Ana Roy asked." does.
func (s Splitter) speechTag(text string) bool {
	for range 4 {
		var word string
		word, text = lang.NextWord(text)
		class := s.lang.Class(word)
		if class&lang.Speech != 0 {
			// Before a clause, the verb reports that clause instead.
			end := strings.IndexAny(text[:min(len(text), reach)], ".,:")
			following, _ := lang.NextWord(text)
			return end >= 0 && text[end] != ':' && Gaps(text[:end]) <= 3 && (end == 0 || s.lang.Class(following)&lang.Subordinator == 0)
		}
		if !IsSpace(FirstRune(text)) && class&lang.Title == 0 {
			break
		}
	}
	return false
}

// endsEllipsis decides on a run of dots before a capital.
func (s Splitter) endsEllipsis(st stop, word, rest string) bool {
	if strings.Count(st.marks, ".")+3*strings.Count(st.marks, "…") != 3 || st.closers != "" {
		return true
	}
	if s.lang.Class(word)&lang.AlwaysCapital != 0 || isDigit(FirstRune(word)) || s.uncased {
		return false
	}
	return !IsSpace(LastRune(st.before)) || s.starter(word, rest)
}

const shortForms = lang.Title | lang.NeverLast | lang.OftenLast | lang.Abbreviation | lang.BeforeNumber

// endsDotted decides on one dot before word, which is not in small letters.
func (s Splitter) endsDotted(st stop, word, rest string) bool {
	last := dottedWord(st.before)
	class := s.lang.Class(last)
	previous := LastRune(st.before[:len(st.before)-len(last)])
	ordinary := class&(shortForms|lang.Citation) == 0 && len(last) > 2 && last[0]-'a' < 26 && !strings.Contains(last, ".")
	if ordinary && previous != '(' { // the usual case
		return true
	}
	number := isDigit(FirstRune(strings.TrimPrefix(st.next, "["))) || strings.HasPrefix(st.next, "§")
	switch {
	case class&lang.NeverLast != 0 && (!AllCaps(last) || AllCaps(word)),
		class&lang.Title != 0 && (Capitalised(last) || s.uncased) && (!AllCaps(last) || AllCaps(word) || !s.starter(word, rest)),
		class&lang.BeforeNumber != 0 && (number || isDigit(FirstRune(word)) && strings.HasPrefix(rest, ")")),
		Capitalised(last) && s.cites(st.before, last, class, number, word, rest),
		(Capitalised(last) || class&lang.Citation != 0) && s.leadsToSection(st.next),
		last != "" && previous == '(',
		Capitalised(last) && !s.starter(word, rest) && bracketed(st):
		return false
	case len(last) > 0 && utf8.RuneCountInString(last+word) == 2 && StartsLower(last) && Capitalised(word) && !IsSpace(FirstRune(rest)):
		// A spaced abbreviation, such as "a. C.".
		return false
	case class&lang.OftenLast != 0 && endsPhrase(st.before, last):
		return !number && (!s.uncased || unicode.Is(unicode.Lo, FirstRune(word))) && FirstRune(st.next) != '('
	case s.abbreviated(st):
		return s.starter(word, rest) && FirstRune(st.next) != '(' && !s.uncased || isOpeningQuote(FirstRune(st.next)) && Capitalised(word)
	case s.lang.DottedOrdinals && isOrdinal(last) && !IsDash(previous) && previous != ',':
		return s.starter(word, rest) || !lang.InWord(FirstRune(st.next))
	}
	return true
}

// bracketed reports whether st is inside a short parenthesis within its
// sentence, where a dot after a name mostly shortens it.
func bracketed(st stop) bool {
	from := max(1, len(st.before)-reach)
	before, after := st.before[from:], st.next[:min(len(st.next), reach)]
	return strings.LastIndexByte(before, '(') > strings.LastIndexByte(before, ')') && strings.Contains(after, ")")
}

// cites reports whether the capitalised word last, which ends before, is inside a
// citation such as "412 F. Supp. 2d 118": it is a listed short form or follows a
// volume number, and a number or another short form comes next.
func (s Splitter) cites(before, last string, class lang.Class, number bool, word, rest string) bool {
	const longestShortForm = 5
	shortForm := strings.HasPrefix(rest, ".") && Capitalised(word) && (len(word) == 1 || s.lang.Class(word)&lang.Citation != 0)
	if !number && !shortForm {
		return false
	}
	volume := isDigit(LastRune(TrimRight(before[:len(before)-len(last)])))
	return class&lang.Citation != 0 || volume && class == 0 && len(last) <= longestShortForm && !AllCaps(last) && s.lang.Lines("citation") != nil
}

// leadsToSection reports whether text reaches a section sign through nothing but
// the name of a code, as "Prac. & Rem. Code Ann. § 16" does.
func (s Splitter) leadsToSection(text string) bool {
	name, _, found := strings.Cut(text[:min(len(text), reach)], "§")
	for word, rest := lang.NextWord(name); found && word != ""; word, rest = lang.NextWord(rest) {
		if strings.HasPrefix(rest, ".") {
			found = !StartsLower(word) || s.lang.Class(word)&lang.Citation != 0
		} else {
			found = !StartsLower(word) && !s.starter(word, rest)
		}
	}
	return found
}

// endsPhrase reports whether the abbreviation that ends before closes a phrase
// long enough to be a sentence. One letter does so only after a number or
// another abbreviation: Russian "г." is "year" there, and "town" elsewhere.
func endsPhrase(before, abbreviation string) bool {
	previous := LastRune(TrimRight(before[:len(before)-len(abbreviation)]))
	if utf8.RuneCountInString(abbreviation) == 1 && !isDigit(previous) && previous != '.' {
		return false
	}
	return len(before) > reach || Gaps(before) > 3
}

// abbreviated reports whether the word before st is an initial, a dotted
// acronym or a listed abbreviation.
func (s Splitter) abbreviated(st stop) bool {
	last := dottedWord(st.before)
	if s.lang.Class(last)&(lang.Abbreviation|lang.Title|lang.OftenLast) != 0 || vowelless(last) {
		return true
	}
	if r, size := utf8.DecodeRuneInString(last); size == len(last) {
		// A letter glued to a sign is a unit, as in "5°C", or part of a name.
		previous := LastRune(st.before[:len(st.before)-size])
		spelt := s.uncased || LastRune(TrimRight(st.before[:len(st.before)-size])) == '.'
		return (unicode.IsUpper(r) || spelt && unicode.IsLower(r)) && !strings.ContainsRune("°'’&/", previous)
	}
	if !strings.Contains(last, ".") || strings.ContainsFunc(last, isDigit) {
		return false
	}
	for part := range strings.SplitSeq(last, ".") {
		if n := utf8.RuneCountInString(part); n > 2 || n == 0 {
			return false
		}
	}
	return true
}

// vowelless reports whether word is a capital and a few small consonants, which
// can only be a shortened name or title, such as "Chr" or "Sgt".
func vowelless(word string) bool {
	consonants := strings.Trim(word, "BCDFGHJKLMNPQRSTVWXZbcdfghjklmnpqrtvwxz") == ""
	return consonants && 2 < len(word) && len(word) < 7 && Capitalised(word) && !AllCaps(word)
}

// starter reports whether word, which rest follows, is a frequent word with a
// capital: a sign that a sentence starts, since no name would explain it.
func (s Splitter) starter(word, rest string) bool {
	class := s.lang.Class(word)
	initial := strings.HasPrefix(rest, ".") && utf8.RuneCountInString(word) == 1
	return Capitalised(word) && !initial && class&(lang.StopWord|lang.Link) != 0 && class&(lang.Month|lang.Title) == 0
}

// dottedWord returns the word that ends s, with the dots inside it.
func dottedWord(s string) string {
	n := suffixLen(s, lang.InWord)
	if n == len(s) || s[len(s)-n-1] == ' ' {
		return s[len(s)-n:]
	}
	n = suffixLen(s, func(r rune) bool { return lang.InWord(r) || r == '.' || r == '°' })
	word := s[len(s)-n:]
	if i := strings.LastIndex(word, "°"); i >= 0 && i+len("°") < len(word) {
		return word[i+len("°"):]
	}
	return word
}

// isOrdinal reports whether word is a short number, Arabic or Roman.
func isOrdinal(word string) bool {
	return word != "" && (len(word) <= 3 && strings.TrimFunc(word, isDigit) == "" || strings.Trim(word, "IVX") == "")
}
