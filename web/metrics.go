package web

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

type metrics struct {
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

// newMetrics takes a nil store for a server that has none.
func newMetrics(control *admit.Control, db *store.Store) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), admission{control})
	add := promauto.With(registry)
	if db != nil {
		add.NewGaugeFunc(prometheus.GaugeOpts{
			Name: "verbatim_storage_writable", Help: "0 from a save that a full or read-only disk refused until one succeeds, else 1.",
		}, func() float64 {
			if db.Writable() {
				return 1
			}
			return 0
		})
	}
	return &metrics{
		registry: registry,
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "verbatim_requests_total", Help: "Requests answered, by route and status.",
		}, []string{"route", "status"}),
		seconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "verbatim_request_duration_seconds", Help: "Time taken to answer, by route.",
			Buckets: prometheus.ExponentialBuckets(0.001, 2, 16), // 1 ms to 33 s
		}, []string{"route"}),
	}
}

func (m *metrics) handler() http.Handler {
	// The gzip middleware compresses it.
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true})
}

// admission collects how full the places and pools are.
type admission struct{ control *admit.Control }

func (a admission) Describe(out chan<- *prometheus.Desc) { prometheus.DescribeByCollect(a, out) }

func (a admission) Collect(out chan<- prometheus.Metric) {
	gauge := func(name, help string, labels prometheus.Labels, value int64) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, labels), prometheus.GaugeValue, float64(value))
	}
	var running, waiting int64
	for _, place := range a.control.Places() {
		labels := prometheus.Labels{"place": place.Name}
		gauge("verbatim_place_requests", "Requests that stand in a place.", labels, place.Inside)
		gauge("verbatim_place_queued", "Requests that queue for a place.", labels, place.Waiting)
		if place.Lane {
			running, waiting = running+place.Inside, waiting+place.Waiting
		}
	}
	gauge("verbatim_requests_running", "Requests being worked on.", nil, running)
	gauge("verbatim_requests_waiting", "Requests waiting for capacity.", nil, waiting)
	for pool, bytes := range a.control.Pools() {
		gauge("verbatim_held_bytes", "Bytes of input and replies in memory, by pool.", prometheus.Labels{"pool": pool}, bytes)
	}
}
