"""The console's HTTP side, on a thread of its own. What it knows of the robot comes through `Commands`."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from errno import errorcode
from pathlib import Path
from threading import Thread
from typing import Any, TypeAlias

from aiohttp import web
from pydantic import ConfigDict, ValidationError, validate_call

from grounding_nodes.console.access import Gate
from grounding_nodes.console.board import Board
from grounding_nodes.world.config.robot import ConsoleConfig
from grounding_nodes.world.errors import GroundingError

Commands: TypeAlias = Mapping[str, Callable[..., Awaitable[Any]]]  # their annotations say what a page may send

STATIC = Path(__file__).with_name("static")
MAX_REQUEST_BYTES = 8192
MAX_VIEWERS = 16


class Server:
    def __init__(self, config: ConsoleConfig, commands: Commands, token: str = "") -> None:
        strict = validate_call(config=ConfigDict(allow_inf_nan=False))
        self._commands = {name: strict(command) for name, command in commands.items()}
        self._gate = Gate(config.host, token)
        self._loop = asyncio.new_event_loop()
        self.board = Board(self._loop)
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.url = asyncio.run_coroutine_threadsafe(self._start(config), self._loop).result()

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _start(self, config: ConsoleConfig) -> str:
        app = web.Application(middlewares=[self._gate.check], client_max_size=MAX_REQUEST_BYTES)
        app.on_response_prepare.append(self._gate.add_headers)
        app.add_routes(
            [
                web.get("/", self._page),
                web.get("/board", self._watch),
                web.post("/do/{command}", self._do),
                web.static("/static", STATIC),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        for port in config.ports:
            try:
                await web.TCPSite(self._runner, config.host, port).start()
            except OSError as error:
                fault = errorcode.get(error.errno or 0, str(error))
                continue
            host, token = self._gate.name_for(config.host), self._gate.token
            return f"http://{host}:{self._runner.addresses[0][1]}/{token and f'?token={token}'}"
        raise GroundingError(
            f"the console cannot listen on {config.host}, port {config.port} ({fault}); "
            "choose another with --port or console.host"
        )

    async def _page(self, _: web.Request) -> web.StreamResponse:
        return web.FileResponse(STATIC / "console.html")

    async def _watch(self, request: web.Request) -> web.StreamResponse:
        if self.board.viewers >= MAX_VIEWERS:
            raise web.HTTPServiceUnavailable(text=f"The console has {MAX_VIEWERS} viewers, which is its limit.")
        socket = web.WebSocketResponse(heartbeat=20, max_msg_size=64, compress=False)
        await socket.prepare(request)
        await self.board.show(socket)
        return socket

    async def _do(self, request: web.Request) -> web.StreamResponse:
        if (command := self._commands.get(request.match_info["command"])) is None:
            raise web.HTTPNotFound(text="There is no such command.")
        if request.content_type != "application/json":  # which a foreign page cannot send without asking first
            raise web.HTTPUnsupportedMediaType(text="A command's arguments must be JSON.")
        try:
            pending = command(**await request.json())
        except (ValueError, TypeError, RecursionError) as error:
            raise web.HTTPBadRequest(text="A command's arguments must be a JSON object.") from error
        try:
            result = await pending
        except ValidationError as error:
            fault = error.errors()[0]
            raise web.HTTPBadRequest(text=f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from error
        except GroundingError as error:
            raise web.HTTPConflict(text=str(error)) from error
        return web.Response(body=result) if isinstance(result, bytes) else web.json_response(result)
