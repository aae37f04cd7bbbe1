"""Judging a position. `searcher.pyx` compiles these files, which know nothing of the search."""
