"""Fuzzes one target: `python -m fuzz TARGET FOLDER [libFuzzer's options]`.

The folder keeps each target's corpus from run to run, and the input of each finding.
"""

import sys
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import atheris

MOST_SECONDS = 3  # of the processor's, for one input, at the sanitizers' speed
LIMITS = ["-max_len=4096", "-timeout=30", "-malloc_limit_mb=256", "-rss_limit_mb=3072"]

name, folder, *options = sys.argv[1:]
# The scanner's own code guides `pgn`, whose speed comes from short inputs and unwatched Python.
watched = ["fuzz"] if name == "pgn" else ["kingsafe"]
options = ["-max_len=512", "-entropic=0", *options] if name == "pgn" else options
# It lasts for the whole run, since Kingsafe imports some of its modules on first use.
with atheris.instrument_imports(include=watched, enable_loader_override=False):
    from kingsafe import ChessError

    target = import_module(f"fuzz.targets.{name}")

    def try_input(data: bytes) -> None:
        began = time.process_time()
        with suppress(ChessError):
            target.run(data)
        seconds = time.process_time() - began
        assert seconds < MOST_SECONDS, f"{len(data)} bytes took {seconds:.1f} seconds."

    seeds = list(target.seeds())
    if not seeds:
        print(f"Skipped {name}: it needs KINGSAFE_CORPUS.")
        sys.exit()
    corpus = Path(folder, name)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    # Given files in place of a corpus, libFuzzer runs each of them once.
    inputs = [] if any(not option.startswith("-") for option in options) else [str(corpus)]
    atheris.Setup([name, *LIMITS, f"-artifact_prefix={corpus}-", *options, *inputs], try_input)
    atheris.Fuzz()
