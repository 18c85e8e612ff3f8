"""What the property tests share. SEED and ROUNDS in the environment make a longer or other run."""
import os
import random
import re
import subprocess
import sys

ESCAPES = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r", "\0": "\\0"})


def run(*command, stdin=""):
    done = subprocess.run(command, input=stdin.encode(), capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode(errors="replace")


def output(*command, stdin="", status=0):
    result = run(*command, stdin=stdin)
    assert result[0] == status, (command, result)
    return result[1]


def row(path, kind, value, file="f.yaml", doc=0, line=0):
    return "\t".join(str(field).translate(ESCAPES) for field in (file, doc, line, path or ".", kind, value)) + "\n"


def unescape(field):
    return re.sub(r"\\(.)", lambda escape: {"t": "\t", "n": "\n", "r": "\r", "0": "\0"}.get(escape[1], escape[1]), field)


def write(name, text):
    with open(name, "wb") as file:
        file.write(text.encode())


def read(name):
    with open(name, "rb") as file:
        return file.read().decode()


def check_diff(name, before, after, diff, story):
    """patch(1) must make of the diff what tsvpatch wrote."""
    write(name, before)
    if diff:
        output("patch", "-p0", "--binary", "--fuzz=0", stdin=diff)
    assert read(name) == after, story


def main(properties):
    """Runs the property that the command line names. Each round has a seed of its own."""
    check, rounds = properties[sys.argv[1]]
    first = int(os.environ.get("SEED", 0))
    for seed in range(first, first + int(os.environ.get("ROUNDS", rounds))):
        try:
            check(random.Random(seed))
        except Exception:
            print(f"repeat with SEED={seed} ROUNDS=1", file=sys.stderr)
            raise
