"""The compiled part of a network: its weights, and judging a position by them."""
