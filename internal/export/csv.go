package export

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// writeCSV writes a row for each summary sentence.
func writeCSV(w io.Writer, reply *api.StoriesReply) error {
	// Without the byte-order mark Excel reads UTF-8 in the machine's code page.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	rows := [][]string{{"sentence", "id", "citation", "title", "source", "published", "url", "sources", "also", "figures_differ"}}
	for _, story := range reply.Stories {
		for _, choice := range story.Summary {
			rows = append(rows, each(row(choice, reply.Articles[choice.Article]), cell))
		}
	}
	writer := csv.NewWriter(w)
	writer.UseCRLF = true
	return writer.WriteAll(rows)
}

func row(choice api.Choice, source api.Source) []string {
	name := source.Source
	if name == "" {
		name = source.File
	}
	also := each(choice.Also, func(span api.Span) string { return span.ID })
	return []string{
		choice.Text, choice.ID, strconv.Itoa(choice.Article + 1),
		source.Title, name, day(source.Published), Link(source.URL, choice.Text),
		strconv.Itoa(choice.Sources), strings.Join(also, " "), strconv.FormatBool(choice.Differs),
	}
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
