"""What a training run keeps, so that another can go on from it."""

from __future__ import annotations

import secrets
import time
from pathlib import Path

from kingsafe.bot.networks import SUFFIX, Network
from kingsafe.errors import NetworkError
from kingsafe.replacing import locked, replacement
from kingsafe.rules.variant import Variant
from kingsafe.training.games import Games
from kingsafe.training.positions import Positions

_MOST_BYTES = 2_500_000_000  # of the latest games, which a fit has in memory
_BASE, _LATEST, _SAVED = (f"{name}{SUFFIX}" for name in ("base", "latest", "saved"))
_LOCK = "lock"


class Folder:
    """It has the games, the `base` that every fit corrects, and the `latest` network.

    A `start` that did not come from it becomes both. Only one run can have it open.
    """

    def __init__(self, path: Path, variant: Variant, start: Network) -> None:
        self.path = path
        is_new = not (path / _BASE).exists()
        if is_new and path.exists() and any(_is_foreign(each) for each in path.iterdir()):
            raise NetworkError(f"{path} exists, and is not a training run. Give another output.")
        path.mkdir(exist_ok=True)
        busy = NetworkError(f"Another training run is using {path}.")
        self._lock = locked(path / _LOCK, busy, is_optional=True)
        try:
            names = [name for name in (_BASE, _LATEST, _SAVED) if (path / name).exists()]
            own = {name: Network.load(path / name) for name in names}
            for network in own.values():
                network.check(variant)
            if is_new or (start.width and all(start.weights != n.weights for n in own.values())):
                own = dict.fromkeys((_LATEST, _BASE), start)
                for name in own:
                    _save(start, path / name)
            self.base, self.latest = own[_BASE], own.get(_LATEST, start)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._lock.close()

    def add(self, games: Games) -> None:
        """From any thread."""
        if len(games.inputs):
            games.save(self.path / f"games-{time.time_ns():020}-{secrets.token_hex(2)}.npz")

    def keep(self, network: Network) -> None:
        _save(network, self.path / _LATEST)
        self.latest = network

    def publish(self, output: Path) -> None:
        """A copy stays here, by which a later run knows the output for its own."""
        _save(self.latest, self.path / _SAVED)
        _save(self.latest, output)

    def size(self) -> int:
        """The bytes of the games that a fit would use."""
        return sum(self._latest_files().values())

    def positions(self) -> Positions | None:
        """None if there are no games yet."""
        files, layout = self._latest_files(), self.base.layout
        batches = (Games.load(path, layout) for path in files)
        return Positions(layout, batches, sum(files.values()) // 2) if files else None

    def _latest_files(self) -> dict[Path, int]:
        files, total = {}, 0
        for path in sorted(self.path.glob("games-*.npz"), reverse=True):
            files[path] = path.stat().st_size
            total += files[path]
            if total >= _MOST_BYTES:
                break
        return files


def _save(network: Network, path: Path) -> None:
    with replacement(path) as file:
        file.write(network.to_bytes())


def _is_foreign(path: Path) -> bool:
    return path.name not in (_LOCK, _LATEST) and not path.name.startswith(".")
