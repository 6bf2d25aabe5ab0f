"""The rules at hand, with an odds chart."""
