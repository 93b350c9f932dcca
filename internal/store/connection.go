package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

//go:embed migrations
var migrations embed.FS

const (
	// versionTable is not goose's default, which another program's schema in
	// the same database may be using.
	versionTable = "verbatim_schema"
	// migrationLock is a PostgreSQL advisory lock id: "verbatim" in ASCII.
	migrationLock  = 0x766572626174696d
	connectTimeout = 5 * time.Second
)

// connection is an open database whose schema is current.
type connection struct {
	db     *sql.DB
	pool   *pgxpool.Pool // nil for SQLite
	schema *goose.Provider
	// reserve is nil for PostgreSQL.
	reserve *reserve
}

func postgresConfig(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err == nil && config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	return config, err
}

func openPostgres(ctx context.Context, config *pgxpool.Config) (*connection, error) {
	// Replicas that start together migrate one at a time. Closing the session
	// releases its lock.
	lock, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return nil, err
	}
	defer lock.Close(context.WithoutCancel(ctx))
	if _, err := lock.Exec(ctx, `SELECT pg_advisory_lock($1)`, int64(migrationLock)); err != nil {
		return nil, err
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config.Copy())
	if err != nil {
		return nil, err
	}
	conn := &connection{db: stdlib.OpenDBFromPool(pool), pool: pool}
	if err = conn.migrate(ctx, goose.DialectPostgres, "migrations/postgres"); err == nil {
		err = migrateRiver(ctx, pool)
	}
	if err != nil {
		conn.close()
		return nil, err
	}
	return conn, nil
}

func migrateRiver(ctx context.Context, pool *pgxpool.Pool) error {
	migrator, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

func (c *connection) migrate(ctx context.Context, dialect goose.Dialect, dir string) error {
	files, err := fs.Sub(migrations, dir)
	if err != nil {
		return err
	}
	c.schema, err = goose.NewProvider(dialect, c.db, files, goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if err := c.checkVersion(ctx); err != nil {
		return err
	}
	_, err = c.schema.Up(ctx)
	return err
}

func (c *connection) checkVersion(ctx context.Context) error {
	found, known, err := c.schema.GetVersions(ctx)
	if err == nil && found > known {
		return fmt.Errorf("the database was %w: its schema is version %d, and this release knows up to %d", ErrNewer, found, known)
	}
	return err
}

// transact commits what change does, unless it fails.
func (c *connection) transact(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := c.db.BeginTx(ctx, nil)
	if err != nil {
		return Unavailable(err)
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback() // err is the cause; the transaction is void either way
		return Unavailable(err)
	}
	return Unavailable(tx.Commit())
}

func (c *connection) close() {
	_ = c.db.Close() // everything acknowledged is committed already
	if c.pool != nil {
		c.pool.Close()
	}
}
