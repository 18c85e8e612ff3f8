"""Text that is put into a file reads back with the type that was meant, in each format's own reader."""
import datetime
import json
import tomllib

import yaml
from harness import main, output, read, run, write

READERS = {"f.yaml": yaml.safe_load, "f.json": json.loads, "f.toml": tomllib.loads}
WORDS = ["NO", "off", "true", "null", "~", "0644", "1.10", "12", "1e3", "4321e87", "22:22", "2030-01-31", "+4930", "a b"]


def integer(rng):
    value = rng.randrange(10 ** rng.randint(1, 12))
    return rng.choice([str(value), f"{value:_}", hex(value), oct(value), bin(value), f"+{value}"]), value


def real(rng):
    digits = rng.choice(["{}", "{}.{}", "-{}.{}", ".{}", "{}_0.{}"]).format(rng.randint(1, 99), rng.randint(1, 9))
    text = digits + rng.choice(["e-4", "E+2", "e3"] + [""] * ("." in digits))
    return text, float(text)


def boolean(rng):
    value = rng.random() < 0.5
    word = rng.choice(["true", "yes", "on"] if value else ["false", "no", "off"])
    return rng.choice([word, word.upper(), word.title()]), value


def word(rng):
    text = rng.choice([rng.choice(WORDS), integer(rng)[0], real(rng)[0]])
    return text, text


def date(rng):
    value = datetime.date(2030, 1, 1) + datetime.timedelta(rng.randrange(999))
    return str(value), value


def cases(rng, name):
    """The old value as the file has it, the text that replaces it, and what that must read back as."""
    kinds = [("7", integer), ("0.25", integer), ("7", real), ("0.25", real), ("true", boolean), ('"old"', word)]
    kinds += {"f.yaml": [("yes", boolean), ("2020-02-02", date)], "f.toml": [("2020-02-02", date), ("1_0", integer)]}.get(name, [])
    return [(old, *make(rng)) for old, make in rng.choices(kinds, k=30)]


def file_text(name, values):
    if name == "f.json":
        return "{" + ", ".join(f'"k{i}": {value}' for i, value in enumerate(values)) + "}"
    return "".join(f"k{i}{':' if name == 'f.yaml' else ' ='} {value}\n" for i, value in enumerate(values))


def in_place(name, edits):
    output("tsvedit", *(argument for edit in edits for argument in edit), "--in", name)


def through_rows(name, edits):
    rows = output("tsvedit", *(argument for edit in edits for argument in edit), stdin=output("conf2tsv", name))
    output("tsvpatch", stdin=rows)


def by_merging(name, edits):
    output("tsvpatch", stdin=output("tsvmerge", name, *(f"--set={path}={text}" for _, path, text in edits)))


def typed(values):
    return [(type(value), value) for value in values]


def replaced(rng):
    for name, load in READERS.items():
        chosen = cases(rng, name)
        edits = [("set", f"/k{i}", text) for i, (_, text, _) in enumerate(chosen)]
        results = set()
        for way in (in_place, through_rows, by_merging):
            write(name, file_text(name, [old for old, _, _ in chosen]))
            for _ in range(2):
                way(name, edits)
                results.add(read(name))
        assert len(results) == 1, results
        assert typed(load(read(name)).values()) == typed(value for _, _, value in chosen), (chosen, read(name))


def appended(rng):
    for name, load in READERS.items():
        chosen = cases(rng, name)
        write(name, file_text(name, [f"[{old}]" for old, _, _ in chosen]))
        in_place(name, [("append", f"/k{i}", text) for i, (_, text, _) in enumerate(chosen)])
        assert typed(new for _, new in load(read(name)).values()) == typed(value for _, _, value in chosen), (chosen, read(name))


def added(rng):
    """What JSON or TOML reads as a number is one, and is written as it was typed."""
    for name in ("f.json", "f.toml"):
        text, _ = rng.choice([integer, real])(rng)
        try:
            expected = READERS[name](file_text(name, [text]))
        except ValueError:
            continue
        write(name, file_text(name, []))
        assert run("tsvedit", "put", "/k0", text, "--in", name) == (0, "", ""), text
        assert typed(READERS[name](read(name)).values()) == typed(expected.values()) and text in read(name), text


main({"replaced": (replaced, 3), "appended": (appended, 5), "added": (added, 20)})
