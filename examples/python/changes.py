#!/usr/bin/env python3
"""Runs a tailrace command and prints each row change: changes.py bin/tailrace run -c tailrace.conf"""
import json
import subprocess
import sys


def changes(command):
    """Yields each event that the command prints, and raises if the command fails."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as tailrace:
        try:
            for line in tailrace.stdout:
                yield json.loads(line)
        except BaseException:
            tailrace.terminate()
            raise
    if tailrace.returncode != 0:
        raise subprocess.CalledProcessError(tailrace.returncode, command)


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    for event in changes(sys.argv[1:]):
        if "after" in event:
            row = event["after"] or event["before"]
            print(event["type"], event["table"], *row.values())
