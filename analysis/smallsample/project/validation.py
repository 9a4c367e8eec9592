"""Reading YAML that people type, with errors that name the key and what it may hold."""

import difflib
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from smallsample.errors import SmallSampleError


class Typed(BaseModel):
    """Keys are spelled with hyphens, and an unknown key is a mistake."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, alias_generator=lambda name: name.replace("_", "-")
    )


def parse_mapping(text: str, source: str) -> dict[str, Any]:
    try:
        values = yaml.load(text, yaml.CSafeLoader) or {}
    except (yaml.YAMLError, ValueError) as error:
        raise SmallSampleError(f"{source} is not valid YAML: {error}") from error
    if not isinstance(values, dict):
        raise SmallSampleError(f"{source} must hold `key: value` lines.")
    return values


def validated[T: BaseModel](kind: type[T], values: object, source: str) -> T:
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        problems = [_explain(kind, problem) for problem in error.errors()]
        raise SmallSampleError(f"{source}: " + " ".join(problems)) from error


def _explain(kind: Any, problem: Any) -> str:
    *parents, _ = place = [str(part) for part in problem["loc"]] or [""]
    key = ".".join(place)
    if problem["type"] == "missing":
        return f"`{key}` is missing."
    if problem["type"] != "extra_forbidden":
        reason = problem["msg"].removeprefix("Value error, ")
        return f"`{key}` is {problem['input']!r}. {reason}."
    for parent in parents:
        field = kind.model_fields[parent.replace("-", "_")].annotation
        kind = (get_args(field) or [field])[0]
    allowed = [field.alias for field in kind.model_fields.values()]
    hint = "".join(
        f" Did you mean `{k}`?" for k in difflib.get_close_matches(place[-1], allowed, 1)
    )
    return f"`{key}` is not a known key.{hint} Allowed keys: {', '.join(allowed)}."
