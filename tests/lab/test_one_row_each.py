"""Invented classes with confusing names, in every layout: no two students ever share a row."""

import csv
import io
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from coinrush_widget import Challenge, lab, presets
from tests.lab.test_collect import zipped

FIRST = ["Sam", "Na", "Li", "Dan", "Jordan", "Anna", "明"]
LAST = ["Li", "Weeks", "Rush", "Sam", "Final"]


class Try(NamedTuple):
    """One game of student `number`. Its seed tells the test whose it is."""

    number: int
    attempt: int
    first: str
    last: str
    seat: int
    is_signed: bool

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def typed(self):
        return f" {self.first}  {self.last}".upper() if self.attempt else self.name

    @property
    def email(self):
        return f"s{self.number}@x.edu"

    @property
    def code(self):
        challenge = Challenge(presets.RUSH, seed=10 * self.number + self.attempt)
        return challenge.start(self.first if self.is_signed else None).to_code()


def files(name):
    return lambda tries: zipped({name.format(it=it): it.code for it in tries})


def form(heading, *cells):
    def write(tries):
        rows = [[cell.format(it=it) for cell in (*cells, "{it.code}")] for it in tries]
        csv.writer(file := io.StringIO()).writerows([[*heading.split(","), "Code"], *rows])
        return zipped({"form.csv": file.getvalue()})

    return write


def keyed(tries):
    return {it.email: [own.code for own in tries if own.number == it.number] for it in tries}


FOLDERS = files("Class/{it.name} {it.number}/game {it.attempt}.txt")
TIMES = "{it.number}{it.attempt}", "3/1/26 9:00", "3/1/26 9:05"
# Each layout with its `student=`, and whether the rule joins one student's tries in it.
LAYOUTS = [
    (files("{it.name}_1{it.number}_assignsubmission_file/{it.attempt}.txt"), None, True),
    (files("Project_1_2023{it.number}_attempt_2026-03-0{it.attempt}-10-00-00.txt"), None, True),
    (files("{it.number}-50 - {it.name} - Mar 1, 2026 100{it.attempt} AM/a.txt"), None, True),
    (files("sam{it.number}_1{it.number}_90{it.number}{it.attempt}_a.txt"), None, True),
    (files("period_1_10{it.number}{it.attempt}_{it.first}.txt"), None, False),
    (files("Period {it.number}/{it.first} ({it.attempt}).txt"), None, False),
    (FOLDERS, None, False),
    (FOLDERS, "folder", True),
    (form("Name,TA email,Email", "{it.typed}", "ta@x.edu", "{it.email}"), None, True),
    (form("Name,TA email", "{it.typed}", "ta@x.edu"), None, False),
    (form("Timestamp,Email Address", "1/3/26", "{it.email}"), None, True),
    (form("First,Last", "{it.first}", "{it.last}"), None, False),
    (form("Name,Roll number,Email", "{it.typed}", "{it.seat}", "{it.email}"), None, True),
    (form("Who,Desk", "{it.first}", "{it.number}"), "Desk", True),
    (form("Seat,Row", "{it.seat}", "{it.number}"), ["Seat", "Row"], True),
    (form("ID,Start,End,Email,Name,Name2", *TIMES, "{it.email}", "", "{it.typed}"), None, True),
    (form("ID,Start,End,Email,Name,Name2", *TIMES, "anonymous", "", "{it.name}"), None, False),
    (lambda tries: [f"From: {it.name} <{it.email}>\n\n{it.code}" for it in tries], None, True),
    (lambda tries: "\n\n".join(it.code for it in tries), None, False),
    (keyed, None, True),
]
STUDENTS = st.tuples(
    st.integers(1, 3),
    st.sampled_from(FIRST),
    st.sampled_from(LAST),
    st.integers(1, 2),
    st.booleans(),
)


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.lists(STUDENTS, min_size=2, max_size=5), st.randoms())
def test_each_row_is_one_students_and_holds_the_tries_that_the_rule_joins(students, chance):
    tries = [
        Try(number, attempt, *facts)
        for number, (count, *facts) in enumerate(students)
        for attempt in range(count)
    ]
    chance.shuffle(tries)
    for write, student, joins in LAYOUTS:
        games = lab.collect(write(tries), rules=presets.RUSH, student=student, progress=False).games
        assert len(games) == len(tries)
        rows = set(zip(games["student"], games["seed"] // 10, strict=True))
        assert len(rows) == games["student"].nunique()
        assert len(rows) == len(students if joins else tries)
