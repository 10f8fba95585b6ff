"""A wire between the store and a test's own PostgreSQL, which can be cut at a commit."""

import asyncio
from contextlib import suppress


class Proxy:
    """Set `cut` to say what happens to the next COMMIT. Its sender always loses the connection.

    "before": the server never gets it, and sees the connection close.
    "after": the server carries it out, and its answer is lost.
    "unnoticed": the server never gets it, and takes the connection to be alive, locks and all.
    """

    def __init__(self, server, url):
        self._server, self._url = server, url
        self._ends, self._carriers = [], []
        self.cut = None

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        port = self._listener.sockets[0].getsockname()[1]
        self.url = self._url.replace(f":{self._server.port}/", f":{port}/")
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for end in self._ends:
            end.close()
        await asyncio.gather(*self._carriers)

    async def _connect(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server.port)
        self._ends += to_client, to_server
        answer_is_lost = False

        async def requests():
            nonlocal answer_is_lost
            with suppress(ConnectionError):
                while data := await from_client.read(2**16):
                    cut = None
                    if b"COMMIT" in data:
                        cut, self.cut = self.cut, None
                    if cut == "unnoticed":
                        return to_client.close()
                    if cut == "before":
                        break
                    answer_is_lost = cut == "after"
                    to_server.write(data)
            return to_server.close()

        async def answers():
            with suppress(ConnectionError):
                while (data := await from_server.read(2**16)) and not answer_is_lost:
                    to_client.write(data)
            to_client.close()

        self._carriers += asyncio.create_task(requests()), asyncio.create_task(answers())
