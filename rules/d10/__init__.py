"""d10 + skill + attribute over a difficulty (СЛЖ)."""
