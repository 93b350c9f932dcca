package jobs

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

const upkeepInterval = 5 * time.Second

// keepUp tends Verbatim's queue until ctx ends. River's elected leader would do
// it for every queue in the database, and discard the stuck jobs of other
// programs as unknown. So no worker stands for election, and each does this.
func (w Worker) keepUp(ctx context.Context, pool *pgxpool.Pool) {
	for {
		if err := upkeep(ctx, pool, w.chunkLimit()+time.Second); err != nil && ctx.Err() == nil {
			w.Log.Warn("the queue was not tended", "error", err)
		}
		select {
		case <-time.After(upkeepInterval):
		case <-ctx.Done():
			return
		}
	}
}

// upkeep removes finished chunks, and queues again those that are due, those
// whose worker has been silent for too long, and those that River or another
// program's leader gave up on.
func upkeep(ctx context.Context, pool *pgxpool.Pool, silence time.Duration) error {
	_, err := pool.Exec(ctx, `
		UPDATE river_job SET state = 'available', finalized_at = NULL WHERE id IN (
			SELECT id FROM river_job WHERE queue = $1 AND (
				state IN ('retryable', 'scheduled') AND scheduled_at <= now()
				OR state = 'running' AND attempted_at < now() - $2::interval
				OR state = 'discarded'
			) FOR UPDATE SKIP LOCKED)`, queueName, silence)
	if err != nil {
		return err
	}
	_, err = pool.Exec(ctx, `
		DELETE FROM river_job WHERE id IN (
			SELECT id FROM river_job
			WHERE queue = $1 AND state IN ('completed', 'cancelled') AND finalized_at < now() - interval '1 hour'
			FOR UPDATE SKIP LOCKED)`, queueName)
	return err
}
