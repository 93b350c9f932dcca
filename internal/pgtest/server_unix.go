//go:build unix

package pgtest

import (
	"net/url"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
)

// Server is a PostgreSQL of a test's own, which the test may stop and start.
type Server struct {
	// URL reaches it by a Unix socket, which unlike a port cannot be taken by
	// another test while it is stopped.
	URL string

	t     testing.TB
	dir   string
	owner *syscall.Credential // set for root, as whom PostgreSQL will not run
}

// NewServer starts a server with the initdb and pg_ctl that are on the PATH.
func NewServer(t testing.TB) *Server {
	t.Helper()
	serverURL(t)
	// t.TempDir is closed to other users, and its path may be too long for a socket.
	dir, err := os.MkdirTemp("", "pgtest")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{t: t, dir: dir, URL: "postgres://postgres@/postgres?connect_timeout=120&host=" + url.QueryEscape(dir)}
	t.Cleanup(func() {
		_ = s.command("pg_ctl", "stop", "--mode=immediate").Run() // it may be stopped already
		if err := os.RemoveAll(dir); err != nil {
			t.Error(err)
		}
	})
	if os.Geteuid() == 0 {
		s.giveTo("postgres")
	}
	s.run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
	s.Start()
	return s
}

// Start returns once the server takes connections.
func (s *Server) Start() {
	s.t.Helper()
	s.run("pg_ctl", "start", "--timeout=300", "--log", filepath.Join(s.dir, "log"), "--options", "-h '' -k "+s.dir)
}

// Crash stops the server with no checkpoint, so that Start must recover it.
func (s *Server) Crash() {
	s.t.Helper()
	s.run("pg_ctl", "stop", "--timeout=300", "--mode=immediate")
}

func (s *Server) giveTo(name string) {
	s.t.Helper()
	owner, err := user.Lookup(name)
	if err != nil {
		s.t.Fatal(err)
	}
	uid, _ := strconv.Atoi(owner.Uid) // always numbers on Unix
	gid, _ := strconv.Atoi(owner.Gid)
	if err := os.Chown(s.dir, uid, gid); err != nil {
		s.t.Fatal(err)
	}
	s.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

func (s *Server) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, append(args, "--pgdata", filepath.Join(s.dir, "data"))...)
	cmd.Dir = s.dir
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: s.owner}
	return cmd
}

func (s *Server) run(program string, args ...string) {
	s.t.Helper()
	if out, err := s.command(program, args...).CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %v\n%s", program, err, out)
	}
}
