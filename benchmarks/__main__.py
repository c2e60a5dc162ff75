"""Prints every figure beside its target, as a Markdown table. Linux only; all of it takes about two hours."""

import argparse
import os
import platform
import time
from pathlib import Path

from . import (
    balance,
    busy_guest,
    classic,
    corrections,
    drawing,
    getting_in,
    lesson,
    native,
    packs,
    rooms,
    round_robin,
    slow_painting,
    term,
    turf_balance,
    visit,
    window,
)
from .figure import Figure, median_of
from .nights.figures import nights
from .nights.strategies import steal_share
from .processes import stolen_seconds

BENCHMARKS = {
    "flat-out": classic.flat_out,
    "crowd": classic.crowd,
    "painting": native.painting,
    "turf-painting": native.turf_painting,
    "slow-painting": slow_painting.slow_painting,
    "drawing": drawing.strokes,
    "drawing-frames": drawing.frames,
    "frames": window.busiest_screen,
    "still": window.still_screen,
    "idle": native.idle_server,
    "start": window.start_up,
    "packs": packs.many_quizzes,
    "term": term.term,
    "download": window.download,
    "tournament": round_robin.against_axelrod,
    "bot-files": round_robin.bot_files,
    "quiz": rooms.quiz,
    "quiz-languages": rooms.quiz_languages,
    "class": rooms.class_event,
    "lesson": lesson.lesson,
    "corrections": corrections.corrections,
    "pictures": lesson.pictures,
    "room-bytes": rooms.bytes_by_room,
    "match-bytes": rooms.bytes_by_match,
    "drop-5": rooms.short_drop,
    "drop-90": rooms.long_drop,
    "busy-guest": busy_guest.busy_guest,
    "full-form": rooms.full_form_drop,
    "quiz-memory": rooms.quiz_memory,
    "visits": visit.visits,
    "joining": getting_in.joining,
    "hall-quiz": getting_in.hall_quiz,
    "hall-lesson": getting_in.hall_lesson,
    "heist": balance.heist,
    "turf": turf_balance.turf,
    "vault": balance.vault,
    "steal-share": steal_share,
    "nights": nights,
}
SEEDED = ("heist", "turf", "vault", "steal-share", "nights")  # They give the same figures every time.


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=BENCHMARKS)
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 10), help="of each; the median is shown (3)")
    options = parser.parse_args()
    models = (
        line.partition(": ")[2] for line in Path("/proc/cpuinfo").read_text().splitlines() if "model name" in line
    )
    print(f"{next(models, platform.machine())}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Work | Measured | Target | |\n|---|---|---|---|")
    began, stolen = time.monotonic(), stolen_seconds()
    for name in options.only:
        try:
            runs = [list(BENCHMARKS[name]()) for _ in range(1 if name in SEEDED else options.runs)]
            for figures in zip(*runs, strict=True):
                print(median_of(figures), flush=True)
        except (FileNotFoundError, PermissionError) as error:
            print(Figure(name, f"needs {error.filename}", "", None))
    share = (stolen_seconds() - stolen) / (time.monotonic() - began)
    print(f"\nThe machine's host kept back {share:.1%} of a core. Much over 1% spoils the p99 figures.")


if __name__ == "__main__":
    main()
