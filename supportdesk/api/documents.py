from functools import partial
from typing import Annotated

from fastapi import Body

from backoffice.documents.records import Document, Upload
from backoffice.errors import Refusal
from supportdesk.api.calls import BulkRoute, Caller, Name, Page, Paging, Search, TheDesk, guarded_router
from supportdesk.documents import uploading

router = guarded_router("documents", BulkRoute)


@router.get("/documents")
def list_documents(desk: TheDesk, paging: Paging, q: Search = "") -> Page[Document]:
    return paging.of(partial(desk.documents.list, q))


@router.get("/documents/{name:path}")
def get_document(name: Name, desk: TheDesk) -> Document:
    return desk.documents.get(uploading.tidy_name(name))


@router.put("/documents/{name:path}")
def put_document(
    name: Name,
    file: Annotated[bytes, Body(media_type="application/octet-stream")],
    desk: TheDesk,
    caller: Caller,
    internal: bool = False,
) -> Upload:
    """The body is the file. The same name replaces. Returns once it is searchable."""
    upload = uploading.upload(desk, caller, [(name, file)], internal=internal)
    if error := upload.files[0].error:
        raise Refusal(error)
    return upload


@router.delete("/documents/{name:path}", status_code=204)
def delete_document(name: Name, desk: TheDesk, caller: Caller) -> None:
    uploading.delete(desk, caller, name)
