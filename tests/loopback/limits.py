"""Discord's size limits, few of which discord.py checks before sending."""

import re

from tests.loopback.errors import Rejected

ROW, BUTTON, SELECT, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18
COMPONENTS_V2 = 1 << 15


def walk(components):
    """Every component, however nested."""
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])
        if inner := component.get("component") or component.get("accessory"):
            yield inner


def require(condition, complaint):
    if not condition:
        raise Rejected(50035, complaint)


def sized(name, value, most, least=0):
    size = len(value) if value else 0
    if not least <= size <= most:
        raise Rejected(50035, f"{name}: the length is {size}, not {least} to {most}")
    return size


def check_message(message):
    content, embeds, components = message["content"], message["embeds"], message["components"]
    if not (content or embeds or components or message["attachments"]):
        raise Rejected(50006)
    sized("content", content, 2000)
    sized("attachments", message["attachments"], 10)
    sized("embeds", embeds, 10)
    require(sum(map(_embed_size, embeds)) <= 6000, "embeds: over 6000 characters in all")
    if message["flags"] & COMPONENTS_V2:
        require(not content and not embeds, "components V2 rule out content and embeds")
        sized("components", list(walk(components)), 40)
    else:
        sized("rows", components, 5)
    _check_components(components)


def _embed_size(embed):
    sized("fields", fields := embed.get("fields", ()), 25)
    return (
        sized("title", embed.get("title"), 256)
        + sized("description", embed.get("description"), 4096)
        + sized("footer", embed.get("footer", {}).get("text"), 2048)
        + sized("author", embed.get("author", {}).get("name"), 256)
        + sum(sized("field name", field["name"], 256) for field in fields)
        + sum(sized("field value", field["value"], 1024) for field in fields)
    )


def _check_components(components):
    seen = set()
    for part in walk(components):
        kind = part["type"]
        if (custom_id := part.get("custom_id")) is not None:
            sized("custom_id", custom_id, 100, 1)
            require(custom_id not in seen, "custom_id: used twice")
            seen.add(custom_id)
        if kind == BUTTON:
            sized("label", part.get("label"), 80, 0 if part.get("emoji") else 1)
        elif kind == ROW:
            buttons = all(child["type"] == BUTTON for child in part["components"])
            sized("row", part["components"], 5 if buttons else 1, 1)
        elif kind == SELECT:
            sized("placeholder", part.get("placeholder"), 150)
            sized("options", options := part.get("options"), 25, 1)
            require(len({o["value"] for o in options}) == len(options), "value: used twice")
            for option in options:
                sized("option label", option["label"], 100, 1)
                sized("option value", option["value"], 100, 1)
                sized("option description", option.get("description"), 100)
        elif kind in (TEXT_INPUT, LABEL):
            sized("label", part.get("label"), 45)
            sized("placeholder", part.get("placeholder"), 100)
            sized("value", part.get("value"), 4000)


def check_modal(modal):
    sized("custom_id", modal["custom_id"], 100, 1)
    sized("title", modal["title"], 45, 1)
    sized("components", modal["components"], 5, 1)
    _check_components(modal["components"])


def check_choices(choices):
    sized("choices", choices, 25)
    return sum(
        sized("choice name", choice["name"], 100, 1) + sized("choice", str(choice["value"]), 100)
        for choice in choices
    )


def check_commands(commands):
    sized("commands", commands, 100)
    for command in commands:
        if command.get("type", 1) == 1:  # context menus have freer names and no options
            require(_command_size(command) <= 8000, f"{command['name']}: over 8000 characters")


def _command_size(node):
    name, options = node["name"], node.get("options", ())
    require(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), f"name: {name!r}")
    sized(f"{name} options", options, 25)
    for bound in (node.get("min_value"), node.get("max_value")):
        require(abs(bound or 0) < 2**53, f"{name}: a bound is out of range")
    return (
        len(name)
        + sized(f"{name} description", node.get("description"), 100, 1)
        + check_choices(node.get("choices", ()))
        + sum(map(_command_size, options))
    )
