"""Who is playing, and what is kept about them."""
