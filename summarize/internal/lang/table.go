package lang

import (
	"cmp"
	"strconv"
	"strings"
	"sync"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

// table holds a language's entries. A 64-bit hash stands for the words of each.
type table struct {
	filled  sync.Once
	hashes  *sparse.Table
	entries []Entry // by the number of the hash
	// classed is set at the hash of each word with a class. It is small enough to stay in the
	// processor's cache, and spares the reading of an article most of its look-ups.
	classed [1 << 12]bool
	// irregular lists the past forms of verbs, and endings what each ending of a word can become.
	irregular, endings map[string][]string
}

func (t *table) find(hash uint64) *Entry {
	if n := t.hashes.Find(hash); n >= 0 {
		return &t.entries[n]
	}
	return Unlisted
}

// table returns the language's entries.
func (l *Language) table() *table {
	l.words.filled.Do(l.fillTable)
	return l.words
}

// fillTable reads every list of a lexicon.
func (l *Language) fillTable() {
	t, room := l.words, 32*len(l.Lines("senses"))+1024
	t.hashes, t.entries, t.irregular, t.endings = sparse.NewTable(room), make([]Entry, 0, room), l.byName("verb"), l.byName("claim endings")
	each := func(section string, change func(e *Entry, name string)) {
		for word, name := range l.Words(section) {
			word, inflected := strings.CutSuffix(word, "+")
			t.forms(word, inflected, func(e *Entry) { change(e, name) })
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
			if e.Figure = (&Meaning{Role: Role(role), Name: name}); isNumber(name) {
				e.Figure.Number, _ = strconv.ParseFloat(name, 64)
			}
		})
	}
	each("toll count", func(e *Entry, kind string) {
		e.Figure = &Meaning{e.Figure.Role, e.Figure.Name, e.Figure.Number, kind}
	})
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
	for n, hash := range t.hashes.Keys {
		if t.entries[n].Class != 0 {
			t.classed[hash%uint64(len(t.classed))] = true
		}
	}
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

// entry returns that of a word or a phrase, which it adds if it is new. It is valid until the next call.
func (t *table) entry(words string) *Entry {
	at := strings.LastIndexByte(words, '_')
	hash := hashWord(words[at+1:])
	if at > 0 {
		first := t.entry(words[:at])
		first.phrase = cmp.Or(first.phrase, uint32(len(t.entries)))
		hash = mix(uint64(first.phrase), hash)
	}
	n := t.hashes.Add(hash)
	if int(n) == len(t.entries) {
		t.entries = append(t.entries, *Unlisted)
	}
	return &t.entries[n]
}

// forms changes the entry of a word or a phrase and, if asked, those with each other form of its
// first word: the irregular ones, and those of the longest ending that it has.
func (t *table) forms(words string, inflected bool, change func(*Entry)) {
	if change(t.entry(words)); !inflected {
		return
	}
	word, _, _ := strings.Cut(words, "_")
	cut := 1
	for cut < len(word) && t.endings[word[cut:]] == nil {
		cut++
	}
	for _, form := range t.irregular[word] {
		change(t.entry(form + words[len(word):]))
	}
	for _, ending := range t.endings[word[cut:]] {
		change(t.entry(word[:cut] + ending + words[len(word):]))
	}
}
