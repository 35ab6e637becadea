"""How many people play each day, for the host."""
