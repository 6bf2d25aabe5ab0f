"""Looking back: history, statistics and recaps."""
