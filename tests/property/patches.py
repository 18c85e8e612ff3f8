"""Properties of tsvpatch: the three-way merge, and the rows that restructure a YAML file."""
import json
import re

import yaml
from data import children, load, rows_of, segment, typed
from generate import TEXTS, python_value, yaml_text
from harness import check_diff, main, output, read, row, run, unescape, write


def plain_value(rng, depth):
    """Few different values, so that an edit that lands on the wrong one would often seem to fit."""
    kind = rng.randrange(5 if depth else 2)
    if kind < 2:
        return rng.choice(["a", "b", "c"])
    if kind == 2:
        return [plain_value(rng, depth - 1) for _ in range(rng.randint(1, 3))]
    return {key: plain_value(rng, depth - 1) for key in rng.sample("pqrs", rng.randint(1, 3))}


def leaves(value, path=()):
    if not isinstance(value, (dict, list)):
        return {path: value}
    return {place: leaf for key, child in children(value) for place, leaf in leaves(child, (*path, key)).items()}


def at(value, path):
    for key in path:
        value = value[key]
    return value


def change_later(rng, documents):
    """What someone else does to the file: a new value, key, item or document, or one less."""
    path = rng.choice(list(leaves(documents)))
    path = path[:rng.randint(2 - (rng.random() < 0.1), len(path))]
    parent, choice = at(documents, path[:-1]), rng.randrange(4)
    if choice == 0 and len(parent) > 1:
        del parent[path[-1]]
    elif choice == 1 and isinstance(parent, list):
        parent.insert(rng.randint(0, len(parent)), {"p": plain_value(rng, 1)})
    elif choice == 1:
        parent["new"] = "a"
    elif len(path) > 1:
        parent[path[-1]] = rng.choice(["a", "later"])


def lengths(documents, path):
    return [len(at(documents, path[:i])) for i, key in enumerate(path) if isinstance(key, int)]


def keeps_identity(old, later, path):
    """Whether nothing has changed that could identify an item or a document on the path."""
    for depth in range(len(old) == 1, len(path) - 1):
        if isinstance(at(old, path[:depth]), list):
            return repr(at(old, path[:depth])) == repr(at(later, path[:depth]))
    return True


def merge(rng):
    name, dump = rng.choice([("f.yaml", yaml.dump_all), ("f.jsonl", lambda all: "\n".join(map(json.dumps, all)))])
    parse = load if name == "f.yaml" else lambda text: list(map(json.loads, text.strip().splitlines()))
    write(name, dump([{key: plain_value(rng, 3) for key in "xyz"} for _ in range(rng.choice([1, 1, 3]))]))
    old, later = parse(read(name)), parse(read(name))
    share, edited, rows = rng.choice([1, 1, 0.5]), {}, []
    for path, line in zip(leaves(old), output("conf2tsv", name).splitlines(), strict=True):
        if rng.random() < 0.15:
            edited[path] = f"edit {len(edited)}"
            rows.append(line[:-1] + edited[path] + "\n")
        elif rng.random() < share:
            rows.append(line + "\n")
    if rng.random() < 0.3:
        rng.shuffle(rows)
    for _ in range(rng.randrange(3)):
        change_later(rng, later)
    write(name, text := ("# new\n" if name == "f.yaml" else "\n") + dump(later))
    status, _, message = run("tsvpatch", stdin="".join(rows))
    story = f"\n{dump(old)}\n=====\n{''.join(rows)}=====\n{text}\n=====\n{read(name)}\n=====\n{message}"
    fits = all(leaves(later).get(path) == at(old, path) and lengths(later, path) == lengths(old, path) for path in edited)
    if status == 1:
        assert not edited and read(name) == text, story
        return
    if status:
        assert status == 2 and read(name) == text and "conflict" in message, story
        assert not (fits and share == 1 and all(keeps_identity(old, later, path) for path in edited)), story
        return
    assert fits, story
    for path, value in edited.items():
        at(later, path[:-1])[path[-1]] = value
    assert parse(read(name)) == later, story
    once = read(name)
    run("tsvpatch", stdin="".join(rows))
    assert read(name) == once, story


