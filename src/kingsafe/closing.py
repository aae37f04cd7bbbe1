"""The `with` block of whatever has to be closed."""

from typing import Self


class Closing:
    """Leaving its `with` block calls `close`."""

    def close(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
