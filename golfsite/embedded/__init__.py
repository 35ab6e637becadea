"""The private Redis that the site runs when REDIS_URL is not set."""
