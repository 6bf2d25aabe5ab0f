"""Checks, calls, corrections, fights and camp; live delivery; and the pages that show them together."""
