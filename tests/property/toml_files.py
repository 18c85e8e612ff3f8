"""Properties of reading, writing and patching TOML. Python's tomllib, which reads TOML 1.0, says what a text means."""
import datetime
import json
import re
import tomllib

from generate import TEXTS
from generate_toml import Generator
from harness import ESCAPES, main, output, read, row, run, write

TYPES = {dict: "map", list: "seq", str: "str", int: "int", float: "float", bool: "bool"}
SCALARS = [7, -1.25, 1e30, True, datetime.date(2031, 2, 3), datetime.time(8, 30)]


def load(text):
    return tomllib.loads(text.removeprefix("\ufeff"))


def typed(value):
    """Tells 1 from True, which == does not."""
    if isinstance(value, dict):
        return {key: typed(child) for key, child in value.items()}
    return [typed(item) for item in value] if isinstance(value, list) else repr(value)


def children(value):
    return list(value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else [])


def segment(key):
    return str(key) if isinstance(key, int) else "~:" * key.isdigit() + key.replace("~", "~0").replace("/", "~1")


def spelled(path):
    return "".join("/" + segment(key) for key in path)


def rows_of(value, path):
    text = "" if isinstance(value, (dict, list)) else json.dumps(value) if isinstance(value, bool) else str(value)
    return row(path, TYPES.get(type(value), "date"), text, "f.toml") + "".join(
        rows_of(child, f"{path}/{segment(key)}") for key, child in children(value))


def random_value(rng, depth):
    kind = rng.randrange(7 if depth else 4)
    if kind == 4:
        return [random_value(rng, depth - 1) for _ in range(rng.randrange(3))]
    if kind == 5:
        return [random_table(rng, depth) for _ in range(rng.randint(1, 2))]
    return random_table(rng, depth) if kind == 6 else rng.choice(TEXTS if kind < 2 else SCALARS)


def random_table(rng, depth):
    return {key: random_value(rng, depth - 1) for key in rng.sample(TEXTS[:-1], rng.randrange(4))}


class Editor:
    """Changes data at random, and notes the rows that ask for the same."""

    def __init__(self, rng, comments):
        self.rng, self.rows, self.rate = rng, [], rng.choice([0.03, 0.1, 0.3])
        self.new_paths = {}  # of the entries that stay, by their old paths
        self.comments = comments  # by old path, those that end a line
        self.removed = []
        self.orders = []  # the new path of a table, a key, and the key that it must precede

    def chance(self):
        return self.rng.random() < self.rate

    def ask(self, path, kind, value=""):
        self.rows.append(row(spelled(path), kind, value, "f.toml"))

    def add(self, path, value=None):
        value = random_value(self.rng, 2) if value is None else value
        self.rows.append(rows_of(value, path))
        return value

    def survivors(self, value, path):
        for key in [key for key, _ in children(value)]:
            if self.chance():
                self.ask(path + (key,), "del")
                self.removed.append(path + (key,))
            else:
                yield key

    def move_one(self, keys, path):
        if len(keys) < 2 or not (self.chance() or self.chance()):
            return None
        sibling, moved = sorted(self.rng.sample(keys, 2), key=keys.index)
        if isinstance(moved, int) and self.rng.random() < 0.5:
            sibling, moved = moved, sibling
        self.ask(path + (moved,), "before", segment(sibling))
        keys.remove(moved)
        keys.insert(keys.index(sibling), moved)
        return moved, sibling

    def array(self, array, path, new_path):
        indexes, result = list(self.survivors(array, path)), []
        move = self.move_one(indexes, path)
        like = random_table(self.rng, 2) if array and isinstance(array[0], dict) and not self.chance() else None
        for index in indexes:
            if not move and self.chance():
                result.append(self.add(f"{spelled(path)}/~+{index}", like))
            result.append(self.value(array[index], path + (index,), new_path + (len(result),)))
        if self.chance():
            result.append(self.add(f"{spelled(path)}/{len(array)}", like))
        return result

    def table(self, table, path, new_path):
        keys, result = list(self.survivors(table, path)), {}
        fresh = self.rng.sample([text for text in TEXTS[:-1] if text not in table], 12)
        names = {key: fresh.pop() if self.chance() else key for key in keys}
        while len(fresh) > 4 and self.chance():
            keys.append(key := fresh.pop())
            names[key] = key
        for key in keys:
            if key not in table:
                result[key] = self.add(spelled(path + (key,)))
                continue
            if names[key] != key:
                self.ask(path + (key,), "rename", names[key])
            result[names[key]] = self.value(table[key], path + (key,), new_path + (names[key],))
        if move := self.move_one(keys, path):
            self.orders.append((new_path, names[move[0]], names[move[1]]))
        return result

    def value(self, value, path, new_path):
        if path and self.chance():
            if isinstance(value, (dict, list)):
                self.ask(path, "del")
                return self.add(spelled(path))
            self.new_paths[path] = new_path
            return self.add(spelled(path), self.rng.choice(TEXTS + SCALARS))
        self.new_paths[path] = new_path
        if path in self.comments and self.chance():
            self.comments[path] += " changed"
            self.ask(path, "comment", self.comments[path])
        if isinstance(value, (dict, list)):
            return (self.table if isinstance(value, dict) else self.array)(value, path, new_path)
        return value


