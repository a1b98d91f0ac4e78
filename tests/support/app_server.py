"""Serves an ASGI application on loopback, from a thread of the test's own process."""

import asyncio
import socket
import threading
from contextlib import contextmanager

import uvicorn


class Server(uvicorn.Server):
    """Stops as soon as `stopping` is set and its requests have ended. Uvicorn's own takes up to 0.2 seconds longer."""

    def __init__(self, app):
        super().__init__(uvicorn.Config(app, log_config=None, lifespan="off", ws="none"))
        self.stopping = threading.Event()

    async def main_loop(self):
        await asyncio.to_thread(self.stopping.wait)

    async def shutdown(self, sockets):
        for server in self.servers:
            server.close()
        await asyncio.sleep(0.005)  # for a connection that has just been accepted
        while self.server_state.connections or self.server_state.tasks:
            for connection in list(self.server_state.connections):
                connection.shutdown()
            await asyncio.sleep(0.005)


def listen():
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener):
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


@contextmanager
def serving(app, listener=None):
    """Yields the URL. The socket listens before the server starts, so an early request just waits."""
    with listener.dup() if listener else listen() as own:
        url, server = url_of(own), Server(app)
        thread = threading.Thread(target=server.run, args=([own],))
        thread.start()
        try:
            yield url
        finally:
            server.stopping.set()
            thread.join()
