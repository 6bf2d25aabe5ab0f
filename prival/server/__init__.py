"""Serving: daphne, worker threads, limits, proxies and failures."""
