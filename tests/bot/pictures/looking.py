"""Pictures as a player's screen shows them."""

from io import BytesIO

from PIL import Image, ImageChops, ImageStat

DARK, LIGHT = "#2b2d31", "#f2f3f5"


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def shown(png, width, theme):
    """Shrunk to a width on one of Discord's themes, without colour."""
    image = opened(png).convert("RGBA")
    image = Image.alpha_composite(Image.new("RGBA", image.size, theme), image)
    return image.convert("L").resize((width, width * image.height // image.width))


def pixels_apart(one, other):
    """How many pixels differ plainly."""
    plain = ImageChops.difference(one, other).point(lambda gap: gap > 64)
    return ImageStat.Stat(plain).sum[0]
