"""tsvedit's edits of order and place give what a plain model gives, and lose no comment."""
import copy
import json
import re
import tomllib

import yaml
from harness import main, output, read, run, write

LOADERS = {"yaml": yaml.safe_load, "json": json.loads, "toml": tomllib.loads}
KEYS = ["a", "b", "c", "d", "e", "K", "m-1"]


def value(rng, depth):
    kind = rng.randrange(6 if depth else 2)
    if kind < 2:
        return rng.randrange(12) if kind else rng.choice(["p", "q", "Q", "st"])
    if kind == 2:
        return [value(rng, 0) for _ in range(rng.randrange(6))]
    return mapping(rng, depth - 1) if kind < 5 else [mapping(rng, 0) for _ in range(rng.randint(1, 4))]


def mapping(rng, depth):
    return {key: value(rng, depth) for key in rng.sample(KEYS, rng.randint(1, 5))}


def keys_of(data):
    return list(data) if isinstance(data, dict) else list(range(len(data)))


def collections(data, path=""):
    if isinstance(data, (dict, list)):
        yield path, data
        for key in keys_of(data):
            yield from collections(data[key], f"{path}/{key}")


def rank(scalar):
    return (0, 0) if scalar is None else (1, scalar) if isinstance(scalar, int) else (2, scalar)


def reorder(data, keys):
    if isinstance(data, dict):
        data.update({key: data.pop(key) for key in keys})
    else:
        data[:] = [data[key] for key in keys]


def beside(rng, root):
    """Several in one command: they name the old indexes, and each starts from the last one's order."""
    path, data = rng.choice(list(collections(root)))
    order, words = keys_of(data), []
    for _ in range(rng.randint(1, 4) if len(order) > 1 else 0):
        verb, (moved, sibling) = rng.choice(["before", "after"]), rng.sample(order, 2)
        order.remove(moved)
        order.insert(order.index(sibling) + (verb == "after"), moved)
        words += [verb, f"{path}/{moved}", rng.choice(["", f"{path}/"]) + str(sibling)]
    reorder(data, order)
    return words


def sort(rng, root):
    path, data = rng.choice(list(collections(root)))
    if isinstance(data, dict):
        reorder(data, sorted(data))
    elif all(isinstance(item, (int, str)) for item in data):
        data.sort(key=rank)
    elif all(isinstance(item, dict) and isinstance(item.get("a", 0), (int, str)) for item in data) and any(
            "a" in item for item in data):
        data.sort(key=lambda item: rank(item.get("a")))
        return ["sort-by", path, "a"]
    else:
        return []
    return ["sort", path or "."]


def add(rng, root):
    path, data = rng.choice(list(collections(root)))
    if isinstance(data, dict):
        if "list" in data:
            return []
        path, data = f"{path}/list", data.setdefault("list", [])
    items = [value(rng, 0) for _ in range(3)]
    for item in items:
        if item not in data:
            data.append(item)
    return [word for item in items for word in ("add:yaml", path, str(item))]


def transfer(rng, root):
    verb, (path, data), (to, target) = rng.choice(["copy", "move"]), *rng.choices(list(collections(root)), k=2)
    if not data or target is data:
        return []
    key = rng.choice(keys_of(data))
    new_key = "-" if isinstance(target, list) else f"n{rng.randrange(10**6)}"
    if verb == "move" and f"{to}/".startswith(f"{path}/{key}/"):
        return []
    taken = data.pop(key) if verb == "move" else copy.deepcopy(data[key])
    if isinstance(target, list):
        target.append(taken)
    else:
        target[new_key] = taken
    return [verb, f"{path}/{key}", f"{to}/{new_key}"]


def commented(rng, text):
    """The first line gets none above it, since that would be the file's own."""
    lines = text.splitlines()
    for i, line in enumerate(lines):
        above = line[:len(line) - len(line.lstrip())] + f"# up{i}.\n" if i and line and rng.random() < 0.3 else ""
        lines[i] = above + line + (f"  # end{i}." if line and rng.random() < 0.3 else "")
    return "\n".join(lines) + "\n"


def comments(text):
    return set(re.findall(r"# \w+\.", text))


def start(rng):
    format = rng.choice(list(LOADERS))
    name = f"f.{format}"
    write(name, "")
    write(name, output("tsv2yaml", *([] if format == "yaml" else [f"--{format}"]), stdin=json.dumps(mapping(rng, 3))))
    if format != "json":
        write(name, commented(rng, read(name)))
    return name, LOADERS[format]


def same(name, a, b):
    """In TOML, pairs come before tables whatever was asked for."""
    return json.dumps(a, sort_keys=name == "f.toml") == json.dumps(b, sort_keys=name == "f.toml")


def model(rng):
    name, load = start(rng)
    for _ in range(4):
        before = read(name)
        data = load(before)
        words = rng.choice([beside, sort, add, transfer, transfer])(rng, data)
        if not words:
            continue
        story = (name, before, words)
        rows = output("tsvedit", *words, stdin=output("conf2tsv", name))
        assert same(name, json.loads(output("tsv2yaml", "--json", stdin=rows)), data), story
        status, _, message = run("tsvpatch", stdin=rows)
        # Tables that have to become inline ones have no lines for their comments.
        if name == "f.toml" and status == 2 and "comment" in message and words[0] != "sort":
            assert read(name) == before, story
            continue
        assert status == 0 and same(name, load(read(name)), data), (story, message)
        write(name, before)
        status, _, message = run("tsvedit", *words, "--in", name)
        assert status == 0 and same(name, load(read(name)), data), (story, message)
        for lost in comments(before) - comments(read(name)):
            assert f"no place for the comment '{lost[2:]}'" in message, (story, lost)
        if words[0] in ("sort", "add:yaml"):
            assert run("tsvedit", "--diff", *words, "--in", name) == (0, "", ""), story


def sorted_additions(rng):
    collation = rng.choice([str, str.lower, lambda word: (word[0], int(word[1:]))])
    words = [rng.choice("aBcD") + str(number) for number in rng.sample(range(200), 40)]
    old, new = sorted(words[5:], key=collation), words[:5]
    write("f.json", json.dumps({"l": old, "m": dict.fromkeys(old, 1)}))
    output("tsvedit", "--sorted", *[part for word in new for part in ("add", "/l", word, "put", f"/m/{word}", "1")],
           "--in", "f.json")
    data = json.loads(read("f.json"))
    assert data["l"] == list(data["m"]) == sorted(words, key=collation), (old, new)


main({"model": (model, 40), "sorted": (sorted_additions, 20)})
