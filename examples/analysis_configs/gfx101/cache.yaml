Panel Config:
  id: 9000
  title: Tile cache
  metrics_description:
    Hit Rate: The share of requests that found their tile in the cache.
    Latency:
      plain: Cycles from a request to its reply.
      rst: Cycles from a request to its *first* reply.
      unit: Cycles
  data source:
  - metric_table:
      id: 9001
      title: Cache
      header: {metric: Metric, value: Value (avg), unit: Unit}
      metric:
        Hit Rate:
          value: 100 * AVG(HITS / REQS)
        Latency:
          avg: AVG(WAIT / REQS)
          min: MIN(WAIT / REQS)
          max: MAX(WAIT / REQS)
