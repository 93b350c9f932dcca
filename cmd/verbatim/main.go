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
	"slices"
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

// command is one of the command line's. The Run method of its flags may take a
// context.Context, which a signal ends, and a *stdio.
type command struct {
	name  string
	flags any
	help  string
}

// commandsFor returns the commands that some arguments may need. Building the
// parser for all of them takes a fifth of the time to start.
func commandsFor(args []string) (options []kong.Option) {
	commands := []command{
		{"serve", &serveCmd{}, "Run the web app and the JSON API."},
		{"summarize", &summarizeCmd{}, "Summarize files, folders, links or standard input."},
		{"stories", &storiesCmd{}, "Group articles by event and summarize each group."},
		{"timeline", &timelineCmd{}, "Tell a story as dated events, with the history of its figures. The length counts entries (default: 10)."},
		{"feeds", &feedsCmd{}, "Watch RSS, Atom and JSON feeds."},
		{"briefing", &briefingCmd{}, "Tell what is new in the watched feeds."},
		{"batch", &batchCmd{}, "Answer JSON Lines: one request a line in, one reply a line out, in order."},
		{"eval", &evalCmd{}, "Score Verbatim and baselines by ROUGE against summaries that people wrote."},
		{"worker", &workerCmd{}, "Work on a server's bulk jobs."},
		{"mcp", &mcpCmd{}, "Offer tools to an AI assistant, by the Model Context Protocol on standard input and output."},
	}
	if len(args) > 0 {
		others := func(c command) bool { return c.name != args[0] }
		if named := slices.DeleteFunc(slices.Clone(commands), others); len(named) > 0 || slices.Equal(args, []string{"--version"}) {
			commands = named
		}
	}
	for _, c := range commands {
		options = append(options, kong.DynamicCommand(c.name, c.help, "", c.flags))
	}
	return options
}

// globalFlags are those of every command.
type globalFlags struct {
	Version kong.VersionFlag `help:"Print the version and exit."`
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
	parser := kong.Must(&globalFlags{}, append(commandsFor(args),
		kong.Name("verbatim"),
		kong.Description("Verbatim merges articles into one summary made of their own sentences."),
		kong.Vars{"version": "verbatim " + buildVersion()},
		limitDefaults(),
		kong.Writers(std.out, std.err),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(int) { answered = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(std),
	)...)
	parsed, err := parser.Parse(args)
	switch {
	case answered:
		return exitOK
	case err != nil:
		return report(std.err, usageError{err})
	}
	return report(std.err, parsed.Run())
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
