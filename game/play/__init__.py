"""Dealing, moving and asking for help, in any kind of game."""
