"""A player's past games, their handicap and habits, and shared replays."""
