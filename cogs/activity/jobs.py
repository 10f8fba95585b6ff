"""Drawing for the worker. The late import keeps Pillow out of the bot's process."""

from cogs.activity.sheet import Sheet


def picture(sheet: Sheet) -> bytes:
    from cogs.activity.picture import draw

    return draw(sheet)
