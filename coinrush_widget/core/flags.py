"""Things that happen once for a user, such as being offered the tutorial."""

from .database import transaction


def has_flag(name: str) -> bool:
    with transaction(write=False) as connection:
        return bool(connection.execute("SELECT 1 FROM flags WHERE name = ?", [name]).fetchone())


def set_flag(name: str) -> None:
    with transaction(write=True) as connection:
        connection.execute("INSERT OR IGNORE INTO flags VALUES (?)", [name])
