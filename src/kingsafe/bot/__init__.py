"""A bot that plays any variant. BotEngine and Analysis import from `kingsafe`."""
