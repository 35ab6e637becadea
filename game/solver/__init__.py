"""Compiled search: hindsight, the coach and the review.

Only ``answers`` is free of NumPy and Numba, so it is the one module a web process imports.
"""
