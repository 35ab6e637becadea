"""The edge: the socket, the views and the wording of messages. Features plug into it."""
