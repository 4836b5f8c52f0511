"""Daily tallies of turns and conversations."""

from datetime import date

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from backoffice.database import Base


class TallyRow(Base):
    """Each amount is kept twice: by staff, specialist and engine, and with those empty for the whole shop.

    The whole shop's rows don't multiply with traffic, so the unfiltered dashboard doesn't slow with it.
    """

    __tablename__ = "tallies"
    __table_args__ = ({"sqlite_with_rowid": False},)

    staff: Mapped[str] = mapped_column(primary_key=True)
    measure: Mapped[str] = mapped_column(primary_key=True)
    day: Mapped[date] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    specialist: Mapped[str] = mapped_column(primary_key=True)
    engine: Mapped[str] = mapped_column(primary_key=True)
    amount: Mapped[int] = mapped_column(BigInteger)


class CalendarRow(Base):
    """One row: the time zone whose days the tallies follow."""

    __tablename__ = "tally_calendar"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    zone: Mapped[str]
    # After a change of zone, the days before this one have yet to be counted again.
    counted_from: Mapped[date]
