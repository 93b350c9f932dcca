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
	Parts   []Part
}

// Part is a story of an edition, or its remarks.
type Part struct {
	// Feeds holds the IDs of the feeds that it draws on.
	Feeds []string
	HTML  string
}

// Editions lists the latest editions up to a day, newest first.
func (s *Store) Editions(ctx context.Context, day string, most int) ([]Edition, error) {
	editions, err := list(ctx, s, func(e *Edition) []any { return []any{&e.Day, &e.ID, (*seconds)(&e.Made)} },
		`SELECT day, id, made_at FROM editions WHERE day <= $1 ORDER BY day DESC LIMIT $2`, day, most)
	for i := 0; i < len(editions) && err == nil; i++ {
		editions[i].Parts, err = list(ctx, s, func(p *Part) []any { return []any{(*lines)(&p.Feeds), &p.HTML} },
			`SELECT feeds, html FROM edition_parts WHERE day = $1 ORDER BY id`, editions[i].Day)
	}
	return editions, err
}

// AddEdition stores an edition, unless its day has one.
func (s *Store) AddEdition(ctx context.Context, e Edition) error {
	steps := []step{statement(`INSERT INTO editions (day, id, made_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, e.Day, e.ID, seconds(e.Made))}
	for _, part := range e.Parts {
		steps = append(steps, statement(`INSERT INTO edition_parts (day, feeds, html) SELECT day, $1, $2 FROM editions WHERE id = $3`,
			lines(part.Feeds), part.HTML, e.ID))
	}
	return s.change(ctx, steps...)
}
