package export

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

func writeCSV(w io.Writer, rows [][]string) error {
	// Without the byte-order mark Excel reads UTF-8 in the machine's code page.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	writer := csv.NewWriter(w)
	writer.UseCRLF = true
	return writer.WriteAll(rows)
}

// storyRows has a row for each summary sentence.
func storyRows(reply *api.StoriesReply) [][]string {
	rows := [][]string{sentenceColumns()}
	for _, story := range reply.Stories {
		for _, choice := range story.Summary {
			rows = append(rows, sentenceCells(choice, story.Differences, reply.Articles))
		}
	}
	return rows
}

// outlineRows has a row for each sentence, and one for each section that has none.
func outlineRows(outline []Part, reply *api.Reply) [][]string {
	rows := [][]string{append(sentenceColumns(), "heading")}
	for _, part := range outline {
		if len(part.Choices) == 0 {
			part.Choices = []api.Choice{part.Citation()}
		}
		for _, choice := range part.Choices {
			rows = append(rows, append(sentenceCells(choice, reply.Differences, reply.Articles), cell(part.Heading)))
		}
	}
	return rows
}

func sentenceColumns() []string {
	return []string{
		"sentence", "id", "citation", "title", "source", "published", "url", "sources", "also", "figures_differ",
		"disputed_by", "dispute", "known", "as_written", "related", "section", "page",
	}
}

func sentenceCells(choice api.Choice, differences []api.Difference, sources []api.Source) []string {
	source, evidence := sources[choice.Article], EvidenceFor(choice, differences)
	id := func(span api.Span) string { return span.ID }
	var rivals, kinds []string
	for _, dispute := range evidence.Disputes {
		rivals, kinds = append(rivals, each(dispute.Rivals, id)...), append(kinds, disputeWords[dispute.Kind].csv)
	}
	page := ""
	if choice.Page > 0 {
		page = strconv.Itoa(choice.Page)
	}
	return each([]string{
		Display(choice), choice.ID, strconv.Itoa(choice.Article + 1),
		Headline(source), Name(choice.Article, source), Day(source.Published), Link(source.URL, choice.Text),
		strconv.Itoa(evidence.Sources), strings.Join(each(evidence.Also, id), " "), strconv.FormatBool(choice.Differs),
		strings.Join(rivals, " "), strings.Join(kinds, " "), strconv.FormatBool(choice.Known), choice.Text,
		strings.Join(each(evidence.Related, id), " "), sectionOf(choice, sources), page,
	}, cell)
}

// cell puts an apostrophe before what a spreadsheet would run as a formula.
// Some take the full-width signs for the ASCII ones.
func cell(text string) string {
	text = oneLine(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}
