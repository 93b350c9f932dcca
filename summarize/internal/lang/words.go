package lang

import (
	"embed"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Class is the set of word lists that hold a word.
type Class uint32

const (
	// StopWord is too common to tell a text's subject.
	StopWord Class = 1 << iota
	// Title is an abbreviation that, capitalised, never ends a sentence: "Gen".
	Title
	// NeverLast is an abbreviation that never ends a sentence, such as "e.g".
	NeverLast
	// OftenLast is an abbreviation that ends a sentence before any capital.
	OftenLast
	// Exclaimed is a name that is spelt with an exclamation mark.
	Exclaimed
	// Abbreviation may end a sentence, such as "Inc".
	Abbreviation
	// BeforeNumber is an abbreviation only before a number, such as "No".
	BeforeNumber
	// Month is the name of a month, or its short form.
	Month
	// By introduces an author.
	By
	// Page is the word before a page number.
	Page
	// Speech is a verb that reports speech.
	Speech
	// Pronoun stands for someone named earlier.
	Pronoun
	// Pointer refers to something said earlier, such as "that".
	Pointer
	// Link joins a sentence to the one before, such as "however".
	Link
	// Present is a noun of time that a pointer ties to today, not to the text.
	Present
	// Dangling cannot be the last word of a sentence, such as "the".
	Dangling
	// Unfinished seldom is the last word of a sentence, such as "in".
	Unfinished
	// Finite is a helping verb of full sentences, which headlines leave out.
	Finite
	// Impersonal is a pair of words that only seems to point back: "it is".
	Impersonal
	// SpeechDash is a dash that opens direct speech.
	SpeechDash
	// FirstPerson stands for the speaker.
	FirstPerson
	// elided loses its vowel to an apostrophe before the next word.
	elided
)

// sections names the class of each section of a data file. Words in a "vote"
// section also identify the language.
var sections = map[string]Class{
	"vote": StopWord, "stop": StopWord, "title": Title, "abbreviation": Abbreviation,
	"before-number": BeforeNumber, "month": Month, "speech": Speech, "pronoun": Pronoun,
	"pointer": Pointer, "link": Link, "present": Present, "dangling": Dangling,
	"first-person": FirstPerson, "elided": elided, "never-last": NeverLast, "often-last": OftenLast,
	"exclaimed": Exclaimed, "unfinished": Unfinished, "finite": Finite, "impersonal": Impersonal,
	"speech-dash": SpeechDash, "page": Page, "by": By,
}

//go:embed data/*.txt
var data embed.FS

// entries yields each word of a data file with the name of its section.
func entries(name string) iter.Seq2[string, string] {
	return func(yield func(section, word string) bool) {
		file, err := data.ReadFile("data/" + name + ".txt")
		if err != nil {
			panic(err) // Only embedded files are named.
		}
		section := ""
		for word := range strings.FieldsSeq(string(file)) {
			if word[0] == '[' {
				section = strings.Trim(word, "[]")
			} else if !yield(section, word) {
				return
			}
		}
	}
}

// loadWords merges the named data files with the one common to all languages.
func loadWords(names ...string) *table {
	words := new(table)
	for _, name := range append(names, "common") {
		for section, word := range entries(name) {
			words.add(word, uint32(sections[section]))
		}
	}
	return words
}

// longestWord bounds the words in the lists, in bytes.
const longestWord = 32

// Class looks up a word as it stands in a text, in any letter case.
func (l *Language) Class(word string) Class {
	return Class(l.words().get(word))
}

// PairClass looks up two words that the lists join with an underscore.
func (l *Language) PairClass(first, second string) Class {
	if len(first)+len(second) >= longestWord {
		return 0
	}
	words := l.words()
	return Class(words[words.slot(hashWord(hashWord(hashWord(hashStart, first), "_"), second))].bits)
}

// AppendLower appends word to dst as word lists spell it: composed, in lower
// case, with a straight apostrophe and without ё.
func AppendLower(dst []byte, word string) []byte {
	for _, r := range word {
		switch {
		case 'A' <= r && r <= 'Z':
			dst = append(dst, byte(r)+'a'-'A')
		case r < utf8.RuneSelf:
			dst = append(dst, byte(r))
		case r == '’':
			dst = append(dst, '\'')
		case r == 'ё' || r == 'Ё':
			dst = append(dst, "е"...)
		case 0x300 <= r && r < 0x370:
			dst = compose(dst, r)
		default:
			dst = utf8.AppendRune(dst, unicode.ToLower(r))
		}
	}
	return dst
}

// compose joins a combining accent to the last letter of dst.
func compose(dst []byte, accent rune) []byte {
	letter, size := utf8.DecodeLastRune(dst)
	if size == 0 || letter == 'е' && accent == '\u0308' {
		return dst
	}
	return append(dst[:len(dst)-size], norm.NFC.String(string([]rune{letter, accent}))...)
}
