"""The WebSocket: the consumer, its commands and replies, and the pushes."""
