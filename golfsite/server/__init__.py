"""What `golf serve` runs: a supervisor, and Daphne workers that share its port."""
