"""Who handed each thing in: reading the names of files, and telling students apart."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from .headings import EMAIL
from .texts import HandIn, Submitter

Path = tuple[str, ...]

MOST_SIGNATURES = 3
"""A folder, file or sender with games under more names than this is not one student's."""

# How Moodle, Canvas, Blackboard and Brightspace name each student's folder or file.
_SITES = [
    re.compile(pattern)
    for pattern in (
        r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_",
        r"(?P<name>[^\W\d_][^\s_]*)_(?:(?:LATE|late)_)?(?P<id>\d+)_(?:\d{4,}_|text\.|link\.)",
        r".+_(?P<id>[^_]+)_attempt_\d{4}(?:-\d\d){5}",
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- ",
    )
]
# The words of a file's name that are nobody's name, with their numbers. Then dates and copies.
_NOBODY = re.compile(
    r"(?<![^\W_])(?:coin|rush|coinrush|game|code|result|record|answer|score|play|keep|kept|board"
    r"|save|autosave|hand.?in|submission|submitted|response|assignment|homework|hw|work|upload"
    r"|download|file|text|onlinetext|notebook|untitled|document|doc|note|readme|index|export|form"
    r"|mail|message|inbox|attachment|screenshot|image|img|week|class|section|group|lab|challenge"
    r"|try|attempt|version|v|copy|final|first|second|of|all|data)s?"
    r"(?:[\W_]*\d{1,3})?(?![^\W_])|作业|结果|游戏|副本|第.{1,2}[周次]"
    r"|\d{4}-\d\d-\d\d[\d\W_T]*|\(\d{1,2}\)",
    re.IGNORECASE,
)


def person(name: str) -> str:
    """One person may type their name in several ways."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _resemble(one: str, other: str) -> bool:
    """Whether two names may be one person's: each word of one is within the other."""
    one, other = person(one), person(other)
    return any(
        all(word in whole for word in re.findall(r"[^\W_]+", part))
        for part, whole in ((one, other), (other, one))
    )


@dataclass(eq=False)
class Student:
    """One row of the ranking. No two have the same `label`. `rejected` has sources and reasons."""

    label: str
    id: str = ""
    email: str = ""
    is_nameless: bool = False
    notes: list[str] = field(default_factory=list)
    rejected: list[tuple[str, str]] = field(default_factory=list)


def identify(found: Sequence[HandIn], signed: Sequence[str | None]) -> list[Student | None]:
    """The student of each hand-in. `signed` has the name in each game, or None for no game.

    Only something that is no game and has no submitter, such as a stray file, has no student.
    """
    paths = _Paths(found, signed)
    submitters = [paths.submitter(it) for it in found]
    roll = _Roll()
    # Those of whom most is known come first, so that the order of rows makes no difference.
    known = [it for it in dict.fromkeys(submitters) if it and it != Submitter()]
    known.sort(key=lambda it: (not it.id, not it.email))
    enrolled: dict[Submitter | None, Student] = {it: roll.enrol(it) for it in known}
    owners: list[Student | None] = []
    for hand_in, submitter, name in zip(found, submitters, signed, strict=True):
        if submitter in enrolled:
            owners.append(enrolled[submitter])
        elif name:
            owners.append(roll.signer(name))
        else:
            owners.append(roll.nameless(hand_in.source) if submitter or name == "" else None)
    _note_signatures(owners, signed)
    _note_namesakes(found, owners)
    _tell_apart(list(dict.fromkeys(filter(None, owners))))
    return owners


class _Paths:
    """Decides which folders and files are named after a student, from what all of them hold."""

    def __init__(self, found: Sequence[HandIn], signed: Sequence[str | None]) -> None:
        self._signed: dict[Path, set[str]] = defaultdict(set)
        self._inside: dict[Path, set[str]] = defaultdict(set)
        self._submitters: dict[Path, set[Submitter | None]] = defaultdict(set)
        self._signed_by: dict[Submitter | None, set[str]] = defaultdict(set)
        for it, name in zip(found, signed, strict=True):
            self._submitters[it.path].add(it.submitter)
            self._signed_by[it.submitter].update([person(name)] if name else [])
            if name is not None:
                names = [_name_in(it.path, depth) for depth in range(len(it.path))]
                for depth in range(1, len(it.path) + 1):
                    self._signed[it.path[:depth]].update([person(name)] if name else [])
                    self._inside[it.path[:depth]].update(map(person, filter(None, names[depth:])))
        # A folder that holds everything is the class's, and not one student's.
        paths = {it.path for it in found if it.path}
        self._shared = 0
        while len(paths) > 1 and len({it[: self._shared + 1] for it in paths}) == 1:
            self._shared += 1

    def submitter(self, hand_in: HandIn) -> Submitter | None:
        """A course site knows best, then a row, a sender or a key, and then a file's name."""
        own = hand_in.submitter
        if len(self._submitters[hand_in.path]) < 2 and (named := _named_by_site(hand_in.path)):
            return named
        if own and own != Submitter():
            is_mail = hand_in.name is None and own.email and not (own.id or own.chosen)
            return None if is_mail and len(self._signed_by[own]) > MOST_SIGNATURES else own
        for depth in range(self._shared, len(hand_in.path)):
            name = _name_in(hand_in.path, depth)
            if name and self._is_one_student(hand_in.path[: depth + 1], name):
                return _named(name)
        return hand_in.submitter

    def _is_one_student(self, path: Path, name: str) -> bool:
        signed, inside = self._signed[path], self._inside[path]
        if len(signed) > MOST_SIGNATURES:
            return False
        strangers = [it for it in signed if not _resemble(it, name)]
        return len(strangers) < 2 and (len(inside) < 2 or len(strangers) < len(signed))


