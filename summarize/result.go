package summarize

// Result is a summary with the evidence for it.
type Result struct {
	// Language is the tag of the language that most of the text is in, or
	// "und" when it could not be told.
	Language string
	// Summary holds the chosen sentences in reading order.
	Summary []Choice
	// Articles has one entry for each input article, in input order.
	Articles []Source
	// Differences lists facts that two sources give with different figures.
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
	// Sources counts the independent articles that report this, its own
	// included. An article and its copies count once.
	Sources int
	// Also holds the sentence that says the same in each of those other
	// articles. Known articles confirm nothing.
	Also []Sentence
	// Pinned is set when Options.Pin named the sentence.
	Pinned bool
	// Differs is set when the sentence is a side of one of Result.Differences.
	Differs bool
}

// Source describes one input article.
type Source struct {
	// Language is the article's language tag, or "und".
	Language string
	// Words counts the words of its story text.
	Words int
	// CopyOf is the index of the article that this one reprints, or -1.
	CopyOf int
	// Sentences covers all of the text but whitespace, in order, left-out
	// lines included. It needs Options.Detail.
	Sentences []Sentence
}

// Difference is one fact that two sources give with different figures. It
// does not say which is right.
type Difference struct {
	// Kind is "count", "money", "percent", "score" or "date".
	Kind  string
	Sides [2]Claim
}

// Claim is a sentence and the figure in it that another source disputes.
type Claim struct {
	Sentence
	// FigureStart and FigureEnd are byte offsets into the article's Text.
	FigureStart, FigureEnd int
}

// Warning says why a summary may not be what was asked for.
type Warning struct {
	// Code is stable, for programs: "fewer_sentences", "over_length",
	// "no_punctuation", "no_story_text", "unsupported_language",
	// "mixed_languages", "query_unmatched", "unrelated_articles" or
	// "nothing_new". Later releases may add codes.
	Code string
	// Message is a sentence for people.
	Message string
}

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
	// whole input, except that Result.Articles[i] describes Articles[i].
	Result *Result
}
