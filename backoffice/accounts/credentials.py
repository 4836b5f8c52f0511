"""Names, passwords and secrets: what is accepted, and the form in which each is stored."""

import hashlib
import secrets
import threading
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from backoffice.errors import Refusal

SHORTEST_PASSWORD = 10
LONGEST_PASSWORD = 256
LONGEST_NAME = 80

_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
_hasher = PasswordHasher()
# A hash takes 64 MB, so a flood of sign-ins queues here instead of filling the memory.
_hashing = threading.Semaphore(2)


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Refusal(f"A name needs 1 to {LONGEST_NAME} printable characters.")
    return name


def login_of(name: str) -> str:
    words = unicodedata.normalize("NFKC", name).casefold().split()
    return "".join(filter(str.isprintable, " ".join(words)))


def hash_password(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refusal(f"A password needs {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
    with _hashing:
        return _hasher.hash(unicodedata.normalize("NFKC", password))


def password_matches(password: str, stored: str | None) -> bool:
    with _hashing:
        if stored is None:
            _hasher.hash(password)  # as slow as a real check, so timing doesn't tell which names exist
            return False
        try:
            return _hasher.verify(stored, unicodedata.normalize("NFKC", password))
        except VerificationError:
            return False


def readable_secret() -> str:
    """About 79 bits that a person can read out or type, such as "k7qf-2m9x-abcd-w3hn"."""
    return "-".join("".join(secrets.choice(_UNMISTAKABLE) for _ in range(4)) for _ in range(4))


def digest(secret: str) -> str:
    """For random secrets, which need no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
