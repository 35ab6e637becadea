"""A toy kind of game: deal 2, with no draw taken back, against a number of moves."""
