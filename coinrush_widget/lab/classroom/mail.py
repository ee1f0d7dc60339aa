"""Saved mail: its messages, their senders and their parts."""

import email
import email.policy
import re
from collections.abc import Iterator
from datetime import datetime, timezone
from email.message import MIMEPart

from .hand_ins import Author

_START = re.compile(rb"(From .*\n)?([\w-]+:.*\n([ \t].*\n)*)*?From:.*@")
_MAILBOX_BREAK = re.compile(rb"^From \S+ .*\d\d:\d\d.*\n", re.MULTILINE)
# Below a line of dashes, "From:" begins a quoted message.
_PASTED_BREAK = re.compile(rb"(?<![-_]{4}\n)(?<![-_]{4}\r\n)^(?=From:.*@)", re.MULTILINE)


def is_mail(data: bytes) -> bool:
    return bool(_START.match(data[:100_000]))


def messages_in(data: bytes) -> list[MIMEPart]:
    """Those of a mailbox, or of a text in which several were saved or pasted one after another."""
    if _MAILBOX_BREAK.match(data):
        texts = _MAILBOX_BREAK.split(data)[1:]
    elif re.search(rb"(?im)^(MIME-Version|Received):", data):
        texts = [data]
    else:
        before, *texts = _PASTED_BREAK.split(data)
        texts[:1] = [before + b"".join(texts[:1])]
    return [email.message_from_bytes(text, policy=email.policy.default) for text in texts]


def sender_of(message: MIMEPart) -> Author:
    """A form's notifications all come from one address, and may name the student to reply to."""
    for header in "From", "Reply-To":
        for address in getattr(message[header], "addresses", ()):
            if not re.search(r"no.?t?.?reply", address.username, re.IGNORECASE):
                return Author(address.display_name, (), (address.domain and address.addr_spec,))
    return Author()


def date_of(message: MIMEPart) -> datetime | None:
    sent: datetime | None = getattr(message["Date"], "datetime", None)
    return sent and sent.replace(tzinfo=sent.tzinfo or timezone.utc)


def parts_of(message: MIMEPart) -> Iterator[MIMEPart]:
    """The body in one of its forms, and each attachment, which may be a message."""
    if message.get_content_maintype() == "multipart":
        parts = list(message.iter_parts())
        if message.get_content_subtype() == "alternative":
            parts = parts[:1] + [it for it in parts[1:] if it.is_multipart() or it.get_filename()]
        for part in parts:
            yield from parts_of(part)
    elif message.get_content_maintype() != "image" or message.is_attachment():
        yield message
