package store

import (
	"context"
	"maps"
	"slices"
	"time"
)

// lockFeeds makes the processes that file or tell items take turns, with each
// other and with polls.
func lockFeeds() step { return statement(`UPDATE feeds SET lease = lease`) }

// File puts items, given by story, in their stories. One that has a story keeps it.
func (s *Store) File(ctx context.Context, items map[string][]int64) error {
	if len(items) == 0 {
		return nil
	}
	steps := []step{lockFeeds()}
	for _, story := range slices.Sorted(maps.Keys(items)) {
		// The comparison keeps the planner from the index of stories.
		steps = append(steps, statement(`UPDATE items SET story = $1 WHERE length(story) = 0 AND id IN (`+numbers(items[story])+`)`, story))
	}
	return s.change(ctx, steps...)
}

// Move puts an item in a story for good.
func (s *Store) Move(ctx context.Context, item int64, story string) error {
	return s.change(ctx, statement(`UPDATE feeds SET revision = revision + 1`),
		statement(`UPDATE items SET story = $1, moved = true WHERE id = $2`, story, item))
}

// ItemsOf lists a story's latest items, newest first.
func (s *Store) ItemsOf(ctx context.Context, story string, most int) ([]Item, error) {
	return list(ctx, s, (*Item).fields, `SELECT `+itemColumns+` FROM items WHERE story = $1 AND story <> '' AND size > 0`+newestFirst+` LIMIT $2`, story, most)
}

// Entry is a story's news as the story feed published it.
type Entry struct {
	Name, Story string
	Made        time.Time
	Title       string
	// Subject is what a query is matched with, and Sentences what it quotes. Both are in lines.
	Subject, Sentences string
	Part
}

const entryColumns = `name, story, made_at, feeds, title, subject, sentences, html`

func (e *Entry) fields() []any {
	return []any{&e.Name, &e.Story, (*seconds)(&e.Made), (*lines)(&e.Feeds), &e.Title, &e.Subject, &e.Sentences, &e.HTML}
}

// Entries gives take the entries, newest first, until it returns false. Take must
// not use the store.
func (s *Store) Entries(ctx context.Context, take func(Entry) bool) error {
	return scan(ctx, s, (*Entry).fields, take, `SELECT `+entryColumns+` FROM entries ORDER BY id DESC`)
}

// EntriesOf lists a story's latest entries, newest first.
func (s *Store) EntriesOf(ctx context.Context, story string, most int) ([]Entry, error) {
	return list(ctx, s, (*Entry).fields, `SELECT `+entryColumns+` FROM entries WHERE story = $1 ORDER BY made_at DESC LIMIT $2`, story, most)
}

// Telling is an entry with the items that it tells. The entry has only a Story if
// they hold no news.
type Telling struct {
	Entry
	Items []Item
}

// Tell stores entries and marks their items as told. It passes over a story that
// has an entry made after a time, as when another replica came first.
func (s *Store) Tell(ctx context.Context, tellings []Telling, after time.Time) error {
	if len(tellings) == 0 {
		return nil
	}
	const quiet = ` NOT EXISTS (SELECT 1 FROM entries WHERE story = $1 AND made_at > $2)`
	steps := []step{lockFeeds()}
	for _, t := range tellings {
		for _, item := range t.Items {
			steps = append(steps, statement(`UPDATE items SET told = $3 WHERE id = $4 AND`+quiet, t.Story, after.Unix(), seconds(item.Version()), item.ID))
		}
		if t.Name != "" {
			steps = append(steps, statement(`INSERT INTO entries (`+entryColumns+`) SELECT $3, $1, $4, $5, $6, $7, $8, $9 WHERE`+quiet,
				t.Story, after.Unix(), t.Name, seconds(t.Made), lines(t.Feeds), t.Title, t.Subject, t.Sentences, t.HTML))
		}
	}
	return s.change(ctx, steps...)
}
