"""Many games at once, with no acknowledged move ever lost. Its names import from `kingsafe`."""
