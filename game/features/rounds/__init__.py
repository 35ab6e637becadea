"""Rounds of several holes, alone or with friends."""
