"""Runs the solver in processes of its own, so that no search or compile ever delays a move."""
