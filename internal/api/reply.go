package api

// Reply is a summary on the wire. Offsets count Unicode code points.
type Reply struct {
	ID          any          `json:"id,omitempty"`
	Language    string       `json:"language"`
	Summary     []Choice     `json:"summary"`
	Outline     []Section    `json:"outline,omitempty"`
	Articles    []Source     `json:"articles"`
	Differences []Difference `json:"differences"`
	Warnings    []Warning    `json:"warnings"`
	Terms       []Term       `json:"terms,omitempty"`
	Edges       []Edge       `json:"edges,omitempty"`
}

// Span is a sentence of one article.
type Span struct {
	ID      string `json:"id"`
	Article int    `json:"article"`
	Start   int    `json:"start"`
	End     int    `json:"end"`
	Text    string `json:"text"`
}

// Choice is a sentence of the summary.
type Choice struct {
	Span
	// Display is empty in a summary that was saved without one.
	Display    string  `json:"display,omitempty"`
	Words      int     `json:"words,omitempty"`
	Notes      []Note  `json:"notes,omitempty"`
	Score      float64 `json:"score"`
	Sources    int     `json:"sources"`
	Also       []Span  `json:"also"`
	Pinned     bool    `json:"pinned,omitempty"`
	Differs    bool    `json:"differs,omitempty"`
	DisputedBy []Span  `json:"disputed_by,omitempty"`
	// Related is nil in a summary that was saved without it.
	Related []Span `json:"related,omitzero"`
	Known   bool   `json:"known,omitempty"`
	// Section is the nearest heading above it, and Page counts from 1.
	Section string `json:"section,omitempty"`
	Page    int    `json:"page,omitempty"`
}

// Section is a main section in an outline. Its span is its heading. What comes
// before the first heading has no Text, and the id of its first sentence.
type Section struct {
	Span
	Page int `json:"page,omitempty"`
	// Sentences holds the ids of its part of the summary.
	Sentences []string `json:"sentences"`
	// More is set when it has sentences that are not shown.
	More bool `json:"more"`
}

// Note explains the words from Start to End of its sentence's article.
type Note struct {
	ID    string `json:"id"`
	Kind  string `json:"kind"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
	Value string `json:"value,omitempty"`
	// Source is where the note's wording stands, with the id of that sentence.
	Source *Span `json:"source,omitempty"`
	// Shown is the place of its brackets in Display, if it is there.
	Shown *Range `json:"shown,omitempty"`
}

// Range is a part of a text.
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Source describes one article of the request.
type Source struct {
	ID        string `json:"id,omitempty"`
	Title     string `json:"title"`
	Source    string `json:"source,omitempty"`
	URL       string `json:"url,omitempty"`
	Published string `json:"published,omitempty"`
	Language  string `json:"language,omitempty"`
	Words     int    `json:"words"`
	// Sections counts its main sections, if it has enough for an outline.
	Sections int `json:"sections,omitempty"`
	// File is the name of the file that the text came from.
	File string `json:"file,omitempty"`
	// CopyOf is the index of the article that this one reprints.
	CopyOf *int `json:"copy_of,omitempty"`
	Known  bool `json:"known,omitempty"`
	// Excluded says why the whole article was left out.
	Excluded string `json:"excluded,omitempty"`
	// Text is what the offsets refer to, when it came from a file, HTML or a URL.
	Text string `json:"text,omitempty"`
	// Error says why the article could not be read.
	Error     string     `json:"error,omitempty"`
	Sentences []Sentence `json:"sentences,omitempty"`
}

// Sentence is a span of a source, story text or not.
type Sentence struct {
	ID       string  `json:"id"`
	Start    int     `json:"start"`
	End      int     `json:"end"`
	Text     string  `json:"text"`
	Score    float64 `json:"score"`
	Excluded string  `json:"excluded,omitempty"`
}

// Difference is one fact on which two sources disagree.
type Difference struct {
	Kind      string   `json:"kind"`
	Sentences [2]Claim `json:"sentences"`
	// Update is set when the second sentence is a later article's grown toll.
	Update bool `json:"update,omitempty"`
}

// Claim is a sentence with its disputed figure.
type Claim struct {
	Span
	Figure Figure `json:"figure"`
}

// Figure marks a number, a date, or the words that differ. Its offsets count from the article's start.
type Figure struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// Warning says why a summary may not be what was asked for.
type Warning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Term is a key word or phrase as a source wrote it.
type Term struct {
	Text   string  `json:"text"`
	Weight float64 `json:"weight"`
}

// Edge joins two sentence ids in the TextRank graph.
type Edge struct {
	From   string  `json:"from"`
	To     string  `json:"to"`
	Weight float64 `json:"weight"`
}

// StoriesReply groups a request's articles by event, largest group first.
type StoriesReply struct {
	ID       any       `json:"id,omitempty"`
	Stories  []Story   `json:"stories"`
	Articles []Source  `json:"articles"`
	Warnings []Warning `json:"warnings"`
}

// Story is one event. Its indexes and ids refer to the whole request.
type Story struct {
	Title       string       `json:"title"`
	Articles    []int        `json:"articles"`
	Language    string       `json:"language"`
	Summary     []Choice     `json:"summary"`
	Differences []Difference `json:"differences"`
	Warnings    []Warning    `json:"warnings"`
}