def _named_by_site(path: Path) -> Submitter | None:
    for part in path:
        for site in _SITES:
            if match := site.match(part):
                name = match.groupdict().get("name", "")
                if not name or _stripped(name):
                    return Submitter(name.replace("_", " "), match["id"])
    return None


def _stripped(name: str) -> str:
    return " ".join(_NOBODY.sub(" ", name).replace("_", " ").split()).strip(" -.,")


def _name_in(path: Path, depth: int) -> str:
    """What is left of a folder's or file's name that may be a student's."""
    name = path[depth]
    if depth == len(path) - 1 or name.lower().endswith(".zip"):
        name = PurePosixPath(name).stem
    if EMAIL.fullmatch(name):
        return name
    name = _stripped(name)
    return (
        "" if re.fullmatch(r"(?i)[a-z]?|[\d\W]{1,3}|my|best|new|old|late|day ?\d+", name) else name
    )


def _named(name: str) -> Submitter:
    if EMAIL.fullmatch(name):
        return Submitter(email=name)
    number = re.search(r"[A-Za-z]?\d{5,}", name)
    # The name alone decides, since a number in a file's name may be a date that all share.
    return Submitter(name, number[0] if number else "", chosen=name)


class _Roll:
    """The students so far, by each thing that identifies one."""

    def __init__(self) -> None:
        self._by: dict[tuple[str, str], list[Student]] = defaultdict(list)

    def enrol(self, who: Submitter) -> Student:
        """The student that `who` is, who is new unless an earlier one is surely the same."""
        if who.chosen or not (who.id or who.email):
            keys = [("name", person(who.chosen or who.name))]
            same = self._by[keys[0]]
        else:
            keys = [(kind, person(it)) for kind, it in (("id", who.id), ("email", who.email)) if it]
            # The latest few suffice, and keep a column of one value from taking quadratic time.
            same = [it for key in keys for it in self._by[key][-20:] if _agrees(it, who)]
        label = who.chosen or who.name or who.email or who.id
        student = same[0] if same else Student(label, who.id, who.email)
        student.email = student.email or who.email
        if same and who.name and not who.chosen and not _resemble(who.name, student.label):
            student.notes.append(f"also handed in as {who.name}")
        for key in keys:
            if student not in self._by[key][-20:]:
                self._by[key].append(student)
        return student

    def signer(self, name: str) -> Student:
        return self.enrol(Submitter(name))

    def nameless(self, source: str) -> Student:
        """The games of one row or one `keep` file are one student's."""
        place = re.sub(r", game \d+$", "", source)
        same = self._by["source", place]
        if not same:
            same.append(Student(place, is_nameless=True))
        return same[0]


def _agrees(student: Student, who: Submitter) -> bool:
    """Whether a student with the same ID or e-mail is `who`. A typed ID may be a classmate's."""
    if who.id and student.id and person(who.id) != person(student.id):
        return False
    if who.email and person(who.email) == person(student.email):
        return True
    has_names = who.name and student.label not in (student.id, student.email)
    if has_names and who.email and student.email:
        return person(who.name) == person(student.label)
    return _resemble(who.name, student.label) if has_names else not (who.email and student.email)


def _note_signatures(owners: Sequence[Student | None], signed: Sequence[str | None]) -> None:
    """Say where a game bears a name that is unlike its student's."""
    for student, name in dict.fromkeys(zip(owners, signed, strict=True)):
        if student and name and student.label not in (student.id, student.email):
            student.notes += [] if _resemble(name, student.label) else [f"a game is signed {name}"]


def _note_namesakes(found: Sequence[HandIn], owners: Sequence[Student | None]) -> None:
    """Say where rows of a table were joined by a name alone, which two people may share."""
    rows: dict[Student, set[str]] = defaultdict(set)
    for hand_in, student in zip(found, owners, strict=True):
        who, row = hand_in.submitter, re.match(r".*, row \d+", hand_in.source)
        if student and row and who and who.name and not (who.id or who.email or who.chosen):
            rows[student].add(row[0])
    for student, own in rows.items():
        if len(own) > 1:
            student.notes.append(f"{len(own)} rows have this name and no ID, and count as one")


def _tell_apart(students: Sequence[Student]) -> None:
    """Note what two students share, and give each a label of their own."""
    labels = Counter(person(it.label) for it in students)
    ids = Counter(person(it.id) for it in students)
    emails = Counter(person(it.email) for it in students)
    taken: Counter[str] = Counter()
    for it in students:
        shares = {
            "name": labels[person(it.label)] > 1,
            "ID": it.id and ids[person(it.id)] > 1,
            "e-mail": it.email and emails[person(it.email)] > 1,
        }
        if shared := [what for what, is_shared in shares.items() if is_shared]:
            it.notes.append(f"kept apart from another student with this {' and '.join(shared)}")
        if shares["name"] and (detail := it.id or it.email):
            it.label += f" ({detail})"
        taken[key := person(it.label)] += 1
        if taken[key] > 1:
            it.label += f" ({taken[key]})"
