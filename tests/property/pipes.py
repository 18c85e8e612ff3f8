"""Filters in a row give what the same edits give when they are made in the file one after another."""
import json
import tomllib

import yaml
from data import children, segment
from harness import main, output, read, run, write

KEYS = ["a", "b", "c", "name", "x-y"]
LOADERS = {"yaml": yaml.safe_load, "json": json.loads, "toml": tomllib.loads}


def value(rng, depth):
    kind = rng.randrange(5 if depth else 2)
    if kind < 2:
        return rng.randrange(20) if kind else rng.choice(["p", "q", "r", "st"])
    return mapping(rng, depth - 1) if kind == 2 else [value(rng, depth - 1) for _ in range(rng.randrange(5))]


def mapping(rng, depth, least=0):
    return {key: value(rng, depth) for key in rng.sample(KEYS, rng.randint(least, 4))}


def places(data, path="", parent=None):
    yield path, data, parent
    for key, child in children(data):
        yield from places(child, path + segment(key, data), data)


def choose_edit(rng, data, format, replaces):
    path, old, parent = rng.choice(list(places(data)))
    new = json.dumps(value(rng, 2))
    edits = [["delete", path]] * 2 if path else []
    if path and (replaces or not children(old)):
        edits.append(["set:yaml", path, new if replaces else str(rng.randrange(20))])
    if isinstance(old, dict):
        key = rng.choice([key for key in KEYS + [f"k{len(old)}{rng.randrange(999)}"] if key not in old])
        edits += [["put:yaml", f"{path}/{key}", new]] * 2
    if isinstance(old, list):
        edits += [["append:yaml", path, new]] * 2
    if isinstance(parent, list):
        edits += [["insert:yaml", path, new]] * 2
    if isinstance(parent, dict):
        edits += [["rename", path, key] for key in rng.sample(KEYS, 2) if key not in parent]
    if format == "yaml" and path and not isinstance(old, (dict, list)):
        edits.append(["comment", path, f"n{rng.randrange(99)}"])
    return rng.choice(edits)


def comments(name):
    rows = [line.split("\t") for line in output("conf2tsv", "--comments", name).splitlines()]
    return {row[3]: row[5] for row in rows if row[4] == "comment"}


def as_filter(rng, edit):
    if edit[0] == "put:yaml" and rng.random() < 0.4:
        return ["tsvmerge", "--set:yaml", f"{edit[1]}={edit[2]}", "-"]
    return ["tsvedit", *edit]


def chain(rng):
    """Without replaced collections, whose items may pair in several ways, order and comments agree too."""
    format, replaces = rng.choice(list(LOADERS)), rng.random() < 0.5
    piped, direct, load = f"piped.{format}", f"direct.{format}", LOADERS[format]
    output("tsv2yaml", "-o", piped, stdin=json.dumps(mapping(rng, 3, least=2)))
    if format == "yaml":
        lines = read(piped).splitlines()
        write(piped, "".join(f"{line}  # c{i}\n" if line[-1].isalnum() else f"{line}\n" for i, line in enumerate(lines)))
    story = [read(piped)]
    write(direct, story[0])
    rows = output("conf2tsv", *["--comments"] * rng.randrange(2), piped)
    for _ in range(rng.randint(1, 6)):
        edit = choose_edit(rng, load(read(direct)), format, replaces)
        if run("tsvedit", *edit, "--in", direct)[0] == 0:
            story.append(as_filter(rng, edit))
            rows = output(*story[-1], stdin=rows)
    story.append(rows)
    expected = load(read(direct))
    assert json.loads(output("tsv2yaml", "--json", stdin=rows)) == expected, story
    status, _, message = run("tsvpatch", stdin=rows)
    assert (status, message, load(read(piped))) == (0, "", expected), (story, message)
    if not replaces and format != "toml":
        assert json.dumps(load(read(piped))) == json.dumps(expected), story
        assert comments(piped) == comments(direct), story


main({"chain": (chain, 60)})
