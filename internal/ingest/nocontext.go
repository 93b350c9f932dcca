package ingest

import "context"

// HTML is Page for a caller with no context.
func (r *Reader) HTML(markup string) (Document, error) { return r.Page(context.Background(), markup) }
