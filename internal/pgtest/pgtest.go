// Package pgtest gives tests a real PostgreSQL.
package pgtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// variable holds the URL of a server on which tests may create databases.
const variable = "VERBATIM_TEST_POSTGRES"

// serverURL skips the test if there is no server, or fails it in CI.
func serverURL(t testing.TB) string {
	t.Helper()
	server := os.Getenv(variable)
	switch {
	case server != "":
	case os.Getenv("CI") == "true":
		t.Fatalf("PostgreSQL tests must run in CI, and %s is not set", variable)
	default:
		t.Skipf("PostgreSQL test skipped: %s is not set; scripts/with-postgres sets it", variable)
	}
	return server
}

// Database returns the URL of a new, empty database that is dropped after the test.
func Database(t testing.TB) string {
	t.Helper()
	server := serverURL(t)
	address, err := url.Parse(server)
	if err != nil {
		t.Fatalf("%s: %v", variable, err)
	}
	name := "verbatim_test_" + strings.ToLower(rand.Text())
	Exec(t, server, "CREATE DATABASE "+name)
	t.Cleanup(func() { Exec(t, server, "DROP DATABASE "+name+" WITH (FORCE)") })
	address.Path = "/" + name
	return address.String()
}

// Exec runs one statement, and scans its row into dest if any is given.
func Exec(t testing.TB, database, statement string, dest ...any) {
	t.Helper()
	ctx := context.Background() // t.Context has ended by the time of a cleanup
	conn, err := pgx.Connect(ctx, database)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if len(dest) > 0 {
		err = conn.QueryRow(ctx, statement).Scan(dest...)
	} else {
		_, err = conn.Exec(ctx, statement)
	}
	if err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
}
