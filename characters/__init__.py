"""The skill catalog, character sheets and their history."""
