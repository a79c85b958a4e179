"""Pictures, made on the spot."""

from io import BytesIO

from PIL import Image

from tablehand.table.pictures import as_illustration


def picture(colour="red", size=(60, 40), kind="PNG", **options):
    saved = BytesIO()
    Image.new("RGB", size, colour).save(saved, kind, **options)
    return saved.getvalue()


def kept(sitting, colour="red"):
    """The id of a new picture in this campaign."""
    return sitting.live.pictures.keep(as_illustration(picture(colour)))
