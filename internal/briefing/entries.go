package briefing

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/export"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

const (
	// entryGap is the least time between two entries of a story.
	entryGap = 6 * time.Hour
	// The story feed holds the entries of so long, up to so much HTML.
	entriesKept  = 7 * day
	entriesBytes = 8 << 20
)

// StoriesAtom returns the feed with an entry for each story, and another whenever
// it has news. The entries are the same for every reader: a query, as Parse gives
// it, and the muted words only choose among them.
func (b *Briefer) StoriesAtom(ctx context.Context, origin, query string) (string, error) {
	watched, err := b.store.Feeds(ctx)
	if err != nil {
		return "", err
	}
	// A story that had to wait is looked at again within a quarter of an hour.
	_, err = b.cache.get(ctx, b.key(watched, "entries", b.now().Truncate(15*time.Minute).Unix()), func(ctx context.Context) (*Briefing, error) {
		return &Briefing{}, b.addEntries(ctx, watched)
	})
	if err != nil {
		return "", err
	}
	muted, err := b.store.Muted(ctx)
	if err != nil {
		return "", err
	}
	if err := admit.Hold(ctx, entriesBytes); err != nil {
		return "", err
	}
	atom := newAtom("stories", "Verbatim stories", origin+"/stories.atom")
	if query != "" {
		atom = newAtom("stories:"+url.QueryEscape(query), "Verbatim stories: "+query, origin+"/stories.atom?query="+url.QueryEscape(query))
	}
	from, bytes := sourcesOf(watched), 0
	err = b.store.Entries(ctx, func(e store.Entry) bool {
		if b.now().Sub(e.Made) > entriesKept {
			return false
		}
		if about := subject(e.Subject); query != "" && about.match(query) == 0 || about.mutedBy(muted) != "" {
			return true
		}
		if html := from.join([]store.Part{e.Part}); html != "" {
			atom.add("story:"+e.Name, e.Title, origin+Address(e.Story)+"&entry="+e.Name, html, e.Made)
			bytes += len(html)
		}
		return bytes < entriesBytes
	})
	if err != nil {
		return "", err
	}
	return atom.xml()
}

// addEntries tells the reports that no entry has told.
func (b *Briefer) addEntries(ctx context.Context, watched []store.Feed) error {
	now := b.now()
	since := now.Add(-day)
	err := b.store.Entries(ctx, func(last store.Entry) bool {
		since = last.Made.Add(-day) // which covers the stories that had to wait
		return false
	})
	if err != nil {
		return err
	}
	pile, err := b.gather(ctx, b.blank(Options{Since: since}), watched)
	if err != nil || !slices.ContainsFunc(pile, func(r report) bool { return !r.known && r.untold() }) {
		return err
	}
	groups, err := b.group(ctx, pile)
	if err != nil {
		return err
	}
	var tellings []store.Telling
	// Readers show the last first.
	for _, g := range slices.Backward(rank(groups, "")) {
		if !slices.ContainsFunc(g.fresh, report.untold) {
			continue
		}
		earlier, err := b.store.EntriesOf(ctx, g.id, newForStory)
		if err != nil {
			return err
		}
		if len(earlier) > 0 && now.Sub(earlier[0].Made) < entryGap {
			continue
		}
		telling, err := b.entry(ctx, g, earlier)
		if err != nil {
			return err
		}
		tellings = append(tellings, telling)
	}
	return b.store.Tell(ctx, tellings, now.Add(-entryGap))
}

func (r report) untold() bool { return r.Told.Before(r.Version()) }

// entry tells a story to the readers of its earlier entries.
func (b *Briefer) entry(ctx context.Context, whole group, earlier []store.Entry) (store.Telling, error) {
	g, telling := group{id: whole.id}, store.Telling{Entry: store.Entry{Story: whole.id}}
	for _, e := range earlier {
		// Of a report that is edited often, only these keep what was told.
		g.known = append(g.known, report{Item: store.Item{FeedID: e.Feeds[0], Text: e.Sentences}, known: true})
	}
	for _, r := range slices.Concat(whole.fresh, whole.known) {
		switch {
		case !r.known && r.untold():
			g.fresh, telling.Items = append(g.fresh, r), append(telling.Items, r.Item)
			if !r.Told.IsZero() && r.EarlierText != "" {
				g.known = append(g.known, r.beforeEdit())
			}
		case !r.Told.IsZero():
			r.known = true
			g.known = append(g.known, r)
		}
	}
	made := b.blank(Options{})
	if err := b.tell(ctx, made, g); err != nil || len(made.Stories) == 0 || addsNothing(made.Reply.Stories[0]) {
		return telling, err
	}
	told, own := made.Reply.Stories[0], whole.own()
	for _, r := range own {
		if r.known || !r.untold() {
			told.Articles = append(told.Articles, made.list(r))
		}
	}
	for _, choice := range told.Summary {
		telling.Sentences += choice.Text + "\n"
	}
	shorten(&told, sentencesForStory, 2)
	telling.Name, telling.Made, telling.Subject = store.NewKey(), b.now(), string(subjectOf(own))
	telling.Title, told.Title = told.Title, ""
	var html strings.Builder
	err := made.write(&html, export.Options{Format: export.HTML, Bare: true}, told)
	telling.Part = store.Part{Feeds: whole.story().feeds, HTML: html.String()}
	return telling, err
}