def comments_beside():
    rows = [line.split("\t") for line in output("toml2tsv", "--comments", "f.toml").split("\n")[:-1]]
    return {fields[5]: fields[3] for fields in rows if fields[4] == "comment"}


def check_comments(generator, editor, after):
    beside = comments_beside()
    for path, note in generator.beside.items():
        if path in editor.new_paths:
            assert beside.get(note) == spelled(editor.new_paths[path]).translate(ESCAPES), note
    for path, note in generator.above.items():
        if path in editor.new_paths:
            assert re.search(f"# {note}\r?\n *[^\r\n ]", after), note
    for path, note in [*generator.above.items(), *generator.beside.items()]:
        assert note not in after or not any(path[:len(gone)] == gone for gone in editor.removed), note


def check_order(editor, data):
    for path, key, sibling in editor.orders:
        table = data
        for step in path:
            table = table[step]
        assert list(table).index(key) < list(table).index(sibling), (path, key, sibling)


def patch(rng):
    generator = Generator(rng, comments=rng.random() < 0.6)
    editor = Editor(rng, generator.beside)
    write("f.toml", before := generator.text())
    wanted = editor.value(load(before), (), ())
    status, _, message = run("tsvpatch", stdin=(rows := "".join(editor.rows)))
    after = read("f.toml")
    try:
        if status:
            # A table that must give up its header can have comments for which no place is left.
            assert status == 2 and after == before and "comment" in message and generator.count
            return
        assert typed(load(after)) == typed(wanted)
        check_order(editor, load(after))
        check_comments(generator, editor, after)
        assert "\r\n" not in before or not re.search("(?<!\r)\n", after)
        assert after.startswith("\ufeff") == before.startswith("\ufeff")
    except Exception as error:
        raise AssertionError(f"\n{before}\n=====\n{rows}=====\n{after}\n=====\n{message}") from error


def difference(rng):
    """A key that is only added goes where TOML wants it, so another round may have to move it."""
    write("a.toml", story := Generator(rng, comments=False, rows_show_order=True).text())
    write("b.toml", Generator(rng, comments=False, rows_show_order=True).text())
    wanted = load(read("b.toml"))
    if not wanted:
        return  # tsvdiff writes no rows that would wipe a file.
    for _ in range(3):
        output("tsvpatch", stdin=(rows := run("tsvdiff", "--ordered", "a.toml", "b.toml")[1]))
        story += f"\n=====\n{rows}=====\n{read('a.toml')}"
        assert typed(load(read("a.toml"))) == typed(wanted), story
    assert repr(load(read("a.toml"))) == repr(wanted), story


def round_trip(rng):
    write("f.toml", Generator(rng, comments=True).text())
    assert typed(load(output("tsv2yaml", "--toml", stdin=output("toml2tsv", "f.toml")))) == typed(load(read("f.toml")))
    table = random_table(rng, 4)
    assert typed(load(output("tsv2yaml", "--toml", stdin=rows_of(table, "")))) == typed(table)


main({"patch": (patch, 400), "difference": (difference, 150), "round-trip": (round_trip, 100)})
