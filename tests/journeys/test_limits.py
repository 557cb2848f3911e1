import json
import socket
from urllib.parse import urlsplit

from curation.importers.limits import MAX_FILE_BYTES


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(workspace, page, tmp_path):
    workspace.serve("--no-worker")
    workspace.first_login(page)
    table = tmp_path / "table.csv"
    with table.open("wb") as sparse:
        sparse.truncate(MAX_FILE_BYTES + 1)
    page.set_input_files("[name=files]", table)
    fault = page.locator("[name=files]").evaluate("input => input.validationMessage")
    assert fault == "The files may have 1,000 MB in all."

    with socket.create_connection(("127.0.0.1", urlsplit(workspace.url).port), 30) as server:
        server.sendall(
            b"POST /api/uploads/ HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
            b"Content-Length: %d\r\n\r\n" % (2 * MAX_FILE_BYTES)
        )
        head, body = server.makefile("rb").read().split(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 413")
    assert "1,000 MB" in json.loads(body)["detail"]

    table.write_text("speaker,age\ns1,30\n")
    page.set_input_files("[name=files]", table)
    page.get_by_role("button", name="Upload and preview").click()
    page.get_by_role("button", name="Import", exact=True).wait_for()
