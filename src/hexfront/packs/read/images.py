"""An owner's image of the map, made safe to keep and to pass on."""

import io
import warnings
from math import sqrt
from typing import NamedTuple

from hexfront.engine.pack import ImageKind
from hexfront.errors import BadInput
from hexfront.packs.read.archives import MB

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff")
MAX_PIXELS = 120_000_000
# A larger image is shrunk, so that a save can hold it and a browser can draw it.
KEPT_PIXELS, KEPT_SIDE, KEPT_BYTES = 30_000_000, 12_000, 12 * MB
_KINDS: dict[str, ImageKind] = {"PNG": "png", "JPEG": "jpeg", "WEBP": "webp"}


class Image(NamedTuple):
    kind: ImageKind
    data: bytes
    size: tuple[int, int]
    shrunk: float = 1.0  # its width, as a share of the original's


def read_image(data: bytes, name: str) -> Image:
    import PIL.Image

    too_large = BadInput(f"{name} has more than the limit of {MAX_PIXELS // 10**6} million pixels.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow's own limit, and odd metadata
            with PIL.Image.open(io.BytesIO(data), formats=(*_KINDS, "GIF", "BMP", "TIFF")) as image:
                if image.width * image.height > MAX_PIXELS:
                    raise too_large
                image.load()
                share = min(1.0, sqrt(KEPT_PIXELS / image.width / image.height), KEPT_SIDE / max(image.size))
                # A photo's notes say how it was held, and may say where it was taken.
                plain = image.format in _KINDS and not image.getexif() and "xmp" not in image.info
                if plain and share == 1 and len(data) <= KEPT_BYTES:
                    return Image(_KINDS[image.format or ""], data, image.size)
                return _redrawn(image, share)
    except PIL.Image.DecompressionBombError:
        raise too_large from None
    except BadInput:
        raise
    except Exception:  # each of Pillow's decoders has its own errors
        raise BadInput(f"{name} is damaged, or is not a PNG, JPEG, WebP, GIF, BMP or TIFF image.") from None


def _redrawn(original: object, share: float) -> Image:
    import PIL.Image
    import PIL.ImageOps

    assert isinstance(original, PIL.Image.Image)
    upright = PIL.ImageOps.exif_transpose(original)
    if upright.has_transparency_data:
        upright = PIL.Image.alpha_composite(
            PIL.Image.new("RGBA", upright.size, "white"), upright.convert("RGBA")
        )
    upright = upright.convert("RGB")
    upright.info.clear()
    while True:
        size = max(1, int(upright.width * share)), max(1, int(upright.height * share))
        upright.resize(size).save(data := io.BytesIO(), "JPEG", quality=88)
        if data.tell() <= KEPT_BYTES:
            return Image("jpeg", data.getvalue(), size, size[0] / upright.width)
        share *= 0.8
