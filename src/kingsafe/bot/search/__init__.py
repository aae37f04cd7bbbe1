"""The alpha-beta search, for both generators. `searcher.pyx` compiles these files."""
