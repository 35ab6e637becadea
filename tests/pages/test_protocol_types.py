"""The TypeScript declarations that are made from the socket's classes."""

from datetime import date
from typing import Annotated, Literal

import pytest
from django.core.management import CommandError, call_command
from msgspec import UNSET, Meta, Struct, UnsetType

from game.engine.messages import Message
from game.engine.rules import Rules
from golfsite.protocol_types import declarations


class Ask(Struct, tag="ask"):
    holes: Literal[1, 3]
    count: Annotated[int, Meta(ge=1)] = 1


class Row(Struct, array_like=True):
    place: int | None
    day: date


class Sparse(Struct, omit_defaults=True):
    clean: bool = False


class Answer(Struct, tag="answer"):
    names: list[str | Message | None]
    tables: dict[Rules, tuple[Row, ...]]
    sparse: Sparse
    par: int = 5
    extra: float | UnsetType = UNSET


@pytest.mark.parametrize(
    "declaration",
    [
        'Ask = { type: "ask"; holes: 1 | 3; count?: number; };',
        "Row = [place: number | null, day: string];",
        "Sparse = { clean?: boolean; };",
        'Rules = "classic" | "relaxed" | "strict";',
        'Answer = { type: "answer"; names: (string | null)[]; tables: Record<Rules, Row[]>; '
        "sparse: Sparse; par: number; extra?: number; };",
        "Command = | Ask;",
        "Frame = | Answer;",
    ],
)
def test_a_declaration_says_what_is_on_the_wire(declaration):
    assert f"export type {declaration}" in " ".join(declarations([Ask], [Answer]).split())


def test_the_check_fails_until_a_stale_file_is_written_again(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    (tmp_path / "js/net").mkdir(parents=True)
    (tmp_path / "js/net/protocol.d.ts").write_text("export type Frame = any;\n")
    with pytest.raises(CommandError, match="is stale"):
        call_command("protocol_types", "--check")
    call_command("protocol_types")
    call_command("protocol_types", "--check")
    assert 'type: "board";' in (tmp_path / "js/net/protocol.d.ts").read_text()
