package static

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestCaching(t *testing.T) {
	cases := map[string]struct {
		url, etag string
		status    int
		cache     string
	}{
		"by its versioned address": {URL("desk.css"), "", 200, "public, max-age=31536000, immutable"},
		"by an old address":        {"/static/desk.css?v=old", "", 200, "no-cache"},
		"unchanged":                {"/static/desk.js", `W/"` + assets()["desk.js"].version + `"`, 304, "no-cache"},
		"not an asset":             {"/static/static.go", "", 404, ""},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			request, reply := httptest.NewRequest(http.MethodGet, c.url, nil), httptest.NewRecorder()
			request.Header.Set("If-None-Match", c.etag)
			Serve(reply, request)
			if cache := reply.Header().Get("Cache-Control"); reply.Code != c.status || cache != c.cache {
				t.Errorf("got %d, %q; want %d, %q", reply.Code, cache, c.status, c.cache)
			}
		})
	}
}

func TestScriptsAndStylesAreUnder60KBCompressed(t *testing.T) {
	var sent bytes.Buffer
	for _, asset := range assets() {
		// The server's level. A buffer takes every write.
		writer, _ := gzip.NewWriterLevel(&sent, gzip.BestSpeed)
		_, _ = writer.Write(asset.body)
		_ = writer.Close()
	}
	t.Logf("%d bytes", sent.Len())
	if sent.Len() >= 60_000 {
		t.Error("that is too much")
	}
}
