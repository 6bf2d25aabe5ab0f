"""Keeps a table rolling while its servers are killed, and counts what went wrong."""
