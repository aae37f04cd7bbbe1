"""The files that `scanner.pyx` compiles into one module. They cannot be imported alone."""