class Restructurer:
    """Changes data at random, and collects the rows that ask for it and where each entry has gone."""

    def __init__(self, rng):
        self.rng, self.rows, self.moves, self.comments = rng, [], {}, {}

    def chance(self, probability):
        return self.rng.random() < probability

    def emit(self, place, kind, value=""):
        self.rows.append(row(place[1], kind, value, doc=place[0]))

    def add(self, place):
        value = python_value(self.rng, 2) if place[1] else {"new": python_value(self.rng, 1)}
        self.rows.append(rows_of(value, place[1], place[0]))
        return value

    def entries(self, old, place):
        """[(its place in the rows, its key, its data, whether it is new)] in the new order."""
        below = (lambda text: (text[1:], "")) if place is None else (lambda text: (place[0], place[1] + text))
        entries, taken = [], set(old) if isinstance(old, dict) else set()
        for key, child in [*children(old), (len(old), self)]:
            for rank in range(self.rng.choice([0] * 12 + [1, 2]) * isinstance(old, list)):
                new = below(f"/~+{key}" + f".{rank}" * (rank > 0))
                entries.append([new, None, self.add(new), True])
            if child is not self:
                entries.append([below(segment(key, old)), key, child, False])
        if isinstance(old, dict) and self.chance(0.2) and (key := self.rng.choice(TEXTS)) not in taken:
            entries.append([below(segment(key, old)), key, self.add(below(segment(key, old))), True])
            taken.add(key)
        for entry in entries:
            if isinstance(old, dict) and not entry[3] and self.chance(0.08) and (key := self.rng.choice(TEXTS[:-1])) not in taken:
                self.emit(entry[0], "rename", key)
                entry[1] = key
                taken.add(key)
        return self.reorder(entries)

    def reorder(self, entries):
        if len(entries) < 2 or not self.chance(0.25):
            return entries
        moving = self.rng.sample(entries, self.rng.randint(1, len(entries) - 1))
        order = [entry for entry in entries if not any(entry is other for other in moving)]
        for entry in moving:
            order.insert(self.rng.randrange(len(order) + all(not other[0][1].endswith("/-") for other in entries)), entry)
        for entry, successor in zip(order, [*order[1:], None]):
            if any(entry is other for other in moving):
                self.emit(entry[0], "before", "-" if not successor else successor[0][1].rpartition("/")[2] if successor[0][1] else successor[0][0])
        return order

    def collection(self, old, place, new_place):
        new = type(old)()
        for own, key, child, is_new in self.entries(old, place):
            if not is_new and self.chance(0.08):
                self.emit(own, "del")
                continue
            key = len(new) if isinstance(new, list) else key
            own_new = (str(key), "") if place is None else (new_place[0], new_place[1] + segment(key, new))
            if not is_new:
                self.moves[own] = own_new
                child = self.value(child, own, own_new)
            new.append(child) if isinstance(new, list) else new.update({key: child})
        return new

    def value(self, old, place, new_place):
        if isinstance(old, (dict, list)):
            return self.collection(old, place, new_place)
        if self.chance(0.1):
            old = python_value(self.rng, 0)
            self.rows.append(rows_of(old, place[1], place[0]))
        return old


def in_order(value):
    if isinstance(value, dict):
        return [(key, in_order(child)) for key, child in value.items()]
    return [in_order(item) for item in value] if isinstance(value, list) else repr(value)


def line_comments(name):
    fields = [map(unescape, line.split("\t")) for line in output("yaml2tsv", "--comments", name).split("\n")[:-1]]
    return {(doc, path.lstrip(".")): value for _, doc, _, path, kind, value in fields if kind == "comment"}


