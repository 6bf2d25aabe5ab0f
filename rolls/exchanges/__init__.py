"""Rolls that oppose each other."""
