package store

import (
	"context"
	"strconv"
	"strings"
	"time"
)

// Item is one entry of a feed. Its strings must be valid UTF-8 without NUL.
type Item struct {
	ID     int64
	FeedID string
	// Marks is what tells the item from the feed's others.
	Marks string
	// Stored is when it was first read, and Arrived the time at which it counts
	// as news. Edited is when Text last took the place of another.
	Stored, Arrived, Edited time.Time
	// PageTries is how many more times its page may be asked for.
	PageTries int
	// Published is a date or an RFC 3339 time, or empty.
	Published, URL, Title string
	Headings, Captions    []string
	Text                  string
	// EarlierText is the text before it was edited.
	EarlierText string
	// Story is the ID of its story, or empty until it is filed.
	Story string
	// Told is the Version that the story feed has told.
	Told time.Time
}

// Version is when the item got its text.
func (i Item) Version() time.Time {
	if i.Edited.After(i.Stored) {
		return i.Edited
	}
	return i.Stored
}

const (
	itemHead    = `id, feed_id, marks, stored_at, arrived_at, edited_at, page_tries, published, url, title`
	itemColumns = itemHead + `, headings, captions, text, earlier_text, story, told`
	newestFirst = ` ORDER BY arrived_at DESC, id DESC`
)

func (i *Item) head() []any {
	return []any{
		&i.ID, &i.FeedID, &i.Marks, (*seconds)(&i.Stored), (*seconds)(&i.Arrived), (*seconds)(&i.Edited), &i.PageTries,
		&i.Published, &i.URL, &i.Title,
	}
}

func (i *Item) fields() []any {
	return append(i.head(), (*lines)(&i.Headings), (*lines)(&i.Captions), &i.Text, &i.EarlierText, &i.Story, (*seconds)(&i.Told))
}

// Size is what the item counts toward a cap, in bytes. It is never 0.
func (i Item) Size() int {
	size := 1 + len(i.Marks) + len(i.URL) + len(i.Title) + len(i.Text) + len(i.EarlierText)
	return size + len(strings.Join(i.Headings, "\n")) + len(strings.Join(i.Captions, "\n"))
}

// write inserts the item if it has no ID, and else updates it unless it has
// expired or fails a further condition.
func (i Item) write(feedID, condition string) step {
	args := []any{
		feedID, i.Marks, seconds(i.Edited), i.PageTries, i.Size(), i.Published, i.URL, i.Title,
		lines(i.Headings), lines(i.Captions), i.Text, i.EarlierText,
	}
	const columns = `feed_id, marks, edited_at, page_tries, size, published, url, title, headings, captions, text, earlier_text`
	const values = `$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12`
	if i.ID == 0 {
		return statement(`INSERT INTO items (`+columns+`, stored_at, arrived_at, listed) VALUES (`+values+`, $13, $14, true)`,
			append(args, seconds(i.Stored), seconds(i.Arrived))...)
	}
	return statement(`UPDATE items SET (`+columns+`) = (`+values+`) WHERE id = $13 AND size > 0`+condition, append(args, i.ID)...)
}

// Listing is what a poll found in a feed.
type Listing struct {
	// Listed holds the IDs of the stored items that the feed still has.
	Listed []int64
	// Changed holds the new items, which have no ID, and the edited ones.
	Changed []Item
	// Most is the number of items that the feed may keep. The oldest go.
	Most int
}

func (l *Listing) steps(feedID string) []step {
	if l == nil {
		return nil
	}
	listed := `id IN (` + numbers(l.Listed) + `)`
	steps := []step{statement(`UPDATE items SET listed = NOT listed WHERE feed_id = $1 AND listed <> (`+listed+`)`, feedID)}
	for _, item := range l.Changed {
		steps = append(steps, item.write(feedID, ""))
	}
	if len(l.Changed) > 0 {
		steps = append(steps, revise(feedID), statement(`
			DELETE FROM items WHERE feed_id = $1 AND id NOT IN (
				SELECT id FROM items WHERE feed_id = $1 ORDER BY listed DESC, id DESC LIMIT $2)`, feedID, l.Most))
	}
	return append(steps, statement(`DELETE FROM items WHERE feed_id = $1 AND size = 0 AND NOT listed`, feedID))
}

