"""Pictures for sheets."""

import hashlib
import io
import warnings
from pathlib import Path
from typing import NamedTuple

from swdesk.core.errors import UserError

LONGEST_SIDE = 900
MOST_PIXELS = 120_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


class Portrait(NamedTuple):
    """A PNG or JPEG. Its id is its digest, so sheets that show the same picture store it once."""

    data: bytes

    @property
    def id(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:32]


def read_portrait(path: Path) -> Portrait:
    """The picture in a file, turned upright and scaled down."""
    from PIL import Image, ImageOps

    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(path, formats=_FORMATS) as original,
        ):
            if original.width * original.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            original.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            picture = ImageOps.exif_transpose(original)
    except Image.DecompressionBombError:
        raise UserError(f"{path.name} is too large: the limit is {MOST_PIXELS // 10**6} megapixels.") from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "it is not a whole PNG, JPEG, WebP, GIF, BMP or TIFF picture"
        raise UserError(f"{path.name} cannot be used as a picture: {cause}.") from None
    stored = io.BytesIO()
    if picture.has_transparency_data:
        picture.convert("RGBA").save(stored, "PNG")
    else:
        picture.convert("RGB").save(stored, "JPEG", quality=88)
    return Portrait(stored.getvalue())
