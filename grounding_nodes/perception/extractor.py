"""The feature extractor's stage: a vector in each feature space for each object."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from grounding_nodes.perception.network import SIDE_PX, Network, identity
from grounding_nodes.perception.spaces import EMBEDDINGS, SPACES, Space, load_spaces
from grounding_nodes.perception.spaces.crops import colourless, on_white, square
from grounding_nodes.world.arrays import Floats, unit
from grounding_nodes.world.config.perception import FeaturesConfig
from grounding_nodes.world.errors import ConfigError
from grounding_nodes.world.scenes import Features, Scene
from grounding_nodes.world.views import View

_VERSION = 3  # raise it whenever a space's values change: lexicons then compute theirs again from the crops


class Extractor:
    def __init__(self, config: FeaturesConfig) -> None:
        self._extra, digest = load_spaces(config.extra_spaces)
        self._lengths: dict[str, int] = {}
        self._network = Network(config.model) if config.model else None
        self.signature = f"{_VERSION}:{identity(config.model) if config.model else ''}:{digest}"
        self._in_view: dict[str, Features] = {}

    def extract(self, scene: Scene) -> Scene:
        """Only a new view costs anything, and only once its object is still."""
        keys = {thing.view.key: thing.view for thing in scene.objects if thing.still or scene.settled}
        new = {key: view for key, view in keys.items() if key not in self._in_view}
        known = self._in_view | dict(zip(new, self.features(list(new.values())), strict=True))
        self._in_view = {key: known[key] for key in keys}
        objects = tuple(replace(thing, features=self._in_view.get(thing.view.key, {})) for thing in scene.objects)
        return replace(scene, objects=objects, feature_signature=self.signature)

    def features(self, views: Sequence[View]) -> list[Features]:
        return [self._of(view) for view in views]

    def _of(self, view: View) -> Features:
        features = {name: space(view) for name, space in SPACES.items()}
        features |= {name: self._checked(name, space, view) for name, space in self._extra.items()}
        if self._network:
            images = [on_white(view, SIDE_PX), square(colourless(view) * view.mask[..., None], SIDE_PX)]
            features |= zip(EMBEDDINGS, unit(self._network.embed(images)), strict=True)
        return {name: vector.astype(np.float32) for name, vector in features.items()}

    def _checked(self, name: str, space: Space, view: View) -> Floats:
        """A lab's own space. One bad vector would spoil every word in the lexicon."""
        try:
            vector = np.asarray(space(view), np.float32).ravel()
        except Exception as error:  # the lab's own code
            raise ConfigError(f"the feature space {name!r} failed: {error!r}") from error
        length = self._lengths.setdefault(name, len(vector))
        if not (0 < len(vector) == length and np.isfinite(vector).all()):
            raise ConfigError(
                f"the feature space {name!r} gave {np.array2string(vector, threshold=6, max_line_width=200)}; "
                "it must give finite numbers, and as many for each object"
            )
        return vector
