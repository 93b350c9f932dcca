package web

import (
	"context"
	"net"
	"net/http"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
)

// heldReply is a response in memory. It grows by pieces, and so copies nothing.
type heldReply struct {
	ctx    context.Context
	client http.ResponseWriter
	status int
	// begun is set once the status has gone out.
	begun  bool
	pieces net.Buffers
	size   int64
}

func (r *heldReply) Header() http.Header    { return r.client.Header() }
func (r *heldReply) WriteHeader(status int) { r.status = status }

func (r *heldReply) Write(data []byte) (int, error) {
	const largestPiece = 256 << 10
	last := len(r.pieces) - 1
	if last < 0 || cap(r.pieces[last])-len(r.pieces[last]) < len(data) {
		r.pieces = append(r.pieces, make([]byte, 0, max(len(data), int(min(r.size, largestPiece)))))
		last++
	}
	r.pieces[last] = append(r.pieces[last], data...)
	r.size += int64(len(data))
	return len(data), nil
}

// FlushError sends what there is of a reply that reports on imports as they end.
// Without room to wait for the reader, it leaves that for later.
func (r *heldReply) FlushError() error {
	if admit.Enter(r.ctx, admit.Imports) != nil || admit.Send(r.ctx, r.size) != nil {
		return nil
	}
	if err := r.send(); err != nil {
		return err
	}
	return http.NewResponseController(r.client).Flush()
}

func (r *heldReply) send() error {
	if !r.begun {
		r.client.WriteHeader(r.status)
	}
	r.begun, r.size = true, 0
	_, err := r.pieces.WriteTo(r.client)
	return err
}
