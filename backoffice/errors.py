"""Refusals: expected failures, worded for the person who asked. Anything else is a bug."""


class Refusal(Exception):
    """The message says what is wrong and what to do about it."""


class NotFound(Refusal):
    pass


class Forbidden(Refusal):
    pass


class Conflict(Refusal):
    """The record is no longer in the state that the request assumed."""


class TooLarge(Refusal):
    pass


class TooFast(Refusal):
    pass


class Unavailable(Refusal):
    """Something we depend on, such as a model download or a server, is out of reach."""
