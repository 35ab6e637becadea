"""The socket's commands and replies as TypeScript declarations, read from their msgspec classes."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import fields as dataclass_fields
from datetime import date
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import UNSET, Struct, UnsetType, defstruct, structs

from game.app import ROUTER
from game.engine.messages import Message
from game.web.board import BoardView, view_type
from game.web.socket.protocol import Reply

_HEADER: Final = """\
// Generated from the msgspec classes by `make format`. Do not edit.

/** The fields of the command of one type, as a page gives them to the socket. */
export type Fields<Type extends Command["type"]> = Omit<
  Extract<Command, { type: Type }>,
  "type" | "id"
>;

/** The reply or push of one type. */
export type FrameOf<Type extends Frame["type"]> = Extract<Frame, { type: Type }>;
"""
_SCALARS: Final[dict[object, str]] = {
    Any: "any",
    NoneType: "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    date: "string",
    Message: "string",
}


def protocol_declarations() -> str:
    replies = [cls for cls in _subclasses(Reply) if cls.__module__.startswith("game.")]
    return declarations(list(ROUTER.handlers), replies)


def declarations(commands: list[type], replies: list[type]) -> str:
    writer = _Writer()
    unions = {
        "Command": [writer.type_of(cls, is_command=True) for cls in commands],
        "Frame": [writer.type_of(cls, is_command=False) for cls in replies],
    }
    names = _names(list(writer.bodies), taken=[*unions, "Record"])
    parts = [
        f"export type {name} =\n  | "
        + "\n  | ".join(sorted(member.format_map(names) for member in members))
        + ";\n"
        for name, members in unions.items()
    ]
    parts += sorted(
        f"export type {_reference(cls)} = {body};\n".format_map(names)
        for cls, body in writer.bodies.items()
    )
    return "\n".join([_HEADER, *parts])


def _subclasses(base: type[Reply]) -> Iterator[type]:
    for cls in base.__subclasses__():
        # A class that names no tag is only a base for others.
        if cls.__struct_config__.tag != cls.__name__:
            yield cls
        yield from _subclasses(cls)


def _reference(cls: type) -> str:
    """A format field for a class's name, which is settled once all the classes are known."""
    return f"{{_{id(cls)}}}"


def _names(classes: list[type], taken: list[str]) -> dict[str, str]:
    """Classes that share a name get their feature's or module's in front, as in ClubsRowView."""
    uses = Counter([*taken, *(cls.__name__ for cls in classes)])
    names = {}
    for cls in classes:
        path = cls.__module__.split(".")
        owner = path[2] if path[1] == "features" else path[-1]
        prefix = owner.title().replace("_", "") if uses[cls.__name__] > 1 else ""
        names[_reference(cls).strip("{}")] = prefix + cls.__name__
    return names


class _Writer:
    """Writes types as format strings, and collects the definition of each class that they name.

    msgspec.inspect cannot do the walking: it refuses ``str | Message``, which is only encoded.
    """

    def __init__(self) -> None:
        self.bodies: dict[type, str] = {}

    def type_of(self, hint: Any, *, is_command: bool) -> str:
        origin, args = get_origin(hint), get_args(hint)
        if origin is Literal:
            return " | ".join(map(json.dumps, args))
        if origin is Annotated:
            return self.type_of(args[0], is_command=is_command)
        parts = [self.type_of(a, is_command=is_command) for a in args if a not in (..., UnsetType)]
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(parts))
        if origin in (dict, Mapping):
            return f"Record<{', '.join(parts)}>"
        if origin is tuple and ... not in args:
            return f"[{', '.join(parts)}]"
        if origin:
            (item,) = parts
            return f"({item})[]" if " | " in item else f"{item}[]"
        if hint in _SCALARS:
            return _SCALARS[hint]
        if hint not in self.bodies:
            self.bodies[hint] = self._definition(hint, is_command=is_command)
        return _reference(hint)

    def _definition(self, cls: Any, *, is_command: bool) -> str:
        if cls is BoardView:
            cls = view_type()
        if issubclass(cls, Enum):
            return " | ".join(json.dumps(member.value) for member in cls)
        if not issubclass(cls, Struct):
            hints = get_type_hints(cls)
            cls = defstruct(cls.__name__, [(f.name, hints[f.name]) for f in dataclass_fields(cls)])
        config = cls.__struct_config__
        lines = [f'{config.tag_field}: "{config.tag}"'] if config.tag else []
        for field in structs.fields(cls):
            may_omit_default = is_command or config.omit_defaults or field.default is UNSET
            mark = "?" if may_omit_default and not field.required else ""
            kind = self.type_of(field.type, is_command=is_command)
            lines.append(f"{field.encode_name}{mark}: {kind}")
        if config.array_like:
            return f"[{', '.join(lines)}]"
        return "{{\n" + "".join(f"  {line};\n" for line in lines) + "}}"
