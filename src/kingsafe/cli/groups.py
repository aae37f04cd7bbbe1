"""Options that several commands share, declared once and given to each command as one value."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any


class Group:
    """In `Annotated[KIND, Group(gather)]`, it stands for the options that `gather` takes.

    The command gets what `gather` makes of them.
    """

    def __init__(self, gather: Callable[..., object], options: Sequence[Parameter] = ()) -> None:
        self.gather, self.options = gather, options or _parameters(gather)


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the options of each Group in its place."""
    groups: dict[str, Group] = {}
    shown: list[Parameter] = []
    for parameter in _parameters(command):
        match getattr(parameter.annotation, "__metadata__", None):
            case [Group() as group]:
                groups[parameter.name] = group
                shown += group.options
            case _:
                shown.append(parameter)

    @wraps(command)
    def run(**given: Any) -> None:
        gathered = {
            name: group.gather(**{each.name: given.pop(each.name) for each in group.options})
            for name, group in groups.items()
        }
        command(**given, **gathered)

    run.__signature__ = Signature(shown)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in shown}
    return run


def _parameters(function: Callable[..., object]) -> list[Parameter]:
    """Not by `eval_str`: the type that a function returns may be loaded only when it runs."""
    names = vars(sys.modules[function.__module__])
    return [
        each.replace(kind=Parameter.KEYWORD_ONLY, annotation=eval(each.annotation, names))
        for each in signature(function).parameters.values()
    ]
