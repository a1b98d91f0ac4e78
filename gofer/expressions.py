"""Evaluates the conditions and `{variable}` templates of flows, plans and rules. User input is only ever a value."""

import ast
import re
from collections.abc import Callable, Mapping
from typing import Any

from simpleeval import EvalWithCompoundTypes, InvalidExpression

Variables = Mapping[str, Any]

PLACEHOLDER = re.compile(r"\{([A-Za-z_][\w-]*(?:\.[\w-]+|\[-?\d+\])*)\}")
CONSTANTS = {"true": True, "false": False, "null": None}
FUNCTIONS: dict[str, Callable[..., Any]] = {"len": len, "lower": str.lower, "abs": abs, "min": min, "max": max}
ALLOWED = (
    ast.Expression, ast.Constant, ast.Name, ast.Load, ast.Attribute, ast.Subscript, ast.List, ast.Tuple, ast.Call,
    ast.BoolOp, ast.boolop, ast.UnaryOp, ast.unaryop, ast.Compare, ast.cmpop,
    ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Mod,
)  # fmt: skip


def holds(condition: str, variables: Variables) -> bool:
    """What is undefined is null. A condition that cannot be worked out, such as `null > 4`, is false."""
    known = {**variables, **CONSTANTS}
    evaluator = EvalWithCompoundTypes(names=lambda node: known.get(node.id), functions=dict(FUNCTIONS))
    # Variables are plain data, so a dot looks up a key. It never reaches an attribute.
    evaluator.nodes[ast.Attribute] = lambda node: _part(evaluator._eval(node.value), node.attr)
    evaluator.nodes[ast.Subscript] = lambda node: _part(evaluator._eval(node.value), evaluator._eval(node.slice))
    evaluator.operators = {**evaluator.operators, ast.Mod: _remainder}
    try:
        return bool(evaluator.eval(condition))
    except (InvalidExpression, TypeError, ValueError, ArithmeticError, RecursionError):
        return False


def names_in(condition: str) -> set[str]:
    """The variables that a condition reads. Raises ValueError if it is no condition."""
    try:
        nodes = list(ast.walk(ast.parse(condition.strip(), mode="eval")))
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise ValueError(getattr(error, "msg", "it is too deeply nested")) from None
    for node in nodes:
        if isinstance(node, ast.Call) and not (isinstance(node.func, ast.Name) and node.func.id in FUNCTIONS):
            raise ValueError(f"the only functions are {', '.join(FUNCTIONS)}")
        if not isinstance(node, ALLOWED):
            raise ValueError(f"{type(node).__name__} is not allowed")
    return {node.id for node in nodes if isinstance(node, ast.Name)} - {*CONSTANTS, *FUNCTIONS}


def render(template: str, variables: Variables) -> str:
    """Fills a template in one pass, so braces in a value are kept. An undefined variable is empty."""
    return PLACEHOLDER.sub(lambda found: _text(_look_up(found[1], variables)), template)


def render_args(value: Any, variables: Variables) -> Any:
    """Fills templates inside lists and mappings. A lone placeholder keeps its type, and is omitted if undefined."""
    if isinstance(value, str):
        return _look_up(lone[1], variables) if (lone := PLACEHOLDER.fullmatch(value)) else render(value, variables)
    if isinstance(value, list):
        return [item for item in (render_args(item, variables) for item in value) if item is not None]
    if isinstance(value, dict):
        return {key: item for key, raw in value.items() if (item := render_args(raw, variables)) is not None}
    return value


def placeholders(value: Any) -> set[str]:
    """The variables that a template, or a structure of them, reads."""
    if isinstance(value, str):
        return {re.split(r"[.\[]", path)[0] for path in PLACEHOLDER.findall(value)}
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return {name for part in parts for name in placeholders(part)}


def _remainder(number: Any, divisor: Any) -> Any:
    """Python would take a text for a format, in which "%999999999d" asks for a gigabyte."""
    if isinstance(number, str):
        raise TypeError("a text has no remainder")
    return number % divisor


def _look_up(path: str, variables: Variables) -> Any:
    value: Any = variables
    for key in re.findall(r"[\w-]+", path):
        value = _part(value, key)
    return value


def _part(value: Any, key: Any) -> Any:
    if isinstance(value, Mapping):
        return value.get(key)
    if isinstance(value, list) and re.fullmatch(r"-?\d{1,18}", str(key)):
        return value[int(key)] if -len(value) <= int(key) < len(value) else None
    return None


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
