package summarize

import (
	"slices"
	"time"
)

// Result is a summary with the evidence for it.
type Result struct {
	// Language is the tag of the language that most of the text is in, or
	// "und" when it could not be told.
	Language string
	// Summary holds the chosen sentences in reading order.
	Summary []Choice
	// Outline divides Summary among the main sections. It needs Options.Outline,
	// and is nil if no article has sections.
	Outline []Section
	// Articles has one entry for each input article, in input order.
	Articles []Source
	// Differences lists facts on which two sources disagree.
	Differences []Difference
	Warnings    []Warning
	// Terms are the key terms, weightiest first. It needs Options.Detail.
	Terms []Term
	// Edges are the strongest links among the chosen and the top-ranked
	// sentences, strongest first. It needs Options.Detail.
	Edges []Edge
}

// Sentence is a span of one article.
type Sentence struct {
	// ID is "a2s7" for the seventh span of the second article.
	ID string
	// Article indexes the input from 0.
	Article int
	// Start and End are byte offsets into the article's Text.
	Start, End int
	// Text is the span with whitespace collapsed and with words that were
	// hyphenated at a line end rejoined.
	Text string
	// Score is the TextRank score as a share of the highest, from 0 to 1.
	Score float64
	// Excluded is empty for story text. Otherwise it is the reason that the
	// span was left out, such as "heading", "caption" or "promo".
	Excluded string
}

// Choice is a sentence of the summary.
type Choice struct {
	Sentence
	// Display is what a reader gets: Text without an opening that points to
	// something not shown, and with notes in square brackets. Outside the brackets
	// it holds only words of Text, in their order.
	Display string
	// Words is the length of Display.
	Words int
	// Section is the text of the nearest heading above it, or empty.
	Section string
	// Page counts from 1. It is 0 without Article.Pages.
	Page int
	// Notes explain names, references and dates, in the order of the text.
	Notes []Note
	// Sources counts the independent articles that report this, its own
	// included. An article and its copies count once.
	Sources int
	// Also holds the sentence that states the same in each of those other articles.
	// It is empty if any source disputes this one. Known articles confirm nothing.
	Also []Sentence
	// Related holds a sentence on the same point from each source that neither
	// clearly confirms nor clearly disputes this one.
	Related []Sentence
	// Pinned is set when Options.Pin named the sentence.
	Pinned bool
	// Differs is set when the sentence is a side of one of Result.Differences.
	Differs bool
	// DisputedBy holds a sentence of each source that says otherwise.
	DisputedBy []Sentence
	// Known is set when the reader has read this already, and it is here because
	// it is pinned or the next sentence leans on it.
	Known bool
}

// Section is a main section in an outline.
type Section struct {
	// Heading has no Text if the section is what comes before the first heading.
	// It then has the ID and the Start of the section's first sentence.
	Heading Sentence
	// Page counts from 1. It is 0 without Article.Pages.
	Page int
	// First and End bound its sentences in Result.Summary.
	First, End int
	// More is set when the section has sentences that are not shown.
	More bool
}

// Note explains some words of a sentence.
type Note struct {
	// ID is "a2s7w3" for a note on the third word of a2s7.
	ID string
	// Kind is "person", "organization", "reference" or "date".
	Kind string
	// Start and End are the words explained, as byte offsets into the article's Text.
	Start, End int
	Text       string
	// Value is a date's, as "2024-03-04", "2024-03" or "2024".
	Value string
	// Source is where Text stands: Start and End bound it, and ID names its
	// sentence. It is nil for a date.
	Source *Sentence
	// ShownStart and ShownEnd bound the note's brackets, as byte offsets into
	// Choice.Display. Both are zero if it is not shown there.
	ShownStart, ShownEnd int
}

// Source describes one input article.
type Source struct {
	// Language is the article's language tag, or "und".
	Language string
	// Words counts the words of its story text.
	Words int
	// Day is the date of Article.Published, or else of a dateline, as midnight
	// UTC. It is zero if unknown.
	Day time.Time
	// Sections counts its main sections. It is 0 if there are too few for an outline.
	Sections int
	// CopyOf is the index of the article that this one reprints, or -1.
	CopyOf int
	// Excluded is empty, or why the whole article was left out: "stray" for
	// another event's, "no_story" for a page about nothing, or "off_query".
	// Article.Keep overrules it.
	Excluded string
	// Sentences covers all of the text but whitespace, in order, left-out
	// lines included. It needs Options.Detail.
	Sentences []Sentence
}

// Difference is one fact on which two sources disagree. It does not say which
// is right.
type Difference struct {
	// Kind is "count", "money", "percent", "score" or "date" for figures, and
	// "statement" where one says the opposite of the other.
	Kind  string
	Sides [2]Claim
	// Update is set when the second side is a later article's toll, which has grown
	// or counts the missing.
	Update bool
}

// Claim is a sentence and the figure or words in it that another source disputes.
type Claim struct {
	Sentence
	// FigureStart and FigureEnd are byte offsets into the article's Text.
	FigureStart, FigureEnd int
}

// Warning says why a summary may not be what was asked for.
type Warning struct {
	// Code is one of the Warn constants. Later releases may add more.
	Code string
	// Message is a sentence for people.
	Message string
}

// The codes of a Warning.
const (
	// WarnFewerSentences: the text gives fewer sentences than were asked for.
	WarnFewerSentences = "fewer_sentences"
	// WarnOverLength: the pins, or the one best sentence, exceed the length.
	WarnOverLength = "over_length"
	// WarnNoPunctuation: an article was cut into passages that may not be whole sentences.
	WarnNoPunctuation = "no_punctuation"
	// WarnNoStoryText: only clutter was found, and the summary is drawn from it.
	WarnNoStoryText = "no_story_text"
	// WarnUnsupportedLanguage: some words are compared without stemming.
	WarnUnsupportedLanguage = "unsupported_language"
	// WarnMixedLanguages: the articles are in several languages.
	WarnMixedLanguages = "mixed_languages"
	// WarnQueryUnmatched: no sentence matches the query, so the summary is the general one.
	WarnQueryUnmatched = "query_unmatched"
	// WarnUnrelatedArticles: the articles seem to be about different events.
	WarnUnrelatedArticles = "unrelated_articles"
	// WarnArticleLeftOut: an article was left out, for the reason in Source.Excluded.
	WarnArticleLeftOut = "article_left_out"
	// WarnNoSections: an outline was asked for, but no article has sections.
	WarnNoSections = "no_sections"
	// WarnNothingNew: the articles add nothing to the known ones.
	WarnNothingNew = "nothing_new"
)

// Term is a key word or phrase, spelled as a source wrote it.
type Term struct {
	Text string
	// Weight is a share of the weightiest term's, from 0 to 1.
	Weight float64
}

// Edge joins two sentences, given by id, in the TextRank graph.
type Edge struct {
	From, To string
	// Weight is their stemmed term overlap, from 0 to 1.
	Weight float64
}

// Story is a group of articles about one event, with its summary.
type Story struct {
	// Title is a title, headline or lead sentence of one of the articles.
	Title string
	// Articles indexes the whole input, in input order.
	Articles []int
	// Result summarizes the group. Its ids and article indexes refer to the
	// whole input, except that Result.Articles[i] describes Articles[i]:
	// use Source to go from a sentence to its article.
	Result *Result
}

// Source describes an article of the story by its index in the whole input, as
// Sentence.Article gives it. It reports false for an article of another story.
func (s Story) Source(article int) (Source, bool) {
	at, found := slices.BinarySearch(s.Articles, article)
	if !found {
		return Source{}, false
	}
	return s.Result.Articles[at], true
}
