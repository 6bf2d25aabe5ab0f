"""Step dice: d4 to d12, and 4 or more succeeds."""
