"""Print the table of Kingsafe against its peers. Run it on a machine that is doing nothing else."""

import argparse
from importlib import import_module

from benchmarks.timing import HEADER

GROUPS = [
    "rules",
    "cold",
    "batches",
    "squares",
    "engine",
    "perft",
    "fairy",
    "variants",
    "regional",
    "games",
    "footprint",
    "compatible",
    "switching",
    "pgn",
    "filter",
    "data",
    "tables",
    "collection",
    "million",
    "books",
    "tactics",
    "problems",
    "players",
    "service",
    "server",
    "club",
    "reading",
    "page",
]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"some of {', '.join(GROUPS)}")
chosen = parser.parse_args().groups or GROUPS
if unknown := set(chosen) - set(GROUPS):
    parser.error(f"no such group: {', '.join(unknown)}")

print(HEADER)
for group in chosen:
    for result in import_module(f"benchmarks.{group}").run():
        print(result, flush=True)
