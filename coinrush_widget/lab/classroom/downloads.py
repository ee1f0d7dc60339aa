"""How course sites name each student's files in a download."""

import re
from collections.abc import Sequence

from .hand_ins import Author

# Of two layouts that fit as many files, the earlier is the more distinctive.
_LAYOUTS = {
    "Moodle": r"(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_",
    "Blackboard": r"(?P<id>[^/]+?_[^/]+?)_attempt_\d{4}(?:-\d\d){5}",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) ?- [^/-]*\d{4} \d{3,4}",
    "Canvas": r"(?P<name>[^\W\dA-Z_][^\sA-Z_/]*)_(?:LATE_|late_)?(?P<id>\d+)_"
    r"(?:(?P<upload>\d{4,})_|text\.html|link\.html)",
}


def find_layout(paths: Sequence[str]) -> tuple[str, dict[str, Author]]:
    """Return the one site that fits the most `paths`, and the sender of each path that it fits."""
    fits = {
        site: {path: match for path in paths if (match := re.search(f"(?:^|/){pattern}", path))}
        for site, pattern in _LAYOUTS.items()
    }
    if not _is_canvas(list(fits["Canvas"].values()), len(paths)):
        del fits["Canvas"]
    site = max(fits, key=lambda it: len(fits[it]))
    matches = fits[site]
    if site != "Blackboard":
        return site, {path: Author(it["name"], (it["id"],)) for path, it in matches.items()}
    # Both the assignment's title and a login may hold underscores. The title is what all share.
    words = zip(*(it["id"].split("_")[:-1] for it in matches.values()), strict=False)
    shared = [*(len(set(column)) == 1 for column in words), False].index(False)
    logins = {path: it["id"].split("_", shared)[-1] for path, it in matches.items()}
    return site, {path: Author(login, (login,)) for path, login in logins.items()}


def _is_canvas(matches: Sequence[re.Match[str]], file_count: int) -> bool:
    """People too name a file `week_3_1001_ada.txt`, so the download as a whole must fit."""
    uploads = [it["upload"] for it in matches if it["upload"]]
    names_vary = len({it["name"] for it in matches}) > 1 or len(matches) == 1
    return len(matches) > file_count / 2 and names_vary and len(set(uploads)) == len(uploads)
