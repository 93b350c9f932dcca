package briefing

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/feeds"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

const (
	// morning is the hour, in the clock's zone, at which a day's edition is due.
	morning        = 5 * time.Hour
	editionsInAtom = 14
)

// Atom returns the feed of daily editions for a server at origin, such as
// "https://example.org". A day's edition is made when it is first asked for, from
// all that came since the last one, and then stays as it is, but for the stories
// of a feed that is removed. So a reader misses nothing and is told nothing twice.
func (b *Briefer) Atom(ctx context.Context, origin string) (string, error) {
	editions, err := b.publish(ctx)
	if err != nil {
		return "", err
	}
	watched, err := b.store.Feeds(ctx)
	if err != nil {
		return "", err
	}
	from, atom := sourcesOf(watched), newAtom("briefing", "Verbatim briefing", origin+"/briefing.atom")
	for _, edition := range editions {
		if html := from.join(edition.Parts); html != "" {
			date, _ := time.Parse(time.DateOnly, edition.Day) // as publish wrote it
			atom.add("briefing:"+edition.ID, title(date), origin+"/briefing?day="+edition.Day, html, edition.Made)
		}
	}
	return atom.xml()
}

// Edition returns the title and HTML of a day's edition. Its refusal is an *api.Problem.
func (b *Briefer) Edition(ctx context.Context, typed string) (heading, html string, err error) {
	date, err := time.Parse(time.DateOnly, typed)
	if err != nil {
		return "", "", invalid("day", "must be a date such as 2024-03-04")
	}
	editions, err := b.store.Editions(ctx, typed, 1)
	if err != nil {
		return "", "", err
	}
	watched, err := b.store.Feeds(ctx)
	if err == nil && len(editions) > 0 && editions[0].Day == typed {
		html = sourcesOf(watched).join(editions[0].Parts)
	}
	if err == nil && html == "" {
		err = notFound("no briefing of " + date.Format("2 January 2006") + " is kept")
	}
	return title(date), html, err
}

// atomFeed has ids that do not depend on the name under which the server is called.
type atomFeed struct{ feeds.AtomFeed }

const urn = "urn:verbatim:"

func newAtom(id, title, self string) *atomFeed {
	return &atomFeed{feeds.AtomFeed{
		Xmlns: "http://www.w3.org/2005/Atom", Id: urn + id, Title: title, Updated: time.Unix(0, 0).UTC().Format(time.RFC3339),
		Link: &feeds.AtomLink{Href: self, Rel: "self"}, Author: &feeds.AtomAuthor{AtomPerson: feeds.AtomPerson{Name: "Verbatim"}},
	}}
}

// add needs a link of the entry's own: some readers take two with one link for the same.
func (a *atomFeed) add(id, title, link, html string, made time.Time) {
	stamp := made.Format(time.RFC3339)
	a.Updated = max(a.Updated, stamp)
	a.Entries = append(a.Entries, &feeds.AtomEntry{
		Id: urn + id, Title: title, Updated: stamp, Published: stamp,
		Links: []feeds.AtomLink{{Href: link, Rel: "alternate"}}, Content: &feeds.AtomContent{Type: "html", Content: html},
	})
}

func (a *atomFeed) xml() (string, error) { return feeds.ToXML(&a.AtomFeed) }

// join returns the HTML of the parts whose feeds are all still watched. Each passes
// through their veils, since an edition may be older than what those hide.
func (s sources) join(parts []store.Part) string {
	var html strings.Builder
	for _, part := range parts {
		if slices.ContainsFunc(part.Feeds, func(id string) bool { _, watched := s[id]; return !watched }) {
			continue
		}
		for _, id := range part.Feeds {
			part.HTML = s[id].veil.HTML(part.HTML)
		}
		html.WriteString(part.HTML)
	}
	return html.String()
}

// parts writes the briefing's remarks, if it has any, and then each story.
func (b *Briefing) parts() []store.Part {
	part := func(feeds []string, remarks []string, stories ...api.Story) store.Part {
		var html strings.Builder
		_ = b.write(&html, export.Options{Format: export.HTML, Bare: true, Remarks: remarks}, stories...) // a Builder does not fail
		return store.Part{Feeds: feeds, HTML: html.String()}
	}
	var parts []store.Part
	all := slices.Clone(b.named)
	for i, story := range b.Stories {
		parts, all = append(parts, part(story.feeds, nil, b.Reply.Stories[i])), append(all, story.feeds...)
	}
	if remarks := b.whole(export.HTML).Remarks; len(remarks) > 0 {
		slices.Sort(all)
		parts = slices.Insert(parts, 0, part(slices.Compact(all), remarks))
	}
	return parts
}

func title(date time.Time) string { return date.Format("Briefing of Monday 2 January 2006") }

// publish makes today's edition if there is none and there is news, and returns
// the latest editions.
func (b *Briefer) publish(ctx context.Context) ([]store.Edition, error) {
	now := b.now()
	today := now.Add(-morning).Format(time.DateOnly)
	editions, err := b.store.Editions(ctx, today, editionsInAtom)
	if err != nil || len(editions) > 0 && editions[0].Day == today {
		return editions, err
	}
	opts, err := b.Parse("", "", "")
	if err != nil {
		return nil, err
	}
	if len(editions) > 0 {
		opts.Since = editions[0].Made
	}
	briefing, err := b.Brief(ctx, opts)
	if err != nil || len(briefing.Stories) == 0 {
		return editions, err
	}
	if err := b.store.AddEdition(ctx, store.Edition{Day: today, ID: store.NewKey(), Made: now, Parts: briefing.parts()}); err != nil {
		return nil, err
	}
	// Another replica's may have come first.
	return b.store.Editions(ctx, today, editionsInAtom)
}
