"""Monte Carlo: a chart played for billions of rounds, as a witness to the exact figures."""
