"""Strategy charts: what one is, how it is played, and its CSV form."""
