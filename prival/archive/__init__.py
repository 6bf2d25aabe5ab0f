"""Taking a campaign out, and bringing it back."""
