"""A question's picture, made small enough for a room of phones on one link."""

import base64
import io
import warnings

from ..engine.words import t
from .checks import Unusable

MOST_BYTES, MOST_PIXELS = 10 * 2**20, 50_000_000  # Of what comes in.
LARGEST, KEPT_BYTES = (960, 720), 60_000  # Of what is kept.
FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP")
SUFFIXES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".bmp")
_HARMLESS = {"jfif", "jfif_version", "jfif_unit", "jfif_density"}


def bounded(data: bytes) -> bytes:
    """A JPEG or a PNG with nothing but its pixels. Raises Unusable, with a clause that follows the picture's name."""
    from PIL import Image, ImageOps, UnidentifiedImageError  # It is slow to load, and most packs have no picture.

    if len(data) > MOST_BYTES:
        raise Unusable(t("it is larger than {size} MB", size=MOST_BYTES >> 20))
    enormous = Unusable(t("it has more than {most} million pixels", most=MOST_PIXELS // 10**6))
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as source:
            if source.width * source.height > MOST_PIXELS:
                raise enormous
            small = source.width <= LARGEST[0] and source.height <= LARGEST[1] and len(data) <= KEPT_BYTES
            source.draft("RGB", LARGEST)
            source.load()
            ending = {"JPEG": b"\xff\xd9", "PNG": b"IEND\xaeB`\x82"}.get(source.format or "")
            if (
                small
                and ending
                and data.endswith(ending)
                and source.mode in ("RGB", "P")
                and source.info.keys() <= _HARMLESS
            ):
                return data  # As we leave one. Encoding it again at every load would blur it a little more each time.
            deep = source.point(lambda level: level / 256) if source.mode.startswith("I") else source
            picture = ImageOps.exif_transpose(deep).convert("RGBA")
    except Image.DecompressionBombError:
        raise enormous from None
    except UnidentifiedImageError:
        raise Unusable(t("it is not a JPEG, PNG, GIF, WebP or BMP picture")) from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError):
        raise Unusable(t("it is damaged")) from None
    picture.thumbnail(LARGEST)
    flat = Image.new("RGB", picture.size, "white")  # Dark lines on a clear ground would vanish in the arcade.
    flat.paste(picture, mask=picture)
    while True:
        drawings: list[tuple[Image.Image, str, dict[str, int]]] = (
            [(flat.quantize(256), "PNG", {})] if flat.getcolors(2048) else []
        )
        for image, kind, options in (*drawings, (flat, "JPEG", {"quality": 85}), (flat, "JPEG", {"quality": 60})):
            image.save(out := io.BytesIO(), kind, **options)
            if out.tell() <= KEPT_BYTES:
                return out.getvalue()
        flat = flat.resize((max(flat.width * 4 // 5, 1), max(flat.height * 4 // 5, 1)), Image.Resampling.LANCZOS)


def data_uri(picture: bytes) -> str:
    kind = "png" if picture.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"
