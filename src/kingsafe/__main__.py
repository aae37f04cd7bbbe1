"""`python -m kingsafe`."""

from kingsafe.cli import main

if __name__ == "__main__":
    main()
