"""Settings for living on a robot: what goes out, at what cost, and for whom."""

from pydantic import Field

from grounding_nodes.world.config.section import Section


class OutputConfig(Section):
    frame: str = Field(default="", description="The tf frame in which objects are given out. Empty: the camera's.")


class LimitsConfig(Section):
    max_rate_hz: float = Field(default=0.0, ge=0, le=120, description="At most so many frames a second. 0: all.")


class StudyConfig(Section):
    frozen: bool = Field(default=False, description="Start frozen: answer, but learn nothing.")
    guest: bool = Field(default=False, description="Start in guest mode: learn, but keep none of it.")
    report: str = Field(default="", description="A file in which to log every turn, as replay does.")


class PlayerConfig(Section):
    recording: str = Field(default="", description="A bag or a folder of images to play in place of a camera.")
    transcript: str = Field(default="", description="What the tutor said, if the recording does not hold it.")
    rate: float = Field(default=1.0, gt=0, le=100, description="How many times as fast as recorded to play.")


class ConsoleConfig(Section):
    enabled: bool = Field(default=True, description="Whether to serve the web console.")
    host: str = Field(default="127.0.0.1", description="The address to listen on. Any but loopback needs a token.")
    port: int = Field(default=8765, ge=0, le=65535, description="The console's port. 0: any that is free.")
    open_browser: bool = Field(default=False, description="Whether to open the console in a browser at the start.")

    @property
    def ports(self) -> tuple[int, ...]:
        """To try in turn. A second robot on this machine should not fail for want of the usual one."""
        return (self.port, 0) if self.port == ConsoleConfig().port else (self.port,)
