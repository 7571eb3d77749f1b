import threading
from contextlib import ExitStack
from http.server import ThreadingHTTPServer

import pytest

from models.suite import Models


@pytest.fixture(scope="session")
def real_models():
    """The shipped models. The first run downloads and converts their bases."""
    models = Models()
    models.warm_up()
    return models


@pytest.fixture
def serve():
    """Starts a request handler on a free loopback port, and gives its address."""
    with ExitStack() as stack:

        def start(handler):
            server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            stack.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}"

        yield start
