"""Refuse, before any node starts, what would make one of them fail."""

import socket
from contextlib import suppress
from pathlib import Path

from grounding_nodes.learning.lexicon import Lexicon
from grounding_nodes.world.config import Config
from grounding_nodes.world.config.robot import ConsoleConfig
from grounding_nodes.world.errors import GroundingError
from grounding_nodes.world.folders import lexicon_path

_PATHS = ("camera.record", "study.report", "player.recording", "player.transcript")


def checked(config: Config) -> Config:
    """The config with whole paths, since a node may run in another folder."""
    values = config.flat()
    paths = {name: Path(values[name]).expanduser().absolute() for name in _PATHS if values[name]}
    for name, path in paths.items():
        if name.startswith("player.") and not path.exists():
            raise GroundingError(f"the {name.removeprefix('player.')} {path} does not exist")
        if not name.startswith("player.") and path.exists():
            raise GroundingError(f"{path} exists, and would be overwritten; choose another name")
    paths["lexicon"] = lexicon_path(config.lexicon).absolute()
    if paths["lexicon"].exists():
        Lexicon(paths["lexicon"]).close()
    return config.replacing({name: str(path) for name, path in paths.items()} | {"console.port": _port(config.console)})


def _port(console: ConsoleConfig) -> int:
    """Any free one is chosen here, so that an open page finds a console that has been started again."""
    for port in console.ports:
        with suppress(OSError), socket.create_server((console.host, port)) as probe:
            return int(probe.getsockname()[1])
    return console.port
