// Command verbatim summarizes articles with their own sentences, on the command
// line or as a web server.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	_ "time/tzdata" // for TZ on a system that has no zone files, such as the Docker image

	"github.com/alecthomas/kong"
)

// version is set by the linker: -ldflags "-X main.version=v1.2.3".
var version string

const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// commands is the command line. A command's Run method may take a
// context.Context, which a signal ends, and a *stdio.
type commands struct {
	Version kong.VersionFlag `help:"Print the version and exit."`

	Serve     serveCmd     `cmd:"" help:"Run the web app and the JSON API."`
	Summarize summarizeCmd `cmd:"" help:"Summarize files, folders, links or standard input."`
	Stories   storiesCmd   `cmd:"" help:"Group articles by event and summarize each group."`
	Timeline  timelineCmd  `cmd:"" help:"Tell a story as dated events, with the history of its figures. The length counts entries (default: 10)."`
	Feeds     feedsCmd     `cmd:"" help:"Watch RSS, Atom and JSON feeds."`
	Briefing  briefingCmd  `cmd:"" help:"Tell what is new in the watched feeds."`
	Batch     batchCmd     `cmd:"" help:"Answer JSON Lines: one request a line in, one reply a line out, in order."`
	Eval      evalCmd      `cmd:"" help:"Score Verbatim and baselines by ROUGE against summaries that people wrote."`
	Worker    workerCmd    `cmd:"" help:"Work on a server's bulk jobs."`
	MCP       mcpCmd       `cmd:"" name:"mcp" help:"Offer tools to an AI assistant, by the Model Context Protocol on standard input and output."`
}

// stdio holds the process's streams. Results go to out; warnings and progress go to err.
type stdio struct {
	in       io.Reader
	out, err io.Writer
}

// usageError marks an error as wrong usage, which has its own exit code.
type usageError struct{ error }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks the command to stop, and a second one kills it.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], &stdio{in: os.Stdin, out: os.Stdout, err: os.Stderr}))
}

// run runs a command line and returns its exit code.
func run(ctx context.Context, args []string, std *stdio) int {
	answered := false // by --help or --version
	parser := kong.Must(&commands{},
		kong.Name("verbatim"),
		kong.Description("Verbatim merges articles into one summary made of their own sentences."),
		kong.Vars{"version": "verbatim " + buildVersion()},
		limitDefaults(),
		kong.Writers(std.out, std.err),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(int) { answered = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(std),
	)
	command, err := parser.Parse(args)
	switch {
	case answered:
		return exitOK
	case err != nil:
		return report(std.err, usageError{err})
	}
	return report(std.err, command.Run())
}

// report prints an error, if there is one, and returns its exit code.
func report(w io.Writer, err error) int {
	if err == nil {
		return exitOK
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	_, _ = fmt.Fprintln(w, "verbatim:", printable(err.Error()))
	if _, ok := errors.AsType[usageError](err); ok {
		_, _ = fmt.Fprintln(w, `Run "verbatim --help" for usage.`)
		return exitUsage
	}
	return exitFailure
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
