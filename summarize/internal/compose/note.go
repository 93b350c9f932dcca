package compose

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/entity"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// The kinds of a Note.
const (
	kindPerson       = "person"
	kindOrganization = "organization"
	kindReference    = "reference"
	kindDate         = "date"
)

// Note explains some words of a sentence.
type Note struct {
	Kind string
	// Word is the place of the first of those words. A second note on them is Later.
	Word  int
	Later bool
	// Start and End bound them, in bytes of the sentence.
	Start, End  int
	Text, Value string
	// Source is where Text stands. It is empty for a date.
	Source entity.Phrase
	// ShownStart and ShownEnd bound its brackets in the Display, or are zero.
	ShownStart, ShownEnd int

	// insert puts it into the display. Without a text it is not shown.
	insert edit
	period date.Period
}

// explain returns the notes that give a mention's referent.
func (r *reader) explain(i int32, m entity.Mention) []Note {
	who := m.Referent
	note := Note{Kind: kindReference, Word: m.Word, Start: m.Start, End: m.End, Source: who.Name}
	switch m.Form {
	case entity.Surname:
		return r.introduce(i, m, note)
	case entity.Pronoun:
		if r.knows(who.Terms) && r.knows(r.Keywords(r.wording(who.Short), who.Name.Article)) {
			note.Text = r.wording(who.Name)
			note.insert = edit{m.Start, m.End, r.wording(who.Short)}
		} else {
			note.Text, note.Source = r.titled(who, who.Name.End), joined(who.Title, who.Name)
			note.insert = edit{m.Start, m.End, note.Text}
		}
		if m.Owns {
			note.insert.text += r.Language(i).Possessive()
		}
		return []Note{note}
	case entity.Initials:
		note.Kind = kindOrganization
	}
	note.Text = r.wording(who.Name)
	if m.Form == entity.Place && segment.AllCaps(note.Text) && !strings.Contains(note.Text, ".") {
		note.Text = cases.Title(language.Und).String(note.Text)
	}
	note.insert = edit{m.End, m.End, note.Text}
	return []Note{note}
}

// introduce puts a title and the rest of the name around a surname, and a role after it.
func (r *reader) introduce(i int32, m entity.Mention, note Note) []Note {
	who, notes := m.Referent, []Note(nil)
	if who.Person {
		note.Kind = kindPerson
	}
	note.Text, note.Source = r.titled(who, who.Name.End), joined(who.Title, who.Name)
	text, _ := r.Text(i)
	own := m.End - m.Start
	nameText := r.Articles[who.Name.Article].Text
	// The sentence may have more of the name than the short form: "al-Bashir" for "Bashir".
	start := who.Short.End - own
	if start < who.Name.Start || !strings.EqualFold(nameText[start:who.Short.End], text[m.Start:m.End]) {
		start = who.Short.Start
	}
	if before := r.titled(who, start); before != "" {
		note.insert = edit{m.Start, m.Start, before}
		notes = append(notes, note)
	}
	note.Later = len(notes) > 0
	rest := who.Name
	rest.Start = who.Short.End
	owns := strings.ContainsAny(text[m.End:min(m.End+3, len(text))], "'’")
	switch {
	case !rest.Empty():
		note.insert = edit{m.End, m.End, r.wording(rest)}
	case !who.Role.Empty() && !owns:
		note.Text, note.Source = r.wording(who.Role), who.Role
		note.insert = edit{m.End, m.End, note.Text}
	default:
		return notes
	}
	return append(notes, note)
}

// titled returns a referent's title, and its name up to an offset.
func (k *Composer) titled(who *entity.Referent, end int) string {
	name := who.Name
	name.End = end
	return strings.TrimSpace(k.wording(who.Title) + " " + k.wording(name))
}

// joined returns the phrase from a title, if there is one, to the end of a name.
func joined(title, name entity.Phrase) entity.Phrase {
	if !title.Empty() {
		name.Start = title.Start
	}
	return name
}

// wording returns a phrase as it reads inside a sentence.
func (k *Composer) wording(p entity.Phrase) string {
	if p.Empty() {
		return ""
	}
	text := read.Display(k.Articles[p.Article].Text[p.Start:p.End])
	if p.Common {
		return mapFirst(text, unicode.ToLower)
	}
	return text
}
