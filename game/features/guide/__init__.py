"""The guide and the FAQ."""
