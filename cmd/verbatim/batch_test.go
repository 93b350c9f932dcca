package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

func TestBatchKeepsInputOrder(t *testing.T) {
	const lines = 200
	text := ferryText(t)
	var in strings.Builder
	for id := range lines {
		// Lines of very different cost finish out of turn.
		in.WriteString(requestLine(t, api.Request{ID: id, Articles: []api.Article{{Text: strings.Repeat(text, 1+id%7*(id%3))}}}))
	}
	code, stdout, stderr := runCommand(t, in.String(), "batch", "--workers", "8", "-")
	replies := strings.Split(strings.TrimSuffix(stdout, "\n"), "\n")
	if code != exitOK || len(replies) != lines {
		t.Fatalf("exit %d with %d replies: %s", code, len(replies), stderr)
	}
	for id, reply := range replies {
		if !strings.HasPrefix(reply, fmt.Sprintf(`{"id":%d,"language"`, id)) {
			t.Fatalf("reply %d = %.60s", id, reply)
		}
	}
}

func TestBatchAnswersALineBeforeTheNextIsSent(t *testing.T) {
	stdin, feed := io.Pipe()
	replies, stdout := io.Pipe()
	exit := make(chan int)
	go func() {
		exit <- run(t.Context(), []string{"batch", "-"}, &stdio{in: stdin, out: stdout, err: io.Discard})
	}()
	reader := bufio.NewReader(replies)
	for _, id := range []string{"first", "second"} {
		_, _ = io.WriteString(feed, requestLine(t, api.Request{ID: id, Articles: []api.Article{{Text: "The ferry sails."}}}))
		if reply, err := reader.ReadString('\n'); err != nil || !strings.Contains(reply, id) {
			t.Fatalf("reply %q, error %v", reply, err)
		}
	}
	_ = feed.Close()
	if code := <-exit; code != exitOK {
		t.Errorf("exit %d", code)
	}
}

func TestBatchStopsReadingWhileOutputIsStuck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		line := requestLine(t, api.Request{Articles: []api.Article{{Text: ferryText(t)}}})
		stdin, feed := io.Pipe()
		replies, stdout := io.Pipe()
		var sent atomic.Int64
		go func() {
			defer feed.Close()
			for ; sent.Load() < 1000; sent.Add(1) {
				if _, err := io.WriteString(feed, line); err != nil {
					return
				}
			}
		}()
		var stderr bytes.Buffer
		exit := make(chan int)
		go func() {
			exit <- run(t.Context(), []string{"batch", "--workers", "2", "-"}, &stdio{in: stdin, out: stdout, err: &stderr})
		}()
		synctest.Wait()
		if n := sent.Load(); n > 4*linesAhead {
			t.Errorf("%d lines were read with no reply taken", n)
		}
		replies.CloseWithError(errors.New("the disk is full"))
		if code := <-exit; code != exitFailure || !strings.Contains(stderr.String(), "the disk is full") {
			t.Errorf("exit %d: %s", code, &stderr)
		}
		_ = stdin.Close()
	})
}

// BenchmarkBatch gives each worker one core. The speed-up is the ratio of the
// times. The yardstick is one strings.Fields pass over the articles' text.
func BenchmarkBatch(b *testing.B) {
	for _, set := range []string{"duc2003", "multinews"} {
		lines, texts := batchInput(b, set)
		for _, cores := range []int{1, 2} {
			b.Run(fmt.Sprintf("%s/cores=%d", set, cores), func(b *testing.B) {
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
				b.SetBytes(int64(len(lines)))
				var yardstick time.Duration
				for b.Loop() {
					std := &stdio{in: strings.NewReader(lines), out: io.Discard, err: os.Stderr}
					if code := run(b.Context(), []string{"batch", "--workers", strconv.Itoa(cores), "-"}, std); code != exitOK {
						b.Fatalf("exit %d", code)
					}
					b.StopTimer()
					start := time.Now()
					for _, text := range texts {
						runtime.KeepAlive(strings.Fields(text))
					}
					yardstick += time.Since(start)
					b.StartTimer()
				}
				b.ReportMetric(b.Elapsed().Seconds()/yardstick.Seconds(), "yardsticks")
			})
		}
	}
}

// batchInput asks for a summary of each cluster of an evaluation set, ten times over.
func batchInput(b *testing.B, set string) (lines string, texts []string) {
	clusters, err := os.ReadFile("../../../shared/eval/" + set + ".jsonl")
	if err != nil {
		b.Skip("skipped: there is no ../shared/eval beside the project")
	}
	var in strings.Builder
	for line := range bytes.Lines(clusters) {
		var cluster struct{ Articles []api.Article }
		if err := json.Unmarshal(line, &cluster); err != nil {
			b.Fatal(err)
		}
		in.WriteString(requestLine(b, api.Request{Articles: cluster.Articles}))
		for _, article := range cluster.Articles {
			texts = append(texts, article.Text)
		}
	}
	return strings.Repeat(in.String(), 10), slices.Repeat(texts, 10)
}

func TestBatchNamesInputThatIsNotLines(t *testing.T) {
	const request = `{"articles": [{"text": "The ferry sailed again on Monday."}]}`
	for name, test := range map[string]struct {
		in, cause string
		fails     bool
	}{
		"an indented array":  {"\n[\n  " + request + ",\n  " + request + "\n]\n", "not JSON Lines", true},
		"an array on a line": {"[" + request + "]", "not JSON Lines", true},
		"an indented object": {"{\r\n" + request[1:], "not JSON Lines", true},
		"nothing":            {" \n", "is empty", false},
	} {
		code, stdout, stderr := runCommand(t, test.in, "batch", "-")
		if (code != exitOK) != test.fails || stdout != "" || !strings.Contains(stderr, test.cause) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s: exit %d, output %q, message %q", name, code, stdout, stderr)
		}
	}
}
