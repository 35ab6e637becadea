"""Six computer opponents, the strokes that even out a game, and the ladder."""
