"""Figures as people read them. What wasn't measured is a dash, never a zero."""

DASH = "–"


def share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def percent(fraction: float | None) -> str:
    if fraction is None:
        return DASH
    # Rounding must not turn a few into none, or nearly all into all.
    return f"{fraction:.1%}" if 0 < fraction < 0.01 or 0.99 < fraction < 1 else f"{fraction:.0%}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return DASH
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def growth(now: float | None, before: float | None) -> str | None:
    return f"{now / before - 1:+.0%}" if now is not None and before else None


def points(now: float | None, before: float | None) -> str | None:
    if now is None or before is None:
        return None
    change = round((now - before) * 100)
    return f"{change:+} {'pt' if abs(change) == 1 else 'pts'}"
