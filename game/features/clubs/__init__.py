"""Clubs: private tables of the daily, read from the members' own results."""
