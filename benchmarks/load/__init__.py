"""The load generator: real games over real sockets on loopback, with every reply checked."""
