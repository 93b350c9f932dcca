package read

import (
	"context"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// pollBytes is how much text is read between looks at the context.
const pollBytes = 16 << 10

// reader holds the state of one pass over an article.
type reader struct {
	text   string
	title  string
	lang   *lang.Language
	split  segment.Splitter
	judge  clutter.Judge
	quotes segment.Quotes
	// marked holds the lines that the article's format labelled.
	marked map[string]Label
	// levels holds those of the marked headings, for each time that one comes.
	levels map[string][]int
	// formatted is set if the format, or underlines and the like, marked enough headings to be trusted for all.
	formatted bool
	// layout holds the stretches still ahead that plain text set apart.
	layout []layout

	spans    []Span
	sections []Section
	// sentences counts the story sentences so far that have a terminator.
	sentences int
	// inLinks is set below a heading such as "Related stories".
	inLinks bool
	// dashSpeech counts the sentences left to speech that a dash opened.
	dashSpeech int
	// nextPoll is the offset at which the context is next looked at.
	nextPoll int
}

// Article reads one article. Its only error is the context's.
func Article(ctx context.Context, in Input) (Doc, error) {
	r := newReader(in)
	blocks := r.split.Blocks(in.Text)
	alone := r.alone
	for block, ok := blocks.Next(alone); ok; block, ok = blocks.Next(alone) {
		if err := r.readAround(ctx, block); err != nil {
			return Doc{}, err
		}
	}
	r.keepLists()
	unpunctuated := r.keepUnpunctuated()
	passes := []func(){r.mendInterruptions, r.settleEnding, r.labelBiography, r.labelSignOff, r.findSections, r.labelNotice, r.link}
	if unpunctuated {
		passes = []func(){r.findSections, r.labelNotice, r.link}
	}
	for _, pass := range passes {
		if err := ctx.Err(); err != nil {
			return Doc{}, err
		}
		pass()
	}
	return Doc{Language: r.lang, Spans: r.spans, Sections: r.sections, Unpunctuated: unpunctuated}, ctx.Err()
}

func newReader(in Input) *reader {
	const usualSpan = 128 // bytes
	var language *lang.Language
	if in.Language == "" {
		language = lang.Detect(in.Text)
	} else {
		language = lang.Get(in.Language)
	}
	r := &reader{
		text: in.Text, title: strings.TrimSpace(in.Title), lang: language,
		split: segment.NewSplitter(in.Text, language), judge: clutter.NewJudge(language), quotes: segment.NewQuotes(language),
		spans: make([]Span, 0, len(in.Text)/usualSpan+4),
	}
	if n := len(in.Headings) + len(in.Captions); n > 0 {
		r.marked, r.levels = make(map[string]Label, n), make(map[string][]int, len(in.Headings))
		levels := make([]int, len(in.Headings))
		copy(levels, in.Levels)
		for n, line := range in.Headings {
			line = strings.TrimSpace(line)
			r.marked[line], r.levels[line] = clutter.Heading, append(r.levels[line], max(levels[n], 0))
		}
		for _, line := range in.Captions {
			r.marked[strings.TrimSpace(line)] = clutter.Caption
		}
	}
	if r.formatted = len(in.Headings) >= fewestSections; !r.formatted {
		r.layout = r.findLayout()
		r.formatted = setsHeadings(r.layout)
	}
	r.split.Technical = r.formatted || r.layout != nil
	return r
}

// alone reports whether a line must not be joined to its neighbours.
func (r *reader) alone(line string) bool {
	return r.marked[line] != Story || line == r.title || r.judge.Alone(line)
}

// poll returns the context's error, looking only once in a while.
func (r *reader) poll(ctx context.Context, offset int) error {
	if offset < r.nextPoll {
		return nil
	}
	r.nextPoll = offset + pollBytes
	return ctx.Err()
}

func (r *reader) textOf(s Span) string { return r.text[s.Start:s.End] }

// add appends a span. Doubling keeps the copying of a million tiny spans small.
func (r *reader) add(at segment.Range, label Label) *Span {
	if len(r.spans) == cap(r.spans) {
		r.spans = append(make([]Span, 0, 2*len(r.spans)), r.spans...)
	}
	r.spans = append(r.spans, Span{Start: int32(at.Start), End: int32(at.End), Needs: -1, Label: label})
	return &r.spans[len(r.spans)-1]
}
