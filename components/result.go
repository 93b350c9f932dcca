package components

import (
	"strconv"
	"strings"
)

// Result is a summary, or one summary a story, with its sources.
type Result struct {
	// Stories has one untitled entry for a plain summary.
	Stories []Story
	// Split is set when the articles were grouped by event.
	Split   bool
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
	CanUndo            bool
	// Scripted is set when the script asked for the result, and so is running.
	Scripted bool
	// Patch is set when only the summary and the Changed paragraphs are sent.
	Patch   bool
	Changed []Paragraph
	// SavedPath is the address of a stored summary, which cannot be shaped.
	SavedPath string
}

// Story is the summary of one event.
type Story struct {
	Title, Lang string
	Sources     []Label
	Choices     []Choice
	Differences []Difference
	Notices     []Notice
	// Action opens the story alone on the desk.
	Action string
}

// Label identifies a source by number, from 1, and name.
type Label struct {
	Number     int
	Name, Lang string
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
}

// Part is a run of a sentence. Figure marks a disputed number or date.
type Part struct {
	Text   string
	Figure bool
}

// Choice is a sentence of the summary with the evidence for it.
type Choice struct {
	Quote
	// Before and After are its neighbours in the source.
	Before, After string
	// Sources counts the independent sources that report it.
	Sources int
	Also    []Quote
	// Rivals are other sources' sentences that give another figure.
	Rivals []Quote
	// Echoes holds the tokens of its other wordings that are not in the summary.
	Echoes []string
	Pinned bool
}

// Difference is one fact with two figures.
type Difference struct {
	Sides [2]Quote
}

// Notice is a warning, with at most one button that deals with it.
type Notice struct {
	Text           string
	Button, Action string
}

// Source is an article in full.
type Source struct {
	Label
	Title, URL, Published string
	Words                 int
	// Share is the percentage of the summary's words that it gave.
	Share int
	// CopyOf is the number of the source that it reprints, or 0.
	CopyOf     int
	Known      bool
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
	// Back is the id of the summary sentence that this is, or confirms.
	Back            string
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

// shapeable reports whether sentences can be pinned, dropped and added.
func (r *Result) shapeable() bool { return r.SavedPath == "" && !r.Split }

// sole reports whether there is no second source to compare with.
func (r *Result) sole() bool { return len(r.Sources) == 1 }

// headline sums the result up, for the eye and for screen readers.
func (r *Result) headline() string {
	if r.Split {
		return Count(len(r.Stories), "story", "stories") + " in " + Count(len(r.Sources), "article", "articles")
	}
	return Count(len(r.Stories[0].Choices), "sentence", "sentences") + ", " + Count(r.Words, "word", "words")
}

func (r *Result) wordsSaved() int { return max(r.SourceWords-r.Words, 0) }

func (r *Result) percentSaved() int { return 100 * r.wordsSaved() / max(r.SourceWords, 1) }

// dropAll is the action that drops the sentence with its echoes. Were it to go
// alone, one of them would take its place.
func (c Choice) dropAll() string {
	return strings.Join(append([]string{"drop", c.Token}, c.Echoes...), " ")
}

func (l Line) class() string {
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
