"""Pictures as people send them, decoded and saved again as plain JPEGs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageMath, ImageOps, UnidentifiedImageError

from tablehand.core.refusal import Refusal

BYTE_LIMIT = 25_000_000
PIXEL_LIMIT = 60_000_000
PORTRAIT_SIDE = 384
LONGEST_SIDE = 2048

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_QUALITY = 85
_DECODING = threading.Lock()
"""The largest picture takes hundreds of megabytes to decode, so they take turns."""


def too_many_bytes() -> Refusal:
    return Refusal("too_large", f"A picture has at most {BYTE_LIMIT // 10**6} MB. Shrink it first.")


def as_portrait(data: bytes) -> bytes:
    """A square, cut from above the middle, where a face usually is."""
    with _decoded(data, PORTRAIT_SIDE) as image:
        side = min(PORTRAIT_SIDE, *image.size)
        return _jpeg(ImageOps.fit(image, (side, side), centering=(0.5, 0.25)))


def as_illustration(data: bytes) -> bytes:
    with _decoded(data, LONGEST_SIDE) as image:
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        return _jpeg(image)


def check_saved(data: bytes) -> None:
    """Refuse what this module cannot have written, without decoding it."""
    with _faults_explained(), Image.open(BytesIO(data), formats=["JPEG"]) as image:
        if max(image.size) > LONGEST_SIDE:
            raise _too_many_pixels()


@contextmanager
def _decoded(data: bytes, side_wanted: int) -> Iterator[Image.Image]:
    """The right way up. The size is checked from the header, before any pixel is read."""
    if len(data) > BYTE_LIMIT:
        raise too_many_bytes()
    with _faults_explained(), Image.open(BytesIO(data), formats=_FORMATS) as image:
        if image.width * image.height > PIXEL_LIMIT:
            raise _too_many_pixels()
        image.draft(None, (side_wanted, side_wanted))
        with _DECODING:
            ImageOps.exif_transpose(image, in_place=True)
            yield _in_colour(image)


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # Pillow would clip these greys to white instead of scaling them.
        image = ImageMath.lambda_eval(lambda given: given["grey"] / 257, grey=image.convert("I"))
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _jpeg(image: Image.Image) -> bytes:
    """Only the pixels are copied, onto white, so none of the file's metadata comes along."""
    plain = Image.new("RGB", image.size, "white")
    plain.paste(image, mask=image if image.mode == "RGBA" else None)
    saved = BytesIO()
    plain.save(saved, "JPEG", quality=_QUALITY, optimize=True)
    return saved.getvalue()


@contextmanager
def _faults_explained() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        message = "That is not a picture that can be read. Use a JPEG, PNG, WebP or GIF."
        raise Refusal("bad_value", message) from None
    except (OSError, SyntaxError, ValueError):
        message = "That picture is damaged or cut short. Save it again, or use another."
        raise Refusal("bad_value", message) from None


def _too_many_pixels() -> Refusal:
    message = f"A picture has at most {PIXEL_LIMIT // 10**6} million pixels. Shrink it first."
    return Refusal("too_large", message)
