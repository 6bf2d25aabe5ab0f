"""What happens in play: checks and their receipts, calls, corrections, exchanges, scenes and history."""
