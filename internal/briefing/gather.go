package briefing

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// The most that one briefing reads, the newest first. They bound its time and memory.
const (
	maxNew        = 5_000
	maxNewBytes   = 16 << 20
	maxKnown      = 14_000
	maxKnownBytes = 48 << 20
)

// report is an item as a source of a briefing.
type report struct {
	store.Item
	source string
	known  bool
}

func (r report) article() api.Article {
	return api.Article{
		Text: cmp.Or(r.Text, r.Title), Title: r.Title, Source: r.source, URL: r.URL, Published: r.Published,
		Headings: r.Headings, Captions: r.Captions, Known: r.known,
	}
}

// opening is the start of the text, in whole words.
func (r report) opening() string {
	if len(r.Text) <= openingBytes {
		return r.Text
	}
	start := strings.ToValidUTF8(r.Text[:openingBytes], "")
	if end := strings.LastIndexFunc(start, unicode.IsSpace); end > 0 {
		return start[:end]
	}
	return start
}

// beforeEdit is the known version of an item that is in the period only for its edit.
func (r report) beforeEdit() report {
	r.Text, r.Title, r.known = r.EarlierText, "", true
	return r
}

// sources holds the feeds by ID.
type sources map[string]source

type source struct {
	name string
	veil feed.Veil
}

func sourcesOf(feeds []store.Feed) sources {
	all := make(sources, len(feeds))
	for _, f := range feeds {
		all[f.ID] = source{feed.Name(f), feed.VeilOf(f)}
	}
	return all
}

// report is the only way from a stored item into a briefing. It is empty for an
// item of a feed that was added just now, whose secrets are not known.
func (s sources) report(item store.Item, known bool) report {
	from, listed := s[item.FeedID]
	if !listed {
		return report{}
	}
	return report{from.veil.Item(item), from.name, known}
}

// gather reads the period's items and then the earlier ones, each newest first.
func (b *Briefer) gather(ctx context.Context, briefing *Briefing, feeds []store.Feed) ([]report, error) {
	from := sourcesOf(feeds)
	var pile []report
	bytes := 0
	add := func(r report) {
		if r.Text+r.Title != "" {
			pile, bytes = append(pile, r), bytes+len(r.Text)
		}
	}

	// Two feeds of one site carry many of the same pages.
	type page struct{ link, title string }
	carriers, read, full := map[page]string{}, 0, false
	err := b.store.ItemsSince(ctx, briefing.Since, maxNew+1, func(item store.Item) bool {
		if read++; read > maxNew || bytes > maxNewBytes {
			full = true
			return false
		}
		key := page{feed.LinkKey(item.URL), item.Title}
		if carrier, seen := carriers[key]; !seen || carrier == item.FeedID || item.URL == "" {
			carriers[key] = item.FeedID
			add(from.report(item, false))
		}
		return true
	})
	if briefing.Items = len(pile); err != nil || len(pile) == 0 {
		return nil, err
	}
	if full {
		briefing.warn("too_many_items", "Only the period's newest %d items were read.", len(pile))
	}

	bytes = 0
	for _, r := range pile {
		if r.Arrived.Before(briefing.Since) {
			add(r.beforeEdit())
		}
	}
	err = b.store.ItemsBefore(ctx, briefing.Since, maxKnown, func(item store.Item) bool {
		item.EarlierText = ""
		add(from.report(item, true))
		return bytes <= maxKnownBytes
	})
	return pile, err
}

// Articles returns a story's articles for the desk, the known ones last and
// marked. It passes over items that have expired.
func (b *Briefer) Articles(ctx context.Context, story Story) ([]api.Article, error) {
	feeds, err := b.store.Feeds(ctx)
	if err != nil {
		return nil, err
	}
	story.Items, story.Known = story.Items[:min(len(story.Items), newForStory)], story.Known[:min(len(story.Known), knownForStory)]
	if err := admit.Hold(ctx, int64(len(story.Items)+len(story.Known))*feed.MaxTextBytes); err != nil {
		return nil, err
	}
	items, err := b.store.Items(ctx, slices.Concat(story.Items, story.Known))
	from := sourcesOf(feeds)
	var articles []api.Article
	for place, id := range slices.Concat(story.Items, story.Known) {
		at := slices.IndexFunc(items, func(item store.Item) bool { return item.ID == id })
		if at < 0 {
			continue
		}
		r := from.report(items[at], place >= len(story.Items))
		if r.known && slices.Contains(story.Items, id) {
			r = r.beforeEdit()
		}
		articles = append(articles, r.article())
	}
	return articles, err
}
