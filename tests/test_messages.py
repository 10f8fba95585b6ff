"""What people read in Discord is a template with values, so that it can be translated."""

import ast
from pathlib import Path
from string import Formatter

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = [f"bot/{name}" for name in ("casino", "engine", "tables", "chat", "views", "balances")]
FOLDERS.append("cogs")
MAKERS = {"Refusal", "Conflict", "Message"}


def is_glued(text):
    match text:
        case ast.JoinedStr() | ast.BinOp() | ast.Call(func=ast.Attribute(attr="format" | "join")):
            return True
        case ast.IfExp(body=one, orelse=other):
            return is_glued(one) or is_glued(other)
        case ast.BoolOp(values=texts):
            return any(map(is_glued, texts))
    return False


def calls(folder):
    """Each call that makes a message, and where it is."""
    for path in sorted((ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(func=ast.Name(id=name)) if name in MAKERS:
                    yield f"{path.relative_to(ROOT)}:{node.lineno}", node


@pytest.mark.parametrize("text", ['f"{a}"', '"a" + b', '"{}".format(a)', '"a" if b else f"{c}"'])
def test_glued_text_is_recognised(text):
    assert is_glued(ast.parse(text, mode="eval").body)


@pytest.mark.parametrize("folder", FOLDERS)
def test_no_refusal_is_built_from_an_f_string_or_by_concatenation(folder):
    assert [place for place, call in calls(folder) if any(map(is_glued, call.args))] == []


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_template_is_given_every_value_that_it_names(folder):
    for place, call in calls(folder):
        given = {keyword.arg for keyword in call.keywords}
        if not given or None in given:
            continue
        templates = [arg.value for arg in call.args if isinstance(arg, ast.Constant)]
        named = {name for text in templates for _, name, _, _ in Formatter().parse(text) if name}
        assert named <= given, place
