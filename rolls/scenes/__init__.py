"""What frames the rolls of an evening: fights and camp."""
