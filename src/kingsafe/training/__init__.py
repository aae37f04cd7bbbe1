"""Training the bot's network for a variant, on games that it plays against itself."""
