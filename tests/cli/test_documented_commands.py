"""Run the examples of the reader's pages in a shell whose standard output is a terminal."""

import doctest
import os
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

import pytest

from undersampled.io.options import LAYOUTS, ReadOptions
from undersampled.io.wording import Setting

PAGE = Path(__file__).parents[2] / "docs" / "command-line.md"
TEXT = PAGE.read_text("utf-8") + PAGE.with_name("formats.md").read_text("utf-8")
STEPS = [
    step
    for block in re.findall(r"```console\n(.*?)```", TEXT, re.DOTALL)
    for step in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
]
FILES = {command[4:]: shown for command, shown in STEPS if command.startswith("cat ")}
COMMANDS = {command: shown for command, shown in STEPS if not command.startswith("cat ")}


@pytest.fixture(autouse=True)
def documented_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        Path(name).write_text(content, "utf-8")


def on_terminal(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "COLUMNS": "130", "TERM": "dumb", "PYTHONUTF8": "1"}
    screen, terminal = os.openpty()
    with subprocess.Popen(
        command, shell=True, stdout=terminal, stderr=subprocess.PIPE, env=environment
    ) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # which is how Linux reports the end
            while more := os.read(screen, 4096):
                shown += more
        os.close(screen)
        return (process.stderr.read() + shown).decode().replace("\r\n", "\n")


@pytest.mark.skipif(sys.platform == "win32", reason="the examples need a POSIX shell")
@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_prints_what_the_page_shows(command):
    assert on_terminal(command) == COMMANDS[command]


def test_every_layout_and_option_of_the_reader_is_documented():
    flags = [Setting(option.name).on_command_line() for option in fields(ReadOptions)]
    assert [word for word in [*LAYOUTS, *flags] if f"`{word}" not in TEXT] == []


def test_the_python_example():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
