Panel Config:
  id: 9000
  title: Tile cache
  metrics_description:
    Hit Rate: The share of requests that found their tile in the cache.
    Latency: Cycles from a request to its reply.
  data source:
  - metric_table:
      id: 9001
      title: Cache
      header: {metric: Metric, value: Value (avg), unit: Unit}
      metric:
        Hit Rate:
          value: AVG(((HITS / REQS)*100))  # in percent
        Latency:
          avg: AVG((WAIT / REQS))
          min: MIN(WAIT / REQS)
          max: MIN(WAIT / REQS)
