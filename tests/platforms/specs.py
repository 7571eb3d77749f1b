"""Checks requests against the platforms' published specifications, where those are at hand.

They are api.json from PaulSonOfLars/telegram-bot-api-spec and openapi.json from
discord/discord-api-spec.
"""

import json
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "specs"
_SCALARS = {"String": str, "Integer": int, "Boolean": bool, "Float": int | float}


@cache
def _load(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8")) if FOLDER.exists() else None


def telegram_violations(method, fields):
    if not (spec := _load("telegram-bot-api.json")):
        return []
    fits = method in spec["methods"] and _has_fields(spec, spec["methods"][method], fields)
    return [] if fits else [f"{method} does not match the specification: {fields}"]


def _has_fields(spec, declared, given):
    fields = {field["name"]: field for field in declared.get("fields", ())}
    required = {name for name, field in fields.items() if field["required"]}
    return required <= given.keys() <= fields.keys() and all(
        any(_is(spec, kind, value) for kind in fields[name]["types"])
        for name, value in given.items()
    )


def _is(spec, kind, value):
    if kind in _SCALARS:
        return isinstance(value, _SCALARS[kind])
    if kind.startswith("Array of "):
        each = kind.removeprefix("Array of ")
        return isinstance(value, list) and all(_is(spec, each, item) for item in value)
    declared = spec["types"].get(kind, {})
    if "subtypes" in declared:
        return any(_is(spec, subtype, value) for subtype in declared["subtypes"])
    return isinstance(value, dict) and _has_fields(spec, declared, value)


def discord_violations(method, path, body):
    if not (spec := _load("discord-openapi.json")):
        return []
    for template, operations in spec["paths"].items():
        if _pattern(template).fullmatch(path) and method.lower() in operations:
            if body is None:
                return []
            errors = _validator(template, method.lower()).iter_errors(body)
            return [f"{method} {template}: {error.message}" for error in errors]
    return [f"{method} {path} is not in the specification"]


@cache
def _pattern(template):
    numbered = re.sub(r"\{\w+_id\}", r"\\d+", template)
    return re.compile(re.sub(r"\{\w+\}", "[^/]+", numbered))


@cache
def _validator(template, method):
    spec = _load("discord-openapi.json")
    # Discord's prose documentation overrides this preview of a specification, which lacks forwards.
    spec["components"]["schemas"]["MessageReferenceType"]["oneOf"] = [{"const": 0}, {"const": 1}]
    schema = spec["paths"][template][method]["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": spec["components"]})
