"""What the load generator and the fault run share: a socket, and a model to check it against."""
