import os
import re
import sys

import pytest

from backoffice.errors import Refusal
from knowledge.reading_room import MEMORY_MB, ReadingRoom


def test_one_child_serves_many_files_and_outlives_a_parser_s_error():
    with ReadingRoom() as room:
        child = room.run(os.getpid)
        with pytest.raises(Refusal, match=r"can't be read \(ValueError\)"):
            room.run(int, "x")
        room.run(print, "a library's chatter")
        assert room.run(os.getpid) == child != os.getpid()


@pytest.mark.parametrize("bad", [(os._exit, 1), (re.match, "(a+)+b", "a" * 99)], ids=["crash", "hang"])
def test_a_crash_or_a_hang_costs_only_that_file(bad):
    with ReadingRoom(seconds=1) as room:
        with pytest.raises(Refusal, match="too much time or memory"):
            room.run(*bad)
        assert room.run(len, "next") == 4


@pytest.mark.skipif(sys.platform != "linux", reason="the memory limit holds on Linux")
def test_memory_is_limited():
    with ReadingRoom() as room, pytest.raises(Refusal, match="too much time or memory"):
        room.run(bytes, (MEMORY_MB + 1) * 2**20)
