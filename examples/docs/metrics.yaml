# Sections follow the order of the manual.
Cache:
  Hit Rate:
    rst: The share of requests that hit the :term:`tile cache`.
    unit: Percent
  Latency:
    rst: Cycles from a request to its reply.
