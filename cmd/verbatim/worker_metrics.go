package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/verbatim-summarizer/verbatim/internal/jobs"
)

// serveWorkerMetrics counts the lines that a worker answers, and serves the
// figures on addr until stop is called.
func serveWorkerMetrics(addr string, worker *jobs.Worker, log *slog.Logger) (stop func(), err error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w; --metrics-addr sets another address", err)
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	worker.Answer = counted(worker.Answer, promauto.With(registry))
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	server := &http.Server{Handler: routes, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // it ends with stop
	log.Info("listening", "url", "http://"+listener.Addr().String())
	return func() { _ = server.Close() }, nil
}

func counted(answer jobs.Answer, add promauto.Factory) jobs.Answer {
	lines := add.NewCounterVec(prometheus.CounterOpts{
		Name: "verbatim_worker_lines_total", Help: "Lines answered, by result.",
	}, []string{"result"})
	results := map[bool]prometheus.Counter{true: lines.WithLabelValues("ok"), false: lines.WithLabelValues("failed")}
	running := add.NewGauge(prometheus.GaugeOpts{Name: "verbatim_worker_lines_running", Help: "Lines being worked on."})
	seconds := add.NewHistogram(prometheus.HistogramOpts{
		Name: "verbatim_worker_line_duration_seconds", Help: "Time taken to answer a line.",
		Buckets: prometheus.ExponentialBuckets(0.001, 2, 16), // 1 ms to 33 s
	})
	return func(ctx context.Context, line []byte) ([]byte, bool) {
		running.Inc()
		defer running.Dec()
		defer prometheus.NewTimer(seconds).ObserveDuration()
		out, ok := answer(ctx, line)
		results[ok].Inc()
		return out, ok
	}
}
