"""Plays seeded events until there have been so many faults, and fails if any result was wrong."""

import argparse
import logging
import sys
import tempfile
import time
import traceback
from collections import Counter
from itertools import count, cycle
from pathlib import Path

from .run import EVENTS, play


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=1_000_000)
    parser.add_argument("--first-seed", type=int, default=1_000_000, help="the tests use those below a hundred")
    arguments, faults, wrong, began = parser.parse_args(), Counter[str](), 0, time.process_time()
    logging.disable(logging.WARNING)
    for events, seed, kind in zip(count(1), count(arguments.first_seed), cycle(EVENTS)):
        with tempfile.TemporaryDirectory() as home:
            try:
                faults += play(kind, seed, Path(home))
            except Exception:
                wrong += 1
                print(f"WRONG: a {kind}, with seed {seed}.\n{traceback.format_exc(limit=-2)}", flush=True)
        if events % 200 == 0 or faults.total() >= arguments.faults or wrong >= 100:
            seconds, each = time.process_time() - began, ", ".join(f"{name} {n:,}" for name, n in faults.most_common())
            print(f"{faults.total():,} faults in {events:,} events, {wrong} wrong, {seconds:.0f} s: {each}", flush=True)
        if faults.total() >= arguments.faults or wrong >= 100:
            sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
