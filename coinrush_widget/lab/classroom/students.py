"""The rule that says which hand-ins share a row of the gradebook.

Two hand-ins share a row only if

1. they have the same key in a dict, or the same ID in a course site's download;
2. their names are equal, and so is an ID or an e-mail address, and no other ID or address differs;
3. or the teacher says so, with `student=`.

A course site gives a name with each ID, so its case of the first is one of the second.
"""

import hashlib
import itertools
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .hand_ins import GRADEBOOK, TEXT_SUFFIX, Author, Choice, HandIn

KEYWORDS = ("file", "folder", "signature")
_MOST_EXAMPLES = 3


def fold(text: str) -> str:
    """The text but for its case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@dataclass(eq=False)
class Student:
    """One row of the ranking. No two have the same `label`. `rejected` has sources and reasons."""

    label: str
    id: str = ""
    email: str = ""
    is_nameless: bool = False
    notes: list[str] = field(default_factory=list)
    rejected: list[tuple[str, str]] = field(default_factory=list)
    name: str = ""
    """The label, before namesakes were told apart."""
    identity: str = ""
    """Equal in two collections only if the rule would join the two students' hand-ins."""


class _Share(NamedTuple):
    """A hand-in's games under one signature. They are apart if it has games of others too."""

    hand_in: HandIn
    signature: str
    is_apart: bool

    @property
    def sender(self) -> Author:
        return Author() if self.is_apart else self.hand_in.sender or Author()

    @property
    def name(self) -> str:
        return self.sender.name or self.signature


class Roll:
    """The students behind some games, each given as its hand-in and its signature.

    `owners` has the student of each game, or None for a stray file.
    """

    def __init__(self, games: Sequence[tuple[HandIn, str]], choice: Choice | None) -> None:
        self._choice = choice
        shares = _shares(games)
        paths = [hand_in.path for hand_in in dict.fromkeys(it.hand_in for it in shares)]
        self._hand_ins_in = Counter(paths)
        folders = zip(*(path[:-1] for path in paths if path), strict=False)
        self._shared_depth = [*(len(set(it)) == 1 for it in folders), False].index(False)
        people = _people(dict.fromkeys(shares))
        rows: dict[Hashable, list[_Share]] = defaultdict(list)
        for share in dict.fromkeys(shares):
            own = share.hand_in, share.is_apart and fold(share.signature)
            chosen = tuple(map(fold, _value(share, choice)))
            rows[chosen or share.sender.key or people.get(share) or own].append(share)
        self._students: dict[_Share, Student] = {}
        for row in rows.values():
            if student := self._enrol(row):
                self._students |= dict.fromkeys(row, student)
        self._tell_apart()
        self.owners = [self._students.get(share) for share in shares]

    def _enrol(self, row: Sequence[_Share]) -> Student | None:
        first, label = row[0], self._label(row[0])
        is_gradebook = all(it.content == GRADEBOOK for own in row for it in own.hand_in.items)
        if is_gradebook or not (label or first.hand_in.has_game):
            return None
        student = Student(label or first.hand_in.source, is_nameless=not label, name=label)
        student.id = next((it.sender.id for it in row if it.sender.id), "")
        student.email = next((it.sender.email for it in row if it.sender.email), "")
        if _value(first, self._choice) or first.sender.key:
            student.identity = fold(label)
        elif student.email or (first.name and student.id):
            student.identity = fold(f"{first.name}, {student.id}, {student.email}")
        else:  # One hand-in may hold games of two challenges.
            facts = ascii([first.hand_in.items, first.is_apart and first.signature])
            student.identity = hashlib.sha256(facts.encode()).hexdigest()
        names = {fold(it.sender.name): it.sender.name for it in row if it.sender.name}
        if len(names) > 1:
            student.notes.append(f"handed in as {' and '.join(names.values())}")
        known = " ".join(names.keys() - {fold(student.id), fold(student.email)})
        for share in row:
            words = re.findall(r"\w+", fold(share.signature))
            if share.is_apart and (sender := share.hand_in.sender) and sender.label:
                student.notes.append(f"handed in by {sender.label}, among games of other names")
            elif known and not all(word in known for word in words):
                student.notes.append(f"a game is signed {share.signature}")
        return student

    def _label(self, share: _Share) -> str:
        """The name as it stands, in the first place that has one."""
        hand_in, chosen = share.hand_in, _value(share, self._choice)
        if chosen and self._choice in ("file", "folder"):
            return self._path_label(chosen)
        is_own_file = hand_in.path and self._hand_ins_in[hand_in.path] == 1 and hand_in.has_game
        file = self._path_label(hand_in.path) if is_own_file and not share.is_apart else ""
        return " ".join(chosen) or share.sender.label or file or share.signature

    def _path_label(self, path: Sequence[str]) -> str:
        return TEXT_SUFFIX.sub("", "/".join(path[self._shared_depth :] or path[-1:]))

    def _tell_apart(self) -> None:
        """Give each student a label of their own, with an ID, an address or else the source."""
        sources = {it: share.hand_in.source for share, it in reversed(self._students.items())}
        labels = Counter(fold(student.label) for student in sources)
        taken: Counter[str] = Counter()
        for student in dict.fromkeys(self._students.values()):
            if labels[fold(student.label)] > 1 and not student.is_nameless:
                student.notes.append("kept apart from another with this name")
                student.label += f" ({student.id or student.email or sources[student]})"
            taken[key := fold(student.label)] += 1
            if taken[key] > 1:
                student.label += f" ({taken[key]})"

    def advice(self) -> list[str]:
        """Say which rows look like one person's tries, and which `student=` would join them."""
        shares = [it for it in self._students if not _value(it, self._choice)]
        columns = dict.fromkeys(choice for it in shares for choice in it.hand_in.choices)
        remarks, told = [], set[frozenset[Student]]()
        for choice in *columns, *KEYWORDS:
            groups: dict[Hashable, list[_Share]] = defaultdict(list)
            for share in shares:
                if value := _value(share, choice):
                    groups[tuple(map(fold, value))].append(share)
            examples = []
            for group in groups.values():
                rows = dict.fromkeys(self._students[share] for share in group)
                # A whole class's unsigned games often lie in one folder or file.
                is_marked = len(group) < len(shares) or all(it.name for it in group)
                is_plausible = choice in columns or (is_marked and _has_one_name(group))
                if len(rows) > 1 and is_plausible and frozenset(rows) not in told:
                    told.add(frozenset(rows))
                    examples.append(_some([student.label for student in rows], " and "))
            if examples:
                shown = choice if choice in KEYWORDS else list(choice)
                shown = shown[0] if len(shown) == 1 and shown[0] not in KEYWORDS else shown
                remarks.append(
                    f"These rows may be one person's tries: {_some(examples, '; ')}. "
                    f"If so, student={shown!r} joins them"
                )
        return remarks


