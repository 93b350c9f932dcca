package feed

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"

	"github.com/verbatim-summarizer/verbatim/internal/bytesize"
	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
)

// outline is a feed in an OPML file: https://opml.org/spec2.opml.
type outline struct {
	Type    string `xml:"type,attr"`
	Title   string `xml:"text,attr"`
	Address string `xml:"xmlUrl,attr"`
	Site    string `xml:"htmlUrl,attr,omitempty"`
	// NoPages is Verbatim's own. Readers pass over attributes that they do not know.
	NoPages bool `xml:"noPages,attr,omitempty"`
}

// readOPML lists a file's feeds, in whatever folders they are.
func readOPML(ctx context.Context, file io.Reader) ([]outline, error) {
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxBytes {
		return nil, errors.New("it is larger than the limit of " + bytesize.String(MaxBytes))
	}
	text, err := ingest.Decode(data, "")
	if len(data) == 0 {
		return nil, ingest.ErrEmpty
	}
	if err != nil || !hasRoot(text, "opml") {
		return nil, errors.New("it is not an OPML file")
	}
	work := budget.New(ctx, len(data))
	root, err := parseTree(work, text)
	if err != nil {
		return nil, err
	}
	var outlines []outline
	var walk func(*element)
	walk = func(e *element) {
		if address := e.attr("xmlUrl"); address != "" {
			title := content{value: cmp.Or(e.attr("text"), e.attr("title"))}.oneLine(work)
			outlines = append(outlines, outline{Address: address, Title: title, NoPages: e.attr("noPages") == "true"})
		}
		for _, child := range e.children {
			walk(child)
		}
	}
	if walk(root); len(outlines) == 0 {
		return nil, errors.New("it lists no feeds")
	}
	return outlines, work.Err()
}

// Export writes the feeds as OPML that Import reads back whole. It is the one
// place that gives out their passwords and the values of their queries, and it
// reports whether there were any.
func (w *Watcher) Export(ctx context.Context, out io.Writer) (secrets bool, err error) {
	stored, err := w.store.Feeds(ctx)
	if err != nil {
		return false, err
	}
	feeds := make([]Feed, len(stored))
	for i, f := range stored {
		feeds[i] = Feed{URL: withLogin(f.Location, f.Login), Title: Name(f), Site: f.Site, Pages: f.Pages}
		secrets = secrets || feeds[i].URL != Shown(f.Location)
	}
	return secrets, WriteOPML(out, feeds)
}

// WriteOPML writes the feeds for another reader.
func WriteOPML(w io.Writer, feeds []Feed) error {
	file := struct {
		XMLName xml.Name `xml:"opml"`
		Version string   `xml:"version,attr"`
		Title   string   `xml:"head>title"`
		Body    struct {
			Outlines []outline `xml:"outline"`
		} `xml:"body"`
	}{Version: "2.0", Title: "Verbatim's feeds"}
	for _, feed := range feeds {
		file.Body.Outlines = append(file.Body.Outlines, outline{"rss", feed.Title, feed.URL, feed.Site, !feed.Pages})
	}
	text, err := xml.MarshalIndent(file, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	}
	return err
}
