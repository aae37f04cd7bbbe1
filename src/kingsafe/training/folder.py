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
_BASE, _LATEST, _LOCK = f"base{SUFFIX}", f"latest{SUFFIX}", "lock"


class Folder:
    """It has the games, the `base` that every fit corrects, and the `latest` network.

    A new one has `start` for both. Only one run can have it open.
    """

    def __init__(self, path: Path, variant: Variant, start: Network) -> None:
        self.path = path
        is_new = not (path / _BASE).exists()
        if is_new and path.exists() and any(_is_foreign(each) for each in path.iterdir()):
            raise NetworkError(f"{path} exists, and is not a training run. Give another output.")
        path.mkdir(exist_ok=True)
        busy = NetworkError(f"Another training run is using {path}.")
        self._size: int | None = None
        self._lock = locked(path / _LOCK, busy, is_optional=True)
        try:
            if is_new:
                save_network(start, path / _BASE)
            self.base = Network.load(path / _BASE)
            self.latest = Network.load(path / _LATEST) if (path / _LATEST).exists() else start
            for network in (self.base, self.latest):
                network.check(variant)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._lock.close()

    def add(self, games: Games) -> None:
        """From any thread."""
        if len(games.inputs):
            games.save(self.path / f"games-{time.time_ns():020}-{secrets.token_hex(2)}.npz")
            self._size = None

    def keep(self, network: Network) -> None:
        save_network(network, self.path / _LATEST)
        self.latest = network

    def size(self) -> int:
        """The bytes of the games that a fit would use."""
        size = self._size = self._size or sum(self._latest_files().values())
        return size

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


def save_network(network: Network, path: Path) -> None:
    with replacement(path) as file:
        file.write(network.to_bytes())


def _is_foreign(path: Path) -> bool:
    return path.name != _LOCK and not path.name.startswith(".")
