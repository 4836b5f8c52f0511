"""Daily tallies of turns and conversations."""

from datetime import date

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from backoffice.database import Base

# In place of a person and of a day. No name holds a tab, and no scope reaches back so far.
SHOP, EVERYONE, ALL_TIME = "", "\t", date.min


class TallyRow(Base):
    """Each amount is kept four times, so that no report reads more rows as traffic grows.

    By day, specialist and engine, it is kept for the person and for `EVERYONE`. With no specialist or
    engine, it is kept for the `SHOP`, by day and for `ALL_TIME`.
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
