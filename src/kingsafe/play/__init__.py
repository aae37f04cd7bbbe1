"""Whole games: players, clocks, events and the rules for draws."""
