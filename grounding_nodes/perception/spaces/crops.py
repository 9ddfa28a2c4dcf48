"""A view's pixels, made ready for the feature spaces."""

from functools import lru_cache

import cv2
import numpy as np

from grounding_nodes.world.arrays import Floats, Mask, Pixels, Vector3
from grounding_nodes.world.views import View, inwardness

_TABLE_LEVEL = 160  # of 255: the grey that the table is taken to be
_MAX_GAIN = 3.0  # a table that needs more is dark, and not dimly lit
_CAST = (0.95, 1.25)  # log(strongest / weakest channel): up to the first it may be the light; past the second, paint
_RIM_PX = 4
_MARGIN = 0.08  # of the longer side


@lru_cache(maxsize=1)
def relit(view: View) -> Pixels:
    """The colour crop as it would look in a standard light, with the table as the grey card (von Kries)."""
    gains = light_gains(view.backdrop)
    brightest = np.percentile(_sample(view.rgb, core(view)) * gains, 90, axis=0).max()
    pixels: Pixels = cv2.transform(view.rgb, np.diag(gains * min(1, 255 / max(brightest, 1))))
    return pixels


def light_gains(backdrop: Vector3) -> Floats:
    """What to multiply red, green and blue by, to undo the light in which the table has this colour."""
    logs = np.log(np.maximum(backdrop, 1))
    cast = np.interp(np.ptp(logs), _CAST, (1, 0))
    light = np.exp(cast * logs + (1 - cast) * logs.max())
    gains: Floats = _TABLE_LEVEL / light * min(1, _MAX_GAIN * light.max() / _TABLE_LEVEL)
    return gains


@lru_cache(maxsize=1)
def core(view: View) -> Mask:
    """The object less its rim: there colour and depth disagree, and the table shows through."""
    depths = inwardness(view.mask)
    inner: Mask = depths >= min(_RIM_PX, depths.max() / 2)
    return inner


@lru_cache(maxsize=1)
def lab_pixels(view: View) -> Floats:
    lab: Floats = cv2.cvtColor(_sample(relit(view), core(view))[None] / np.float32(255), cv2.COLOR_RGB2Lab)[0]
    return lab


def colourless(view: View) -> Pixels:
    """Grey, at one brightness and contrast, so that a red cube looks like a yellow one."""
    grey = cv2.cvtColor(relit(view), cv2.COLOR_RGB2GRAY).astype(np.float32)
    inside = grey[view.mask]
    levelled = np.clip(150 + (grey - inside.mean()) * 35 / (inside.std() + 4), 0, 255).astype(np.uint8)
    return np.repeat(levelled[..., None], 3, axis=2)


def on_white(view: View, side: int) -> Pixels:
    """As in a catalogue. On black, a block's shaded faces would fade into the ground."""
    margin = int(_MARGIN * max(view.mask.shape))
    negative = cv2.copyMakeBorder(~relit(view) * view.mask[..., None], *[margin] * 4, cv2.BORDER_CONSTANT)
    return ~square(negative, side, cv2.INTER_CUBIC)


def square(image: Pixels, side: int, interpolation: int = cv2.INTER_AREA) -> Pixels:
    """The image in the middle of a black square, resized."""
    rows, columns = image.shape[:2]
    tall, wide = max(columns - rows, 0), max(rows - columns, 0)
    padded = cv2.copyMakeBorder(image, tall // 2, tall - tall // 2, wide // 2, wide - wide // 2, cv2.BORDER_CONSTANT)
    resized: Pixels = cv2.resize(padded, (side, side), interpolation=interpolation)
    return resized


def _sample(rgb: Pixels, mask: Mask) -> Pixels:
    indices = np.flatnonzero(mask)
    return rgb.reshape(-1, 3)[indices[:: 1 + len(indices) // 2000]]
