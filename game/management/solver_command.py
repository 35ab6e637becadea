"""What ``solve`` and ``coach`` share: their arguments, output and progress bar."""

import json
import os
import signal
import sys
import textwrap
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Final

from django.core.management.base import BaseCommand, CommandParser
from rich.console import Console
from rich.progress import Progress

from game.engine.position import Move, Position
from game.engine.rules import Rules
from game.management.inputs import Inputs, from_deals, from_file

_WIDTH: Final = 80
# What a shell reports for a program that a closed pipe has ended.
_CLOSED_PIPE_STATUS: Final = 141


@dataclass(frozen=True, slots=True)
class Verdict:
    won: bool
    sentence: str
    moves: tuple[Move, ...]
    fields: dict[str, object]


class SolverCommand(BaseCommand, ABC):
    requires_system_checks = ()
    suppressed_base_arguments = {  # noqa: RUF012
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }
    # How the closing line describes the deals that were won.
    tally: str

    @abstractmethod
    def judge(self, position: Position, options: dict[str, Any]) -> Verdict:
        """Import the solver in here, so that help and errors need not wait for Numba."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rules",
            type=str.lower,
            choices=[rules.value for rules in Rules],
            default=Rules.CLASSIC.value,
            help="in relaxed, Ace and King are neighbours; in strict, nothing plays on a King "
            "(default: classic)",
        )
        parser.add_argument("--json", action="store_true", help="print a line of JSON a deal")
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("--deals", metavar="LIST", help="deal numbers, such as 1-200,906")
        source.add_argument(
            "file", nargs="?", metavar="FILE", help="board text, or - for standard input"
        )

    def run_from_argv(self, argv: list[str]) -> None:
        if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
            signal.signal(signal.SIGINT, _stop_at_once)
        try:
            super().run_from_argv(argv)
        except BrokenPipeError:
            # Python flushes once more on its way out, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(_CLOSED_PIPE_STATUS)

    def handle(self, *args: str, **options: Any) -> None:
        rules = Rules(options["rules"])
        if options["deals"] is None:
            inputs = from_file(options["file"], rules)
        else:
            inputs = from_deals(options["deals"], rules)
        if options["json"]:
            for deal, position in inputs.positions:
                verdict = self.judge(position, options)
                self._print(json.dumps({"deal": deal, **verdict.fields, "moves": verdict.moves}))
        else:
            self._describe(inputs, options)

    def _describe(self, inputs: Inputs, options: dict[str, Any]) -> None:
        console = Console(stderr=True, highlight=False)
        # Results bound for the same screen as the bar must be printed above it.
        shared_screen = console.is_terminal and self.stdout.isatty()
        show = console.out if shared_screen else self._print
        wins = 0
        with Progress(
            console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
        ) as progress:
            task = progress.add_task("Searching", total=inputs.count if inputs.count > 1 else None)
            for deal, position in inputs.positions:
                verdict = self.judge(position, options)
                wins += verdict.won
                name = f"Deal {deal}" if deal else f"Board of {cards(position.cards_left)}"
                heading = f"{name}, {position.rules.title()}: {verdict.sentence}"
                moves = textwrap.wrap(" ".join(verdict.moves), _WIDTH - 2)
                show("\n  ".join([heading, *moves]))
                progress.advance(task)
        if inputs.count > 1:
            self._print(f"{wins} of {inputs.count} deals {self.tally} ({wins / inputs.count:.1%}).")

    def _print(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def cards(count: int) -> str:
    return f"{count} card{'' if count == 1 else 's'}"


def _stop_at_once(number: int, frame: object) -> None:
    """Die by the signal: Numba's compiler can swallow a KeyboardInterrupt, or crash on it."""
    Console(stderr=True).show_cursor()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
