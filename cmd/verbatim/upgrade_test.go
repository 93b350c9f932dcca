//go:build unix

package main

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/verbatim-summarizer/verbatim/internal/pgtest"
)

func TestFirstReleasesDatabaseOpensAndFinishes(t *testing.T) {
	t.Parallel()
	dump, err := os.ReadFile("testdata/format1.sql")
	must(t, err)
	saved, err := os.ReadFile("testdata/format1_saved.json")
	must(t, err)
	database := pgtest.Database(t)
	pool, err := pgxpool.New(t.Context(), database)
	must(t, err)
	defer pool.Close()
	river, err := rivermigrate.New(riverpgxv5.New(pool), nil)
	must(t, err)
	_, err = river.Migrate(t.Context(), rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{TargetVersion: 8})
	must(t, err)
	pgtest.Exec(t, database, string(dump))
	// The dump's times must lie in the past, whatever this machine's clock says.
	pgtest.Exec(t, database, `UPDATE river_job SET scheduled_at = '2000-01-01', attempted_at = '2000-01-01'`)
	server := launchServer(t, "serve", "--database", database)
	launch(t, "worker", "--database", database, "--no-fetch")

	if got := server.want(200, http.MethodGet, "/api/v1/saved/7YFOTW3USTJ3LXEUMJ7C27M6IC", ""); got != string(saved) {
		t.Errorf("the save opens as %s", got)
	}
	for key, want := range map[string][2]string{
		"I3FGHSXPHK4XZ2U6FGRRJR4AZB": {"Ferry 1 sailed", "malformed_json"},
		"5OGTDC6QLYINEZHPY4ZMJPPXZ5": {"Ferry 2 sailed", "Ferry 3 sailed"},
		"PCZPIMPX5SYEF5LJGRZVOTYMQH": {"Ferry 4 sailed", "Ferry 5 sailed"},
	} {
		first, second, _ := strings.Cut(server.want(200, http.MethodGet, "/api/v1/jobs/"+key+"/results", ""), "\n")
		if !strings.Contains(first, want[0]) || !strings.Contains(second, want[1]) || jobStatus(server, "/api/v1/jobs/"+key).State != "done" {
			t.Errorf("job %s gives %s\n%s", key, first, second)
		}
	}
}
