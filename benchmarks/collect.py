"""Collecting a class of 10,000: python -m benchmarks.collect"""

import io
import random
import tempfile
import time
import zipfile
from pathlib import Path

from coinrush_widget import Challenge, bots, lab, presets
from coinrush_widget.lab.classroom.sources import Reader
from coinrush_widget.lab.classroom.students import Roll
from coinrush_widget.rush.game import sign


def measure_collecting(count: int = 10_000) -> None:
    """A Moodle zip, and the same as a form. Each game is one of 50, with a name of its own."""
    challenge, chance, games = Challenge(presets.RUSH, seed=7), random.Random(0), []
    for _ in range(50):
        games.append(game := challenge.start())
        while not game.over:
            move, moves = bots.tidy(game.copy()), game.legal_moves()
            move = chance.choice(moves) if moves and chance.random() < 0.05 else move
            game.move(*move) if move else game.deal()
    form = ["Name,Student ID,Code"]
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(count):
            sign(games[number % 50], f"bot {number}")
            code = games[number % 50].to_code()
            archive.writestr(f"bot {number}_{number}_assignsubmission_file_/answer.txt", code)
            form.append(f"bot {number},{number + 1},{code}")
    for name, given in ("zip", file.getvalue()), ("form", "\n".join(form).encode()):
        work = time.process_time()
        found = Reader(None, None).gather(given)
        students = len(set(Roll([(hand_in, "") for hand_in in found], None).owners))
        print(f"reading a {name} of {students:,} students: {time.process_time() - work:.1f} s")
    start, work = time.perf_counter(), time.process_time()
    played = lab.collect(file.getvalue(), challenge=challenge, progress=False)
    actions = (played.games["moves"] + played.games["deals"]).mean()
    print(
        f"{len(played.games):,} Rush games of a mean {actions:.0f} actions: "
        f"{time.perf_counter() - start:.1f} s, {time.process_time() - work:.1f} s of processor time"
    )
    with tempfile.TemporaryDirectory() as folder:
        for name in "gradebook.csv", "gradebook.xlsx":
            work = time.process_time()
            played.save_gradebook(Path(folder, name))
            print(f"{name}: {time.process_time() - work:.1f} s of processor time")


if __name__ == "__main__":
    measure_collecting()
