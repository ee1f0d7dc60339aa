"""Make a release's samples from its module of calls: `python -m tests.samples.freeze RELEASE`.

Run it with that release installed, and on Python 3.10, whose pandas can't read later pickles.
It replaces no file.
"""

import gzip
import importlib
import io
import json
import pickle
import pkgutil
import sys

from coinrush_widget import Challenge, Game
from coinrush_widget.rush.saved.scores import rules_key
from tests.samples import released
from tests.samples.released import BOTS, SAMPLES, SEEDS, describe, play, summarize_game


class NameRecorder(pickle.Unpickler):
    def __init__(self, data, names):
        super().__init__(io.BytesIO(data))
        self.names = names

    def find_class(self, module, name):
        if module.startswith("coinrush_widget"):
            self.names.add(f"{module}:{name}")
        return super().find_class(module, name)


def pickles(calls):
    files, descriptions, names = {}, {}, set()
    for name, make in (calls.VALUES | calls.STORED_ONLY).items():
        data = files[f"{name}.pickle.gz"] = pickle.dumps(make())
        descriptions[name] = describe(NameRecorder(data, names).load())
    files["descriptions.json.gz"] = as_json(descriptions)
    return files | {"pickled-names.txt": "".join(f"{name}\n" for name in sorted(names)).encode()}


def stored_forms(config):
    games = released.games_for_codes(config)
    return {
        "json": config.to_json(),
        "best_score_key": rules_key(config),
        "challenge": Challenge(config, 7, "Week 3").to_code(),
    } | {kind: game.to_code() for kind, game in games.items()}


def bot_games(configs):
    return {
        f"{bot} {name} {seed}": summarize_game(play(Game(config, seed=seed), bot))
        for bot in BOTS
        for name, config in configs.items()
        for seed in SEEDS[1:]
    }


def new_signatures(calls):
    """The parameters of each documented call, where no earlier release has frozen the same."""
    earlier = [json.loads(path.read_bytes()) for path in SAMPLES.glob("*/signatures.json")]
    names = {f"coinrush_widget{name}" for name in calls.NEW_CALLS.split()}.union(*earlier)
    found = {name: released.parameters(pkgutil.resolve_name(name)) for name in sorted(names)}
    return {name: now for name, now in found.items() if all(it.get(name) != now for it in earlier)}


def as_json(entries):
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def freeze(release):
    calls = importlib.import_module(f"tests.samples.calls_{release}")
    files = pickles(calls) | {
        "configs.json": as_json({name: stored_forms(it) for name, it in calls.CONFIGS.items()}),
        "dailies.json": as_json({date: released.daily(date).to_code() for date in calls.DATES}),
        "bot-games.json": as_json(bot_games(calls.CONFIGS)),
        "signatures.json": as_json(new_signatures(calls)),
    }
    (SAMPLES / release).mkdir(exist_ok=True)
    for name, data in files.items():
        with (SAMPLES / release / name).open("xb") as file:
            file.write(gzip.compress(data, mtime=0) if name.endswith(".gz") else data)


if __name__ == "__main__":
    freeze(sys.argv[1])
