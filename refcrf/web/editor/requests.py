"""Reads a request's JSON as the arguments of a function, by their annotations."""

import json
from collections.abc import Callable
from inspect import signature
from types import UnionType
from typing import Any, get_args, get_origin


class Malformed(Exception):
    pass


def arguments(body: bytes) -> dict[str, Any]:
    try:
        given = json.loads(body or "{}")
    except (ValueError, RecursionError) as error:
        raise Malformed from error
    if not isinstance(given, dict):
        raise Malformed
    return given


def call(function: Callable[..., Any], *first: Any, given: dict[str, Any]) -> Any:
    wanted = signature(function)
    try:
        wanted.bind(*first, **given)
    except TypeError as error:
        raise Malformed from error
    named = given.keys() & wanted.parameters.keys()
    if not all(_fits(given[name], wanted.parameters[name].annotation) for name in named):
        raise Malformed
    return function(*first, **given)


def _fits(value: object, kind: Any) -> bool:
    if isinstance(kind, UnionType):
        return any(_fits(value, one) for one in get_args(kind))
    if get_origin(kind) is list:
        return isinstance(value, list) and all(_fits(item, get_args(kind)[0]) for item in value)
    return type(value) is kind and not (isinstance(value, int) and value < 0)
