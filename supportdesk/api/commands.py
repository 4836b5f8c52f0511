"""The app's end of the relay: it runs a command's job and streams what the job tells."""

import json
import logging
import threading
from collections.abc import Iterator
from queue import SimpleQueue
from typing import Any

from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from backoffice.actors import OWNER, Actor
from backoffice.errors import Refusal
from supportdesk import relay
from supportdesk.api.calls import BulkRoute, TheDesk, guarded_router
from supportdesk.desk import Desk

log = logging.getLogger(__name__)


class OwnerRoute(BulkRoute):
    """Jobs read files on this machine, so no token will do: only the secret in the data folder."""

    def identify(self, desk: Desk, token: str) -> Actor | None:
        return OWNER if relay.is_secret(desk, token) else None


class Command(BaseModel):
    job: str
    arguments: dict[str, Any]


router = guarded_router("commands", OwnerRoute)


@router.post("/relay", include_in_schema=False)
def run_command(command: Command, desk: TheDesk) -> StreamingResponse:
    told: SimpleQueue[dict[str, Any]] = SimpleQueue()

    def perform() -> None:
        try:
            result = relay.perform(
                desk, command.job, lambda event: told.put({"event": event}), command.arguments
            )
            told.put({"result": result})
        except (Refusal, OSError) as refusal:
            told.put({"refusal": str(refusal)})
        except Exception:
            log.exception("The command %s failed", command.job)
            told.put({"refusal": "The command failed. The app's log has the cause."})

    def lines() -> Iterator[str]:
        while True:
            line = told.get()
            yield json.dumps(line) + "\n"
            if "event" not in line:
                return

    threading.Thread(target=perform, name="command", daemon=True).start()
    return StreamingResponse(lines(), media_type="application/x-ndjson")
