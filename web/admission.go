package web

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
)

// refusedBodyBytes is how much of a refused form the error page may read, to give
// back what was typed. Refusals are not counted, so they must be cheap.
const refusedBodyBytes = 2 << 20

// ticket gives a request its admit.Ticket. The reply is written to memory and
// sent once the request has left its lane, so a slow reader holds only bytes.
func (s *server) ticket(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		ctx, ticket := s.control.Begin(c.Request().Context(), subscriber(clientOf(c)))
		defer ticket.End()
		c.SetRequest(c.Request().WithContext(ctx))
		if isTransfer(c) {
			return next(c)
		}
		request, response := c.Request(), c.Response()
		reply := &heldReply{ctx: ctx, client: response.Writer, status: http.StatusOK}
		response.Writer = reply
		err := next(c)
		if err != nil {
			c.Error(err)
		}
		response.Writer = reply.client
		forget(c, request)
		ticket.End()
		if busy := admit.Send(ctx, reply.size); busy != nil && !reply.begun {
			return refuseReply(c, busy)
		} else if busy != nil {
			c.Set(brokenStream, true)
			return busy
		}
		_ = reply.send() // a client that has left cannot be told
		return err
	}
}

// forget lets go of the form that a handler parsed and left in the context.
func forget(c echo.Context, request *http.Request) {
	c.Set(draftKey, nil)
	c.SetRequest(request)
}

// refuseReply answers in a few bytes, in place of a reply that there is no room
// to hold. An error page could be as large as the reply.
func refuseReply(c echo.Context, err error) error {
	response := c.Response()
	response.Committed, response.Size = false, 0
	for _, name := range []string{echo.HeaderContentEncoding, echo.HeaderContentDisposition, "Etag", "HX-Retarget"} {
		response.Header().Del(name)
	}
	response.Header().Set(echo.HeaderCacheControl, "no-store")
	response.Header().Set(echo.HeaderRetryAfter, retryAfter)
	_ = writeProblem(c, problemOf(err, c)) // err is the cause to log
	return err
}

// admit holds a page that summarizes, imports or saves to the rate limit and the
// server's capacity. A refusal leaves the body for the error page to read.
func (s *server) admit(next echo.HandlerFunc) echo.HandlerFunc {
	return s.limitRate(s.queue(next))
}

// queue runs a handler once the body has come and there is room in the lane for
// its size. The service and the handler move the request on from there.
func (s *server) queue(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		size, err := s.receive(c)
		if err == nil && size > s.service.Limits().BodyBytes() {
			// More is to come, which the handler may wait for in order to discard it.
			err = admit.Enter(c.Request().Context(), admit.Imports)
		} else if err == nil {
			err = admit.Work(c.Request().Context(), size)
		}
		if errors.Is(err, admit.ErrBusy) {
			return refuse(c, err)
		} else if err != nil {
			return err
		}
		return next(c)
	}
}

// standIn runs a handler in a place.
func standIn(place admit.Place) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if err := admit.Enter(c.Request().Context(), place); err != nil {
				return err
			}
			return next(c)
		}
	}
}

// refuse turns a request away before its handler has seen it.
func refuse(c echo.Context, why error) error {
	c.Request().Body = http.MaxBytesReader(nil, c.Request().Body, refusedBodyBytes)
	return why
}
