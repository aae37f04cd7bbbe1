"""Declarations that need no board: colours, pieces, Betza notation, variants and outcomes."""
