package components

import (
	"slices"
	"strconv"
	"strings"
)

// Result is a summary, one summary a story, or a timeline, with its sources.
type Result struct {
	// View is one of the views.
	View string
	// Stories has one untitled entry for a summary or a timeline.
	Stories []Story
	// Outline divides that entry's sentences among sections.
	Outline []Section
	// Charts holds the figures that a timeline follows.
	Charts  []Chart
	Sources []Source
	// Abridged is set when the sources are too long to show in full.
	Abridged bool
	Notices  []Notice
	// Dropped lists the sentences that the user took out.
	Dropped []Quote
	Terms   []Term
	Graph   *Graph
	// Words counts the summary, and SourceWords the story text behind it.
	Words, SourceWords int
	// Edition changes whenever what Save would store does.
	Edition string
	// Live is set on the desk, where the result can be shaped.
	Live bool
	// Dated is set when there are dates to make a timeline of, and Arranged
	// when the user has moved articles between stories.
	CanUndo, Dated, Arranged bool
	// Sectioned is set when a source has sections to make an outline of.
	Sectioned bool
	// Paragraph and NoDifferences are the choices made for exports.
	Paragraph, NoDifferences bool
	// Scripted is set when the script asked for the result, and so is running.
	Scripted bool
	// Patch is set when only the summary and the Changed paragraphs are sent.
	Patch   bool
	Changed []Paragraph
	// SavedPath is the address of a stored summary.
	SavedPath string
	// Unlinked is set when the page does not hold the sources, so that a
	// sentence links to its original page.
	Unlinked bool
}

// Story is the summary of one event.
type Story struct {
	Title, Lang string
	Sources     []Label
	Choices     []Choice
	Differences []Difference
	Notices     []Notice
}

// Label identifies a source by number, from 1, and name.
type Label struct {
	Number     int
	Name, Lang string
	// Key is that of its box on the desk.
	Key string
}

// Quote is a sentence of a source.
type Quote struct {
	ID string
	// Token names the sentence in a form action.
	Token  string
	Source Label
	Parts  []Part
	// Original opens the page that the source came from, at this sentence.
	Original string
	// Offered is set when it could take the place of the summary sentence that it
	// bears on: it has other words, and is not in the summary itself.
	Offered bool
}

// Text is the sentence as it is drawn.
func (q Quote) Text() string {
	var text strings.Builder
	for _, part := range q.Parts {
		text.WriteString(part.Text)
	}
	return text.String()
}

// Part is a run of a sentence.
type Part struct {
	Text string
	// Figure marks the words in dispute, and Unlike those that a compared sentence lacks.
	Figure, Unlike bool
	// Note is set for an insertion, brackets included.
	Note *Note
}

// Note is an insertion that explains some words of a sentence.
type Note struct {
	Text string
	// Token names the note in a form action.
	Token string
	// Origin is the sentence that its wording comes from. A date has none, and
	// is worked out from the date of the article.
	Origin *Quote
}

// Choice is a sentence of the summary with the evidence for it. Its Parts are
// what a reader gets, and Written what the source has.
type Choice struct {
	Quote
	Written []Part
	// Place gives its section and page, as far as they are worth citing.
	Place string
	// Before and After are its neighbours in the source.
	Before, After string
	// Sources counts the independent sources that agree on it.
	Sources  int
	Also     []Quote
	Disputes []Dispute
	Related  []Comparison
	// Echoes holds the tokens of its other wordings.
	Echoes []string
	// Unnoted holds the tokens of the notes that the user removed from it.
	Unnoted       []string
	Pinned, Known bool
	// Day places it on a timeline.
	Day *Day
}

// Comparison sets a summary sentence, as written, beside another source's on the
// same point. It claims neither that they agree nor that they differ.
type Comparison struct {
	Own   []Part
	Other Quote
}

// Dispute holds the sentences that disagree with a summary sentence in one way.
type Dispute struct {
	// Flag says so in a word or two, and Heading introduces the sentences.
	Flag, Heading string
	Rivals        []Quote
}

// Difference is one fact told in two ways. In an update the first side is the earlier.
type Difference struct {
	Sides  [2]Quote
	Update bool
	// Exported is set when it is about a summary sentence, and so goes on paper.
	Exported bool
}

// Notice is a warning, with at most one button or link that deals with it.
type Notice struct {
	Text   string
	Button string
	// Action is the value of the button. Anchor makes a link of it.
	Action, Anchor string
	// Items holds the cases that the notice sums up.
	Items []Notice
}

// Source is an article in full.
type Source struct {
	Label
	Title, URL, Published string
	// Headline is for the list of sources on paper, unless the name is just that.
	Headline string
	Words    int
	// Share is the percentage of the summary's words that it gave.
	Share int
	// CopyOf is the number of the source that it reprints, or 0.
	CopyOf int
	Known  bool
	// LeftOut says why the summary does not draw on it.
	LeftOut    string
	Paragraphs []Paragraph
}

// Paragraph is a run of spans with no line end between them.
type Paragraph struct {
	ID    string
	Lines []Line
}