def comments_above(text):
    """For each key or item that starts a line, the comment right above it, by PyYAML's marks."""
    found, lines = {}, text.replace("\r", "").lstrip("\ufeff").split("\n")

    def visit(node, data, place):
        pairs = node.value if isinstance(node, yaml.MappingNode) else [(item, item) for item in node.value]
        for (key, child), (first, value) in zip(children(data), pairs):
            own, line = (place[0], place[1] + segment(key, data)), first.start_mark.line
            lead = lines[line][:first.start_mark.column].strip() if line < len(lines) else "?"
            if lead == "-" * (first is value) and line and lines[line - 1].lstrip(" -").startswith("#"):
                found[own] = lines[line - 1].lstrip(" -"), lines[line - 1].index("#") == len(lines[line]) - len(lines[line].lstrip())
            if isinstance(child, (dict, list)):
                visit(value, child, own)

    for doc, (node, data) in enumerate(zip(yaml.compose_all("\n".join(lines), yaml.CSafeLoader), load(text))):
        if isinstance(data, (dict, list)):
            visit(node, data, (str(doc), ""))
    return found


def check_comments(before, after, old_comments, moves, story):
    for place, comment in old_comments.items():
        assert place not in moves or f"# {comment}" in after, story
    new_comments = line_comments("f.yaml")
    for place, comment in new_comments.items():
        owner = next((old for old, text in old_comments.items() if text == comment), None)
        # A dash's line is also its first key's, and a line's comment may pass between the two.
        assert owner not in moves or (place[1] + "/").startswith(moves[owner][1] + "/") or moves[owner][1].startswith(place[1]), story
    new_above = comments_above(after)
    for place, (comment, is_aligned) in comments_above(before).items():
        is_opening = re.search(r"(\A\ufeff?|---)\s*" + comment, before)
        if place in moves and is_aligned and not is_opening and f" {comment}" not in re.findall(r"(?m)^ *-( #.*;)", before):
            assert comment in after and new_above.get(moves[place], (comment,))[0] == comment, story


def restructure(rng):
    anchors = rng.random() < 0.3
    write("f.yaml", before := yaml_text(rng, anchors, most_documents=3))
    old_comments, change = line_comments("f.yaml"), Restructurer(rng)
    wanted = change.collection(load(before), None, None)
    rng.shuffle(change.rows)
    rows = "".join(change.rows)
    diff = run("tsvpatch", "--diff", stdin=rows)[1]
    status, _, message = run("tsvpatch", stdin=rows)
    after = read("f.yaml")
    story = f"\n{before}\n=====\n{rows}=====\n{after}\n=====\n{message}"
    if status:
        assert status == 2 and after == before, story
        assert anchors and re.search("anchor|merge key", message), story
        return
    compare = typed if "<<:" in before else in_order
    assert compare(load(after)) == compare(wanted), story
    assert "\r\n" not in before or not re.search("(?<!\r)\n", after), story
    if not anchors:
        check_comments(before, after, old_comments, change.moves, story)
    check_diff("f.yaml", before, after, diff, story)


def comment(rng):
    write("f.yaml", before := yaml_text(rng, most_documents=3))
    rows, wanted = "", line_comments("f.yaml")
    for line in output("yaml2tsv", "--comments", "f.yaml").split("\n")[:-1]:
        fields = line.split("\t")
        if fields[4] == "comment" and rng.random() < 0.5:
            fields[5] = wanted[fields[1], fields[3].lstrip(".")] = rng.choice(["", "new", "# more", "é: [x"])
        elif fields[5] == "word":
            fields[5] = "other word"
        rows += "\t".join(fields) + "\n"
    diff = run("tsvpatch", "--diff", stdin=rows)[1]
    output("tsvpatch", stdin=rows)
    after = read("f.yaml")
    story = f"\n{before}\n=====\n{rows}=====\n{after}"
    assert line_comments("f.yaml") == {place: text for place, text in wanted.items() if text}, story
    assert repr(load(after)) == repr(load(before)).replace("'word'", "'other word'"), story
    check_diff("f.yaml", before, after, diff, story)


main({"merge": (merge, 200), "restructure": (restructure, 300), "comment": (comment, 100)})
