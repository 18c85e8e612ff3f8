"""Replacing a whole document by one that is nearly the same, which pairs keys and items."""
import copy
import itertools
import json
import tomllib

import yaml
from harness import main, output, read, write

LOADERS = {"yaml": yaml.safe_load, "json": json.loads, "toml": tomllib.loads}


def random_value(rng, words, depth):
    kind = rng.choice([dict, list, list, str]) if depth else str
    if kind is dict:
        return {key: random_value(rng, words, depth - 1) for key in rng.sample("abcd", rng.randint(0, 3))}
    if kind is list:
        return [random_value(rng, words, depth - 1) for _ in range(rng.randint(0, 4))]
    return next(words)


def mutate(rng, words, value):
    if rng.random() < 0.08:
        return random_value(rng, words, 2)
    if isinstance(value, dict):
        kept = {key: mutate(rng, words, child) for key, child in value.items() if rng.random() < 0.9}
        return kept | ({"e": next(words)} if rng.random() < 0.2 else {})
    if not isinstance(value, list):
        return value
    items = [mutate(rng, words, item) for item in value if rng.random() < 0.8]
    if rng.random() < 0.3:
        rng.shuffle(items)
    while rng.random() < 0.3:
        items.insert(rng.randint(0, len(items)), random_value(rng, words, 1))
    return items


def data(rng):
    """The file gets the new data, and the same bytes in place, in a pipe and through rows."""
    words = (f"w{number}" for number in itertools.count())
    old = {"top": random_value(rng, words, 4)}
    new = {"top": mutate(rng, words, copy.deepcopy(old["top"]))}
    for suffix, load in LOADERS.items():
        name, edit = f"f.{suffix}", ("tsvedit", "set:yaml", ".", json.dumps(new))
        write("old.json", json.dumps(old))
        output("tsv2yaml", "-o", name, "old.json")
        before = read(name)
        printed = output(*edit, "--format", suffix, "--in", "-", stdin=before)
        assert load(printed) == new, (before, new)
        output(*edit, "--in", name)
        assert read(name) == printed, (before, new)
        write(name, before)
        output("tsvpatch", stdin=output(*edit, stdin=output("conf2tsv", name)))
        assert load(read(name)) == new, (before, new)


def comments(rng):
    """An item that stays in a replaced list keeps its own comment."""
    old = rng.sample(range(100, 999), rng.randint(1, 8))
    new = rng.sample(old, rng.randint(1, len(old)))
    text = "".join(f"- {item}  # about {item}\n" for item in old)
    expected = "".join(f"- {item}  # about {item}\n" for item in new)
    assert output("tsvedit", "set:yaml", ".", json.dumps(new), stdin=text) == expected, (old, new)


main({"data": (data, 15), "comments": (comments, 40)})
