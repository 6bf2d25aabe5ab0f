"""Sample campaigns to play at once. Everyone in them is invented."""