// Line is a span of a source. One without an ID stands for spans not shown.
type Line struct {
	ID, Token string
	Parts     []Part
	// Shade runs from 0 to 3 for the best-ranked sentences.
	Shade int
	// Reason says why the span was left out.
	Reason string
	// Back is the id of the summary sentence that this is, or bears on, and
	// Stance says how: "confirms", "agrees", "differs" or "compare". A heading
	// leads back to the "outline".
	Back, Stance    string
	Chosen, Dropped bool
}

// Term is a key term. Size runs from 0 to 2 for the weightiest.
type Term struct {
	Text string
	Size int
}

// Graph is the sentence graph, laid out in a square that is GraphSize wide
// and centred on the origin.
type Graph struct {
	Arcs  []Arc
	Edges []Edge
	Nodes []Node
}

// GraphSize is the width of the graph's view box.
const GraphSize = 440

// Arc spans the nodes of one source, and has its number at X, Y.
type Arc struct {
	Source Label
	Path   string
	X, Y   float64
}

// Edge is a curve between two nodes. Chosen is set when either is chosen.
type Edge struct {
	From, To, Path string
	Width          float64
	Chosen         bool
}

// Node is a sentence in the graph.
type Node struct {
	ID, Text     string
	Source       Label
	X, Y, Radius float64
	Chosen       bool
}

// palette is the number of source colours in the style sheet.
const palette = 8

func (l Label) colour() string { return "c" + strconv.Itoa((l.Number-1)%palette) }

func (l Label) anchor() string { return "source-" + strconv.Itoa(l.Number) }

// buttonType spares the script's results submit buttons: Chromium goes through all
// of a form's controls for each one that comes or goes.
func (r *Result) buttonType() string {
	if r.Scripted {
		return "button"
	}
	return "submit"
}

// sole reports whether there is no second source to compare with.
func (r *Result) sole() bool { return len(r.Sources) == 1 }

// bare reports whether a sentence has no evidence to unfold but its context.
func (r *Result) bare(c Choice) bool {
	return r.sole() && c.Original == "" && !c.Known && len(c.notes())+len(c.Unnoted) == 0
}

func (r *Result) heading() string {
	return map[string]string{SummaryView: "Summary", OutlineView: "Outline", StoriesView: "Stories", TimelineView: "Timeline"}[r.View]
}

// headline sums the result up, for the eye and for screen readers.
func (r *Result) headline() string {
	switch r.View {
	case StoriesView:
		return Count(len(r.Stories), "story", "stories") + " in " + Count(len(r.Sources), "article", "articles")
	case TimelineView:
		return Count(len(r.Stories[0].Choices), "entry", "entries")
	}
	length := Count(len(r.Stories[0].Choices), "sentence", "sentences") + ", " + Count(r.Words, "word", "words")
	if len(r.Outline) > 0 {
		return Count(len(r.Outline), "section", "sections") + ", " + length
	}
	return length
}

// link leads to a sentence: in the page, or else on the web, or nowhere.
func (r *Result) link(q Quote) string {
	if r.Unlinked {
		return q.Original
	}
	return "#" + q.ID
}

// keys names a story's articles in a form action.
func (s Story) keys() string {
	keys := make([]string, len(s.Sources))
	for i, source := range s.Sources {
		keys[i] = source.Key
	}
	return strings.Join(keys, " ")
}

func (r *Result) wordsSaved() int { return max(r.SourceWords-r.Words, 0) }

func (r *Result) percentSaved() int { return 100 * r.wordsSaved() / max(r.SourceWords, 1) }

// wordings names the sentence and then its echoes, by which a drop finds its
// fact once the sentence itself is gone.
func (c Choice) wordings() string { return strings.Join(append([]string{c.Token}, c.Echoes...), " ") }

// confirmed reports whether other sources agree and none disputes it.
func (c Choice) confirmed() bool { return c.Sources > 1 && len(c.Disputes) == 0 }

func (c Choice) compared() []Quote {
	others := make([]Quote, len(c.Related))
	for i, comparison := range c.Related {
		others[i] = comparison.Other
	}
	return others
}

func (c Choice) notes() []*Note {
	var notes []*Note
	for _, part := range c.Parts {
		if part.Note != nil {
			notes = append(notes, part.Note)
		}
	}
	return notes
}

// cited lists the numbers of the quotes' sources, each once.
func cited(quotes []Quote) string {
	var numbers []string
	for _, q := range quotes {
		if number := strconv.Itoa(q.Source.Number); !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	return strings.Join(numbers, ", ")
}

// Class says how the span is drawn.
func (l Line) Class() string {
	class := "line"
	switch {
	case l.Chosen:
		class += " chosen"
	case l.Dropped:
		class += " dropped"
	case l.Reason != "":
		class += " left-out"
	case l.Shade > 0:
		class += " shade" + strconv.Itoa(l.Shade)
	}
	return class
}

// Count writes "1 word" or "1,204 words".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return thousands(n) + " " + many
}

func thousands(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', 1, 64) }
