"""An edit is saved as rows, the lists and documents change, and then the rows are applied."""
import copy
import itertools
import json

import yaml
from harness import main, output, read, run, write

STYLES = ["name", "id", "run", "metadata"]


def new_item(rng, words, style, depth):
    """All fields but the one that identifies the item are alike, so that no value gives it away."""
    word = next(words)
    own = {"metadata": {"name": word}} if style == "metadata" else {style: word}
    item = {**own, "v": 1, "w": 1} if style == "run" else {"v": 1, **own, "w": 1}
    if depth:
        item["sub"] = new_list(rng, words, depth - 1)
    return item


def new_list(rng, words, depth):
    style = rng.choice(STYLES)
    return [new_item(rng, words, style, depth) for _ in range(rng.randint(2, 4))]


def label(item):
    return item.get("name") or item.get("id") or item.get("run") or item["metadata"]["name"]


def walk(items, indexes=()):
    for index, item in enumerate(items):
        yield items, item, (*indexes, index)
        yield from walk(item.get("sub", []), (*indexes, index))


def shuffle_lists(rng, words, items):
    """Most changes keep the length, which is the case that the lengths in a stamp do not show."""
    for item in items:
        if "sub" in item:
            shuffle_lists(rng, words, item["sub"])
    choice = rng.random()
    if choice < 0.2:
        rng.shuffle(items)
    elif choice < 0.45:
        if choice < 0.4:
            del items[rng.randrange(len(items))]
        if choice > 0.25:
            items.insert(rng.randint(0, len(items)), new_item(rng, words, rng.choice(STYLES), 0))


# tsvedit's arguments, with the item's path for @, and what they do to an item in its list.
EDITS = [
    (["set", "@/v", "2"], lambda items, item: item.update(v=2)),
    (["put", "@/added", "x"], lambda items, item: item.update(added="x")),
    (["put:yaml", "@/added", "{k: [x]}"], lambda items, item: item.update(added={"k": ["x"]})),
    (["set:yaml", "@/v", "[x]"], lambda items, item: item.update(v=["x"])),
    (["delete", "@/w"], lambda items, item: item.pop("w")),
    (["rename", "@/w", "u"], lambda items, item: item.update(u=item.pop("w"))),
    (["delete", "@"], lambda items, item: items.remove(item)),
    (["insert:yaml", "@", "{name: new}"], lambda items, item: items.insert(items.index(item), {"name": "new"})),
]


def dump(items, as_documents):
    return "".join(f"--- {json.dumps(item)}\n" for item in items) if as_documents else json.dumps(items) + "\n"


def save_edit(rng, items, as_documents):
    """Returns the rows that ask for something, the label of their item, and the edit."""
    _, item, indexes = rng.choice(list(walk(items)))
    is_document = as_documents and len(indexes) == 1
    arguments, edit = rng.choice(EDITS[:-1] if is_document else EDITS)
    path = ("" if as_documents else f"/{indexes[0]}") + "".join(f"/sub/{index}" for index in indexes[1:])
    write("f.yaml", dump(items, as_documents))
    rows = output("conf2tsv", "f.yaml").splitlines(keepends=True)
    seen = [row for row in rows if not as_documents or row.split("\t")[1] == str(indexes[0])]
    command = [argument.replace("@", path) or "." for argument in arguments]
    edited = output("tsvedit", *command, stdin="".join(seen)).splitlines(keepends=True)
    return "".join(row for row in edited if row not in rows), label(item), edit


def edited(items, wanted, edit):
    """None if the item is gone."""
    items = copy.deepcopy(items)
    for siblings, item, _ in walk(items):
        if label(item) == wanted:
            edit(siblings, item)
            return items
    return None


def apply(rows, items, as_documents):
    """The new data, or None for a refusal, which must leave the file whole."""
    write("f.yaml", dump(items, as_documents))
    if run("tsvpatch", stdin=rows)[0]:
        assert read("f.yaml") == dump(items, as_documents)
        return None
    return list(yaml.safe_load_all(read("f.yaml"))) if as_documents else yaml.safe_load(read("f.yaml"))


def moved(rng):
    """The edit lands on its own item or is refused, and it always lands if only other fields change."""
    words = (f"n{number}" for number in itertools.count())
    items, as_documents = new_list(rng, words, 1), rng.random() < 0.4
    rows, wanted, edit = save_edit(rng, items, as_documents)
    removes_item = edit is EDITS[-2][1]

    extended = copy.deepcopy(items)
    for _, item, _ in walk([] if removes_item else extended):
        item["more"] = rng.random()
    once = apply(rows, extended, as_documents)
    assert once == edited(extended, wanted, edit), (rows, extended)
    assert apply(rows, once, as_documents) in (None, once), (rows, once)

    for _ in range(4):
        later = copy.deepcopy(items)
        shuffle_lists(rng, words, later)
        assert apply(rows, later, as_documents) in (None, edited(later, wanted, edit) or later), (rows, items, later)


main({"moved": (moved, 40)})
