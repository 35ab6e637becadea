"""What stands behind the consumer: the handshake, the handlers and the pushes."""
