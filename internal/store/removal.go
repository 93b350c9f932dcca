package store

import (
	"context"
	"errors"
	"time"
)

// RemoveFeed deletes a feed, its items, and the entries and parts of editions that draw on it.
func (s *Store) RemoveFeed(ctx context.Context, id string) error {
	// The row's lock waits for a poll that is storing items, and voids its lease.
	lock := statement(`UPDATE feeds SET lease = '', pages_lease = '', revision = revision + 1 WHERE id = $1`, id)
	return s.remove(ctx, func() error {
		err := s.inBatches(ctx, func(chosen string) []step {
			return []step{lock, statement(`DELETE FROM items WHERE ` + chosen)}
		}, `SELECT id FROM items WHERE feed_id = $1`, id)
		for _, table := range []string{"edition_parts", "entries"} {
			if err == nil {
				err = s.inBatches(ctx, deleteFrom(table), `SELECT id FROM `+table+` WHERE feeds LIKE $1`, "%"+id+"%")
			}
		}
		if err != nil {
			return err
		}
		return s.change(ctx, lock,
			statement(`DELETE FROM items WHERE feed_id = $1`, id),
			statement(`DELETE FROM pauses WHERE feed_id = $1`, id),
			statement(`DELETE FROM feeds WHERE id = $1`, id),
			statement(`DELETE FROM editions WHERE NOT EXISTS (SELECT 1 FROM feeds)`))
	})
}

// SweepItems removes the items, entries and editions that were stored before oldest, and
// then the oldest items beyond a number and a size in bytes.
func (s *Store) SweepItems(ctx context.Context, oldest time.Time, most int, bytes int64) error {
	return s.remove(ctx, func() error {
		err := s.inBatches(ctx, expireItems, `
			SELECT id FROM (
				SELECT id, stored_at, count(*) OVER newer AS place, sum(size) OVER newer AS total FROM items
				WHERE size > 0 AND (SELECT min(stored_at) < $1 OR count(*) > $2 OR sum(size) > $3 FROM items WHERE size > 0)
				WINDOW newer AS (ORDER BY stored_at DESC, id DESC)
			) AS kept WHERE stored_at < $1 OR place > $2 OR total > $3`, oldest.Unix(), most, bytes)
		if err == nil {
			err = s.inBatches(ctx, deleteFrom("entries"), `SELECT id FROM entries WHERE made_at < $1`, oldest.Unix())
		}
		if err == nil {
			err = s.inBatches(ctx, deleteFrom("edition_parts"),
				`SELECT id FROM edition_parts WHERE day NOT IN (SELECT day FROM editions WHERE made_at >= $1)`, oldest.Unix())
		}
		if err != nil {
			return err
		}
		return s.change(ctx,
			statement(`DELETE FROM editions WHERE made_at < $1`, oldest.Unix()),
			statement(`DELETE FROM pauses WHERE ends_at < $1`, oldest.Unix()))
	})
}

func expireItems(chosen string) []step {
	return []step{
		statement(`UPDATE feeds SET revision = revision + 1 WHERE id IN (SELECT feed_id FROM items WHERE ` + chosen + `)`),
		statement(`DELETE FROM items WHERE NOT listed AND ` + chosen),
		statement(`UPDATE items SET size = 0, page_tries = 0, url = '', title = '', headings = '', captions = '',
			text = '', earlier_text = '' WHERE ` + chosen),
	}
}

func deleteFrom(table string) func(chosen string) []step {
	return func(chosen string) []step { return []step{statement(`DELETE FROM ` + table + ` WHERE ` + chosen)} }
}

// remove runs deletes, which may draw on the reserve if the disk is full.
func (s *Store) remove(ctx context.Context, deletes func() error) error {
	conn, err := s.connect(ctx, false)
	if conn == nil {
		return err
	}
	return conn.reserve.spend(deletes)
}

// inBatches changes the rows whose IDs a query gives. Batches keep a transaction,
// and so SQLite's journal and the wait of others, short. On a full disk they
// shrink until their journal fits.
func (s *Store) inBatches(ctx context.Context, steps func(chosen string) []step, query string, args ...any) error {
	ids, err := list(ctx, s, one[int64], query+` ORDER BY id`, args...)
	for size := 500; err == nil && len(ids) > 0; {
		size = min(size, len(ids))
		if err = s.change(ctx, steps(`id IN (`+numbers(ids[:size])+`)`)...); err == nil {
			ids = ids[size:]
		} else if errors.Is(err, ErrUnwritable) && size > 1 {
			size, err = size/2, nil
		}
	}
	return err
}

// KeepItems is the time for which SetKeepItems said to keep items, or 0.
func (s *Store) KeepItems(ctx context.Context) (time.Duration, error) {
	kept, err := list(ctx, s, one[time.Duration], `SELECT value FROM settings WHERE name = 'keep_items'`)
	if len(kept) == 0 {
		return 0, err
	}
	return kept[0], err
}

// SetKeepItems has the database remember how long items are kept.
func (s *Store) SetKeepItems(ctx context.Context, keep time.Duration) error {
	if _, err := s.connect(ctx, true); err != nil {
		return err
	}
	return s.change(ctx, statement(`INSERT INTO settings (name, value) VALUES ('keep_items', $1)
		ON CONFLICT (name) DO UPDATE SET value = excluded.value`, int64(keep)))
}
