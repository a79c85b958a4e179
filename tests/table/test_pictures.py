"""A picture is decoded and saved again."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from tablehand.core.refusal import Refusal
from tablehand.table.pictures import BYTE_LIMIT, as_illustration, as_portrait
from tests.support.pictures import picture


def opened(data):
    return Image.open(BytesIO(data))


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def claiming(side):
    """A PNG of a few bytes whose header says that it is this wide and high."""
    data = picture()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("prepare", [as_illustration, as_portrait])
def test_a_photo_is_turned_the_right_way_up_and_loses_its_metadata(prepare):
    sideways = Image.new("RGB", (80, 40), "blue")
    sideways.paste("red", (0, 0, 30, 40))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "Private"
    data = prepare(saved(sideways, "JPEG", exif=exif, comment="Private") + b"Private")
    image = opened(data)
    top, bottom = (image.getpixel((20, y)) for y in (2, image.height - 2))
    assert top[0] > 200 > top[2] and bottom[2] > 200 > bottom[0]
    assert b"Private" not in data and not image.getexif()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_each_kind_becomes_a_jpeg_that_fits(kind):
    image = opened(as_illustration(picture(size=(4096, 200), kind=kind)))
    assert (image.format, image.size) == ("JPEG", (2048, 100))


def test_what_is_transparent_becomes_white():
    clear = saved(Image.new("RGBA", (8, 8), (0, 0, 0, 0)), "PNG")
    assert opened(as_portrait(clear)).getpixel((4, 4)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (b"%PDF-1.7", "bad_value", "Use a JPEG"),
        (picture(kind="BMP"), "bad_value", "Use a JPEG"),
        (picture(size=(500, 500))[:200], "bad_value", "cut short"),
        (claiming(8000), "too_large", "60 million pixels"),
        (claiming(100_000), "too_large", "60 million pixels"),
        (bytes(BYTE_LIMIT + 1), "too_large", "25 MB"),
    ],
    ids=["pdf", "bmp", "cut short", "many pixels", "a bomb", "many bytes"],
)
def test_a_refusal_says_what_is_wrong(data, code, words):
    with pytest.raises(Refusal, match=words) as refused:
        as_illustration(data)
    assert refused.value.code == code
