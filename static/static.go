// Package static embeds the style sheet, the scripts and the example articles.
// It serves package web and is not offered as a Go API: only package summarize
// is.
package static

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"sync"
	"time"
)

//go:embed css js htmx.min.js htmx.LICENSE icon.svg examples
var files embed.FS

type asset struct {
	contentType, version string
	body                 []byte
}

// assets maps each served name to its content. The style sheet is kept in
// parts, one a job, and served as one, with the base first.
var assets = sync.OnceValue(func() map[string]asset {
	const script, base = "text/javascript; charset=utf-8", "css/base.css"
	parts := slices.DeleteFunc(list("css/*.css"), func(name string) bool { return name == base })
	served := map[string]asset{
		"desk.css":     join("text/css; charset=utf-8", append([]string{base}, parts...)...),
		"htmx.min.js":  join(script, "htmx.min.js"),
		"htmx.LICENSE": join("text/plain; charset=utf-8", "htmx.LICENSE"),
		"icon.svg":     join("image/svg+xml", "icon.svg"),
	}
	for _, name := range list("js/*.js") {
		served[path.Base(name)] = join(script, name)
	}
	return served
})

func list(pattern string) []string {
	names, _ := fs.Glob(files, pattern) // Only a malformed pattern fails.
	return names
}

func join(contentType string, names ...string) asset {
	var body []byte
	for _, name := range names {
		body = append(body, read(name)...)
	}
	sum := sha256.Sum256(body)
	return asset{contentType: contentType, version: hex.EncodeToString(sum[:6]), body: body}
}

func read(name string) []byte {
	data, err := files.ReadFile(name)
	if err != nil {
		panic(err) // Only a wrong name in this file can cause it.
	}
	return data
}

// URL returns the address of an asset. It changes with the content.
func URL(name string) string { return "/static/" + name + "?v=" + assets()[name].version }

// Serve answers a request for an asset, which may be cached for good when it
// came by its [URL].
func Serve(w http.ResponseWriter, r *http.Request) {
	a, ok := assets()[path.Base(r.URL.Path)]
	if !ok {
		http.NotFound(w, r)
		return
	}
	cache := "no-cache"
	if r.URL.Query().Get("v") == a.version {
		cache = "public, max-age=31536000, immutable"
	}
	w.Header().Set("Cache-Control", cache)
	w.Header().Set("Content-Type", a.contentType)
	w.Header().Set("ETag", `W/"`+a.version+`"`) // Weak, since it may be sent compressed.
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(a.body))
}

// Example is one invented report.
type Example struct {
	Source, Text string
}

// Examples returns three reports of one invented event.
func Examples() []Example {
	return []Example{
		{"Coast Wire", string(read("examples/coast-wire.txt"))},
		{"Ansel Courier", string(read("examples/ansel-courier.txt"))},
		{"Harbour Trade Daily", string(read("examples/harbour-trade-daily.txt"))},
	}
}