def _shares(games: Sequence[tuple[HandIn, str]]) -> list[_Share]:
    """An unsigned game goes with the signed ones of its hand-in, if those bear one name."""
    signatures: dict[HandIn, dict[str, str]] = defaultdict(dict)
    for hand_in, signature in games:
        if signature:
            signatures[hand_in].setdefault(fold(signature), signature)
    shares = []
    for hand_in, signature in games:
        names, sender = signatures[hand_in], hand_in.sender or Author()
        if len(names) < 2:
            shares.append(_Share(hand_in, "".join(names.values()), is_apart=False))
        else:
            is_apart = fold(signature) not in ("", fold(sender.name))
            shares.append(_Share(hand_in, signature, is_apart))
    return shares


def _value(share: _Share, choice: Choice | None) -> tuple[str, ...]:
    """What `student=choice` goes by, or () if it says nothing of these games."""
    if choice == "signature":
        return (share.signature,) if share.signature else ()
    if share.is_apart or choice is None:
        return ()
    if isinstance(choice, tuple):
        return share.hand_in.choices.get(choice, ())
    return share.hand_in.path if choice == "file" else share.hand_in.path[:-1]


def _people(shares: Iterable[_Share]) -> dict[_Share, Hashable]:
    """A key for each share that has an address, or a name and an ID. Equal keys are one person.

    If a hand-in fits two people who differ from each other, it is joined with neither.
    """
    from scipy.cluster.hierarchy import DisjointSet  # It is slow to import.

    known = {}
    for share in shares:
        sender = share.sender
        fields = {"id": sender.ids, "email": sender.emails, "other": sender.others}
        marks = [
            (kind, *it) for kind, cells in fields.items() for it in enumerate(map(fold, cells))
        ]
        if sender.email or (share.name and sender.id):  # Two classes may both have a number 3.
            known[share] = fold(share.name), frozenset(mark for mark in marks if mark[2])
    linked, first = DisjointSet(known.values()), dict[Hashable, Hashable]()
    for name, own in known.values():
        for mark in own:
            if mark[0] != "other":
                linked.merge((name, own), first.setdefault((name, mark), (name, own)))
    keys: dict[Hashable, Hashable] = {}
    for group in linked.subsets():
        together = set(itertools.chain.from_iterable(own for _, own in group))
        none_differs = len({mark[:2] for mark in together}) == len(together)
        keys |= {member: linked[member] if none_differs else member for member in group}
    return {share: keys[member] for share, member in known.items()}


def _has_one_name(shares: Sequence[_Share]) -> bool:
    names = {fold(it.sender.label) for it in shares}, {fold(it.signature) for it in shares}
    return all(len(kind - {""}) < 2 for kind in names)


def _some(texts: Sequence[str], separator: str) -> str:
    rest = len(texts) - _MOST_EXAMPLES
    return separator.join([*texts[:_MOST_EXAMPLES], *[f"{rest:,} more"] * (rest > 0)])
