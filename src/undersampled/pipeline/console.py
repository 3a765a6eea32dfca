"""Keep the console of a run brief. Snakemake's own log file still gets every message."""

import logging
from collections.abc import Callable
from pathlib import Path

_LAST_LINES = 12
_UNWANTED_EVENTS = {"workflow_started", "resources_info", "run_info", "job_info", "job_finished"}


class BriefConsole(logging.Filter):
    """Shows warnings, errors and each tenth of the progress, unless ``shows_all()`` says otherwise.

    It also notes the logs of failed jobs, so that their errors can be the last thing on the screen.
    """

    def __init__(self, shows_all: Callable[[], bool]) -> None:
        super().__init__()
        self.shows_all, self.is_running, self.tenths = shows_all, False, 0
        self.failed: dict[str, str] = {}  # the rule of each log

    def filter(self, record: logging.LogRecord) -> bool:
        about = vars(record)
        event = str(about.get("event", "")).lower().removeprefix("logevent.")
        if event == "job_error":
            self.failed |= dict.fromkeys(about["log"], about["rule_name"])
        if self.shows_all():
            return True
        if event == "progress":
            before, self.tenths = self.tenths, 10 * about["done"] // about["total"]
            return bool(self.tenths > before)
        if event in _UNWANTED_EVENTS or about.get("is_detail"):
            return False
        if event == "job_error":  # it lists every input and output, which `errors` does without
            return not about["log"]
        return record.levelno > logging.INFO or not self.is_running

    def errors(self) -> str:
        """The end of each failed job's log."""
        parts = []
        for log, rule in self.failed.items():
            text = Path(log).read_text("utf-8", "replace") if Path(log).exists() else ""
            start = max(text.rfind("Traceback (most recent call last)"), 0)
            lines = text[start:].splitlines()[-_LAST_LINES:]
            parts.append("\n    ".join([f"The job {rule} failed. Its log is {log}", *lines]))
        return "\n".join(parts)
