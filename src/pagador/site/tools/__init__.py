"""The site's tools: the table and its drills, the hand look-up, the calculator and a night."""
