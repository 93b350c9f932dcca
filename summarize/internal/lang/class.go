package lang

// Class is the set of word lists that hold a word.
type Class uint64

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
	// AlwaysCapital has a capital wherever it stands, such as "I".
	AlwaysCapital
	// Expletive is a pronoun that often stands for nothing, such as "it".
	Expletive
	// PresentTense is a helping verb in the present, such as "is".
	PresentTense
	// Subordinator opens a reported clause, such as "that".
	Subordinator
	// Clipped has an apostrophe for its first letters, as in "'em".
	Clipped
	// Citation is a short form in a legal citation, such as "Supp".
	Citation
	// Division is a word such as "Chapter".
	Division
	// elided loses its vowel to an apostrophe before the next word.
	elided
)

// classSections names the class of each section of a lexicon. Words in "vote"
// also identify the language. The verbs in "speech" plainly attribute a report;
// those in "speech other" add a manner, or have other meanings too.
var classSections = map[string]Class{
	"vote": StopWord, "stop": StopWord, "title": Title, "abbreviation": Abbreviation,
	"before-number": BeforeNumber, "month": Month, "speech": Speech, "speech other": Speech, "pronoun": Pronoun,
	"pointer": Pointer, "link": Link, "present": Present, "weekday": Present, "dangling": Dangling,
	"first-person": FirstPerson, "elided": elided, "never-last": NeverLast, "often-last": OftenLast,
	"exclaimed": Exclaimed, "unfinished": Unfinished, "finite": Finite, "impersonal": Impersonal,
	"speech-dash": SpeechDash, "page": Page, "always-capital": AlwaysCapital, "expletive": Expletive,
	"present-tense": PresentTense, "subordinator": Subordinator, "clipped": Clipped, "citation": Citation, "division": Division,
}
