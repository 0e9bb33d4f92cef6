"""Real trades, each judged at the prices of its day and followed to the players drafted."""
