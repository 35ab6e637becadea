"""Games, players and their rules of life. Nothing here knows Redis or any language."""
