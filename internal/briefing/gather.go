package briefing

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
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
	// reprint is set if it copies another report of the period, and superseded if it
	// is an item as it was before an edit.
	reprint, superseded bool
}

func (r report) article() api.Article {
	return api.Article{
		Text: cmp.Or(r.Text, r.Title), Title: r.Title, Source: r.source, URL: r.URL, Published: r.Published,
		Headings: r.Headings, Captions: r.Captions, Known: r.known,
	}
}

func (r report) opening() string { return r.start(openingBytes) }

// headline is the title, or else the first words.
func (r report) headline() string {
	const bytes = 100
	if r.Title != "" || len(r.Text) <= bytes {
		return cmp.Or(r.Title, r.Text)
	}
	return r.start(bytes) + "…"
}

// start cuts the text after a whole word.
func (r report) start(bytes int) string {
	if len(r.Text) <= bytes {
		return r.Text
	}
	start := strings.ToValidUTF8(r.Text[:bytes], "")
	if end := strings.LastIndexFunc(start, unicode.IsSpace); end > 0 {
		return start[:end]
	}
	return start
}

// beforeEdit is the known version of an item that is in the period only for its edit.
func (r report) beforeEdit() report {
	r.Text, r.Title, r.known, r.superseded = r.EarlierText, "", true, true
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
	return report{Item: from.veil.Item(item), source: from.name, known: known}
}

// gather reads the period's items and then the earlier ones, each newest first.
func (b *Briefer) gather(ctx context.Context, briefing *Briefing, feeds []store.Feed) ([]report, error) {
	from := sourcesOf(feeds)
	var pile []report
	bytes := 0
	add := func(r report) bool {
		if r.Text == "" && r.Title == "" {
			return false
		}
		pile, bytes = append(pile, r), bytes+len(r.Text)
		return true
	}

	// Two feeds of one site carry many of the same pages. The one that was filed stands
	// for both, so that the page keeps its story.
	type page struct{ link, title string }
	places, read, full := map[page]int{}, 0, false
	err := b.store.ItemsSince(ctx, briefing.Since, maxNew+1, func(item store.Item) bool {
		if read++; read > maxNew || bytes > maxNewBytes {
			full = true
			return false
		}
		key, r := page{feed.LinkKey(item.URL), item.Title}, from.report(item, false)
		if at, seen := places[key]; seen && pile[at].FeedID != r.FeedID && item.URL != "" {
			if r.Story != "" {
				pile[at] = r
			}
		} else if add(r) {
			places[key] = len(pile) - 1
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

// Articles returns a story's latest articles for the desk, each with an ID that
// stays. Those before since come last and are marked as known, unless all are.
// Its refusal is an *api.Problem.
func (b *Briefer) Articles(ctx context.Context, story string, since time.Time) ([]api.Article, error) {
	feeds, err := b.store.Feeds(ctx)
	if err != nil {
		return nil, err
	}
	if err := admit.Hold(ctx, knownForStory*feed.MaxTextBytes); err != nil {
		return nil, err
	}
	items, err := b.store.ItemsOf(ctx, story, knownForStory)
	if err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return nil, notFound("this story's items have expired or were moved, or their feeds were removed")
	}
	isNew := func(item store.Item) bool { return !item.Arrived.Before(since) || !item.Edited.Before(since) }
	from, hasNew := sourcesOf(feeds), slices.ContainsFunc(items, isNew)
	var fresh, known []api.Article
	for _, item := range items {
		r := from.report(item, hasNew && !isNew(item))
		article := r.article()
		if article.ID = strconv.FormatInt(item.ID, 10); r.known {
			known = append(known, article)
			continue
		}
		if hasNew && item.Arrived.Before(since) {
			before := r.beforeEdit().article()
			before.ID = article.ID + "e"
			known = append(known, before)
		}
		fresh = append(fresh, article)
	}
	return append(fresh, known...), nil
}
