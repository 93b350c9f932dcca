package store

import (
	"context"
	"time"
)

// Muted lists the words whose stories a briefing leaves out.
func (s *Store) Muted(ctx context.Context) ([]string, error) {
	return list(ctx, s, one[string], `SELECT word FROM muted ORDER BY word`)
}

// Mute adds a word to Muted.
func (s *Store) Mute(ctx context.Context, word string) error {
	return s.change(ctx, statement(`INSERT INTO muted (word) VALUES ($1) ON CONFLICT DO NOTHING`, word))
}

// Unmute takes a word from Muted.
func (s *Store) Unmute(ctx context.Context, word string) error {
	return s.change(ctx, statement(`DELETE FROM muted WHERE word = $1`, word))
}

// Edition is one day's briefing as it was published.
type Edition struct {
	// Day is a date such as 2024-03-04.
	Day, ID string
	Made    time.Time
	HTML    string
}

// Editions lists the latest editions, newest first.
func (s *Store) Editions(ctx context.Context, most int) ([]Edition, error) {
	return list(ctx, s, func(e *Edition) []any { return []any{&e.Day, &e.ID, (*seconds)(&e.Made), &e.HTML} },
		`SELECT day, id, made_at, html FROM editions ORDER BY day DESC LIMIT $1`, most)
}

// AddEdition stores an edition, unless its day has one.
func (s *Store) AddEdition(ctx context.Context, e Edition) error {
	return s.change(ctx, statement(`INSERT INTO editions (day, id, made_at, html) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		e.Day, e.ID, seconds(e.Made), e.HTML))
}
