"""Checks request bodies against Discord's API description, if DISCORD_OPENAPI gives its path.

The description is specs/openapi.json in github.com/discord/discord-api-spec.
"""

import os
import re
from functools import cache
from pathlib import Path

import orjson


def violations(method, path, body):
    source = os.environ.get("DISCORD_OPENAPI")
    if not source or body is None:
        return []
    for pattern, template in _routes(source, method):
        if pattern.fullmatch(path):
            errors = _validator(source, method, template).iter_errors(body)
            return [f"{method} {template}: {_explain(error)}" for error in errors]
    return [f"{method} {path}: no such route takes a body"]


@cache
def _description(source):
    description = orjson.loads(Path(source).read_bytes())
    # discord.py sends some ids (of emojis, uploads, mentions, replies) as numbers, not strings.
    description["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return description


@cache
def _routes(source, method):
    paths = _description(source)["paths"]
    templates = [path for path in paths if "requestBody" in paths[path].get(method.lower(), ())]
    templates.sort(key=lambda template: template.count("{"))  # @original before {message_id}
    return [(re.compile(re.sub(r"{\w+}", "[^/]+", path)), path) for path in templates]


@cache
def _validator(source, method, template):
    from jsonschema import Draft202012Validator  # slow to import, and seldom needed

    description = _description(source)
    content = description["paths"][template][method.lower()]["requestBody"]["content"]
    schema = content["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": description["components"]})


def _explain(error):
    """Of a union's many complaints, the deepest is usually about the branch that was meant."""
    deepest = max(_leaves(error), key=lambda e: (len(e.absolute_path), e.validator_value != "null"))
    return f"{deepest.json_path}: {deepest.message[:200]}"


def _leaves(error):
    return [leaf for cause in error.context for leaf in _leaves(cause)] or [error]
