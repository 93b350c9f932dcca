package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mattn/go-isatty"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/bytesize"
)

// loader turns the names on a command line into articles, within one budget of
// bytes. A file that cannot be opened becomes an article that says why.
type loader struct {
	ctx         context.Context
	stdin       io.Reader
	limit, left int64
	// skip holds the absolute paths that a folder does not bring.
	skip map[string]bool
}

func newLoader(ctx context.Context, stdin io.Reader, limit int64) *loader {
	return &loader{ctx: ctx, stdin: stdin, limit: limit, left: limit, skip: map[string]bool{}}
}

func (l *loader) passOver(articles []api.Article) {
	for _, article := range articles {
		if article.File != nil {
			l.skip[absolute(article.File.Name)] = true
		}
	}
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

func (l *loader) load(names []string) ([]api.Article, error) {
	var articles []api.Article
	var size int64
	for _, name := range names {
		switch {
		case name == "-":
			articles = append(articles, api.Article{File: &api.File{Name: stdinName}})
		case strings.Contains(name, "://"):
			articles = append(articles, api.Article{URL: name})
		default:
			files, bytes := l.list(name)
			articles, size = append(articles, files...), size+bytes
		}
	}
	// The sizes on disk tell of too much input before a byte is read.
	if size > l.left {
		return nil, l.tooLarge()
	}
	for _, article := range articles {
		if file := article.File; file != nil && file.Err == nil {
			file.Data, file.Err = l.read(file.Name)
			if l.left -= int64(len(file.Data)); l.left < 0 {
				return nil, l.tooLarge()
			}
		}
	}
	return articles, l.ctx.Err()
}

const stdinName = "standard input"

func (l *loader) tooLarge() error {
	return api.NewProblem(http.StatusRequestEntityTooLarge, "too_large", "",
		"the input is larger than the limit of "+bytesize.String(l.limit))
}

// list returns a file, or the files below a folder by name, unread, with their size.
func (l *loader) list(path string) (files []api.Article, size int64) {
	failed := func(err error) []api.Article { return []api.Article{{File: &api.File{Name: path, Err: err}}} }
	info, err := os.Stat(path)
	if err != nil {
		return failed(withoutPath(err)), 0
	}
	if !info.IsDir() {
		return []api.Article{{File: &api.File{Name: path}}}, info.Size()
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return failed(withoutPath(err)), 0
	}
	for _, entry := range entries {
		child := filepath.Join(path, entry.Name())
		if holdsArticles(child, entry) && !l.skip[absolute(child)] {
			below, bytes := l.list(child)
			files, size = append(files, below...), size+bytes
		}
	}
	if len(files) == 0 {
		return failed(errors.New("the folder holds no articles")), 0
	}
	return files, size
}

// holdsArticles passes over what systems and programs leave in a folder: hidden
// files, Word's lock files, and the pictures and scripts of a saved page.
func holdsArticles(path string, entry fs.DirEntry) bool {
	name := entry.Name()
	if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") ||
		slices.Contains([]string{"thumbs.db", "desktop.ini", "__macosx"}, strings.ToLower(name)) {
		return false
	}
	if entry.IsDir() {
		page, assets := strings.CutSuffix(path, "_files")
		return !assets || !exists(page+".html") && !exists(page+".htm")
	}
	// A link to a folder could loop, and a pipe could wait for ever.
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// read reads one byte past the budget at most, and gives up when the context ends.
func (l *loader) read(name string) ([]byte, error) {
	source, limit := l.stdin, l.left+1
	var data bytes.Buffer
	if name != stdinName {
		file, err := os.Open(name)
		if err != nil {
			return nil, withoutPath(err)
		}
		defer func() { _ = file.Close() }()
		if info, err := file.Stat(); err == nil {
			data.Grow(int(min(info.Size(), limit)) + bytes.MinRead)
		}
		source = file
	}
	done := make(chan error, 1)
	go func() {
		_, err := data.ReadFrom(io.LimitReader(source, limit))
		done <- err
	}()
	select {
	case err := <-done:
		return data.Bytes(), withoutPath(err)
	case <-l.ctx.Done():
		return nil, l.ctx.Err()
	}
}

// withoutPath drops the path from an error whose message will name the file anyway.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && isatty.IsTerminal(file.Fd())
}
