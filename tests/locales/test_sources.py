"""Templates are found by reading the source, so each must be written out where it is used."""

import ast
from string import Formatter

import pytest

from tests.locales.faults import assert_none
from tests.locales.sources import calls

EXCUSED = (
    "bot/engine/refusal.py",  # passes on what it is given
    "cogs/admin/views/log.py",  # reads back a stored template
)


def can_be_found(call):
    return all(_is_template(text) for text in call.args) or _is_handed_a_message(call)


def _is_template(text):
    match text:
        case ast.Constant(value=str()) | ast.Attribute(attr="template" | "plural"):
            return True
    return False


def _is_handed_a_message(call):
    """A refusal may take one that was made elsewhere. The tour shows if it is only a string."""
    return call.func.id != "Message" and not call.keywords and not any(map(_is_glued, call.args))


def _is_glued(text):
    match text:
        case ast.Constant() | ast.JoinedStr() | ast.BinOp():
            return True
        case ast.Call(func=ast.Attribute(attr="format" | "join")):
            return True
        case ast.IfExp(body=one, orelse=other):
            return _is_glued(one) or _is_glued(other)
        case ast.BoolOp(values=texts):
            return any(map(_is_glued, texts))
    return False


@pytest.mark.parametrize("maker", ["Message", "Refusal"])
@pytest.mark.parametrize("text", ['f"{a}"', '"a" + b', '"{}".format(a)', 'a or "b"', "a, b=1"])
def test_a_hidden_template_is_recognised(maker, text):
    assert not can_be_found(ast.parse(f"{maker}({text})", mode="eval").body)


def test_a_template_is_a_literal_or_comes_from_another_message():
    assert_none(
        f"{path}:{call.lineno}: {ast.unparse(call)}"
        for path, call in calls()
        if path not in EXCUSED and not can_be_found(call)
    )


def test_a_template_is_given_every_value_that_it_names():
    for path, call in calls():
        given = {keyword.arg for keyword in call.keywords}
        if not given or None in given:
            continue
        templates = [arg.value for arg in call.args if isinstance(arg, ast.Constant)]
        named = {name for text in templates for _, name, _, _ in Formatter().parse(text) if name}
        assert named <= given | {"currency"}, f"{path}:{call.lineno}"