func revise(feedID string) step {
	return statement(`UPDATE feeds SET revision = revision + 1 WHERE id = $1`, feedID)
}

// numbers writes IDs for an IN list, which may not be empty. No item has the ID 0.
func numbers(ids []int64) string {
	text := []byte{'0'}
	for _, id := range ids {
		text = strconv.AppendInt(append(text, ','), id, 10)
	}
	return string(text)
}

// Heads lists the feed's items without their text, expired ones included.
func (l *Lease) Heads(ctx context.Context) ([]Item, error) {
	return list(ctx, l.store, (*Item).head, `SELECT `+itemHead+` FROM items WHERE feed_id = $1 ORDER BY id`, l.Feed.ID)
}

// WantingPages lists the feed's items whose pages are still to be fetched, without
// their text, newest first.
func (l *Lease) WantingPages(ctx context.Context) ([]Item, error) {
	return list(ctx, l.store, (*Item).head, `SELECT `+itemHead+` FROM items WHERE feed_id = $1 AND page_tries > 0`+newestFirst, l.Feed.ID)
}

// Update stores a change to one of the feed's items, unless a poll has given it
// other marks since it was read. An item that was filed by its teaser is filed again
// by its page, unless it has been told or moved.
func (l *Lease) Update(ctx context.Context, item Item) error {
	unfile := statement(`UPDATE items SET story = '' WHERE id = $1 AND text <> $2 AND edited_at = 0 AND told = 0 AND NOT moved`, item.ID, item.Text)
	return l.change(ctx, unfile, item.write(l.Feed.ID, ` AND marks = $2`), revise(l.Feed.ID))
}

// Heads lists all items without their text, newest first.
func (s *Store) Heads(ctx context.Context) ([]Item, error) {
	return list(ctx, s, (*Item).head, `SELECT `+itemHead+` FROM items WHERE size > 0`+newestFirst)
}

// ItemCounts gives the number of items by feed ID.
func (s *Store) ItemCounts(ctx context.Context) (map[string]int, error) {
	type row struct {
		feedID string
		count  int
	}
	counts := map[string]int{}
	return counts, scan(ctx, s, func(r *row) []any { return []any{&r.feedID, &r.count} },
		func(r row) bool { counts[r.feedID] = r.count; return true },
		`SELECT feed_id, count(*) FROM items WHERE size > 0 GROUP BY feed_id`)
}

// Items returns those of the given items that are still kept, newest first.
func (s *Store) Items(ctx context.Context, ids []int64) ([]Item, error) {
	return list(ctx, s, (*Item).fields, `SELECT `+itemColumns+` FROM items WHERE size > 0 AND id IN (`+numbers(ids)+`)`+newestFirst)
}

// ItemsSince gives take the items that arrived or were edited at since or later,
// newest first, until it returns false or has had most. Take must not use the store.
func (s *Store) ItemsSince(ctx context.Context, since time.Time, most int, take func(Item) bool) error {
	return s.itemsWhere(ctx, `(arrived_at >= $1 OR edited_at >= $1)`, since, most, take)
}

// ItemsBefore is ItemsSince for the other items.
func (s *Store) ItemsBefore(ctx context.Context, since time.Time, most int, take func(Item) bool) error {
	// The sum keeps the planner to the index that gives the order.
	return s.itemsWhere(ctx, `arrived_at < $1 AND edited_at + 0 < $1`, since, most, take)
}

func (s *Store) itemsWhere(ctx context.Context, condition string, since time.Time, most int, take func(Item) bool) error {
	return scan(ctx, s, (*Item).fields, take,
		`SELECT `+itemColumns+` FROM items WHERE size > 0 AND `+condition+newestFirst+` LIMIT $2`, since.Unix(), most)
}
