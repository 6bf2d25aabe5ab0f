"""What frames the rolls of an evening: scenes, fights and camp."""
