"""The HTTP port: /healthz, /metrics and Telegram's webhook."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from adapters.platform import PlatformError

Health = Callable[[], Awaitable[tuple[bool, Mapping[str, object]]]]


@asynccontextmanager
async def listen(
    host: str, port: int, health: Health, webhooks: Mapping[str, Handler]
) -> AsyncIterator[None]:
    async def healthz(_: web.Request) -> web.Response:
        healthy, details = await health()
        return web.json_response(dict(details), status=200 if healthy else 503)

    async def metrics(_: web.Request) -> web.Response:
        body = await asyncio.to_thread(generate_latest)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/healthz", healthz), web.get("/metrics", metrics)])
    app.add_routes(web.post(path, handler) for path, handler in webhooks.items())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise PlatformError(f"Cannot listen on {host}:{port}: {error.strerror}.") from None
        yield
    finally:
        await runner.cleanup()
