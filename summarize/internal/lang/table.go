package lang

import (
	"strconv"
	"strings"
)

// table builds a language's entries.
type table struct {
	// entries are by their words in lower case, with spaces between them.
	entries map[string]*Entry
	// irregular lists the past forms of verbs, and endings what each ending of a word can become.
	irregular, endings map[string][]string

	spare []Entry
	found []*Entry
}

// buildTable reads every list of a lexicon.
func (l *Language) buildTable() map[string]*Entry {
	t := &table{entries: make(map[string]*Entry, 32*len(l.Lines("senses"))+1024), irregular: l.byName("verb"), endings: l.byName("claim endings")}
	each := func(section string, change func(e *Entry, name string)) {
		for word, name := range l.Words(section) {
			for _, e := range t.forms(strings.CutSuffix(word, "+")) {
				change(e, name)
			}
		}
	}
	for section, class := range classSections {
		each(section, func(e *Entry, _ string) { e.Class |= class })
	}
	for section, list := range nameSections {
		each(section, func(e *Entry, _ string) { e.Names |= list })
	}
	for section, use := range useSections {
		each(section, func(e *Entry, _ string) { e.Use |= use })
	}
	for section, style := range styleSections {
		each(section, func(e *Entry, _ string) { e.Style |= style })
	}
	for section, list := range dateSections {
		each(section, func(e *Entry, name string) {
			if e.Dates |= list; isNumber(name) {
				number, _ := strconv.Atoi(name)
				e.Calendar = int32(number)
			}
		})
	}
	for role, section := range roleSections {
		each(section, func(e *Entry, name string) {
			if e.Figure = (Meaning{Role: Role(role), Name: name}); isNumber(name) {
				e.Figure.Number, _ = strconv.ParseFloat(name, 64)
			}
		})
	}
	each("toll count", func(e *Entry, kind string) { e.Counts = kind })
	for form, verb := range l.Words("verb") {
		if form != verb { // "cut" and "put" show no tense
			t.entry(form).Dates |= TensePast
		}
	}
	common := strings.Fields(strings.Join(l.Lines("common"), " "))
	for rank, word := range common {
		t.entry(word).Familiar = float32(rank+1) / float32(len(common))
	}
	t.addNumerals(l)
	t.addSenses(l)
	return t.entries
}

func isNumber(name string) bool { return name != "" && name[0] <= '9' }

// byName lists the words of a section under their names.
func (l *Language) byName(section string) map[string][]string {
	lists := map[string][]string{}
	for word, name := range l.Words(section) {
		lists[name] = append(lists[name], word)
	}
	return lists
}

// entry returns that of a word or a phrase, which it adds if it is new.
func (t *table) entry(words string) *Entry {
	if lower := AppendLower(make([]byte, 0, longestEntry), words); string(lower) != words {
		words = string(lower)
	}
	words = strings.ReplaceAll(words, "_", " ")
	e := t.entries[words]
	if e == nil {
		if len(t.spare) == 0 {
			t.spare = make([]Entry, 256)
		}
		e, t.spare = &t.spare[0], t.spare[1:]
		t.entries[words] = e
		if at := strings.LastIndexByte(words, ' '); at > 0 {
			t.entry(words[:at]).opensPhrase, t.entry(words[at+1:]).continuesPhrase = true, true
		}
	}
	return e
}

// forms returns the entry of a word or a phrase and, if asked, those with each other form of its first
// word: the irregular ones, and those of the longest ending that it has. The result is valid until the next call.
func (t *table) forms(words string, inflected bool) []*Entry {
	if t.found = append(t.found[:0], t.entry(words)); !inflected {
		return t.found
	}
	word, _, _ := strings.Cut(words, "_")
	cut := 1
	for cut < len(word) && t.endings[word[cut:]] == nil {
		cut++
	}
	for _, form := range t.irregular[word] {
		t.found = append(t.found, t.entry(form+words[len(word):]))
	}
	for _, ending := range t.endings[word[cut:]] {
		t.found = append(t.found, t.entry(word[:cut]+ending+words[len(word):]))
	}
	return t.found
}
