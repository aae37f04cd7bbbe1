"""The base of the immutable values that `import kingsafe` loads.

A frozen dataclass would do, but importing `dataclasses` takes longer than all of Kingsafe.
"""

from __future__ import annotations

from kingsafe.errors import never_equal


class Frozen:
    """Refuses assignment, and compares and hashes by `_key()`."""

    __slots__ = ()

    def _key(self) -> tuple[object, ...]:
        raise NotImplementedError

    def _instead_of_comparing(self, other: object) -> str | None:
        """What to write, if `other` is a spelling of such a value that never equals one."""
        return None

    def _fill(self, **fields: object) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A {type(self).__name__} cannot be changed.")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"A {type(self).__name__} cannot be changed.")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Frozen):
            if advice := self._instead_of_comparing(other):
                raise never_equal(self, other, advice)
            return NotImplemented
        return self is other or (type(self) is type(other) and self._key() == other._key())

    def __hash__(self) -> int:
        return hash((type(self), self._key()))
