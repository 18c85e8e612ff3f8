"""Reading and editing JSON, and spelling numbers, against Python's json module and PyYAML."""
import copy
import json
import re
from decimal import Decimal

import yaml
from generate import TEXTS
from harness import main, output, read, row, run, write

KEYS = ["a", "b", "c", "name", "two words", "é🚀", "x/y~", "7", "", "<<", 'q"', "// no", "true"]
SCALARS = [0, -7, 10**30, 1.5, -2.5e-9, 1e22, True, False, None, "/* no */", "\x7f\uffff", *TEXTS]
STRING = r'"(?:\\.|[^"\\])*"'
COMMENT = r"//[^\r\n]*|/\*.*?\*/"


def data(rng, depth=3, least=0):
    if depth == 0 or (not least and rng.random() < 0.4):
        return rng.choice(SCALARS)
    if rng.random() < 0.4:
        return [data(rng, depth - 1) for _ in range(rng.randint(least, 4))]
    return {key: data(rng, depth - 1) for key in rng.sample(KEYS, rng.randint(least, 4))}


def entries(value):
    if isinstance(value, dict):
        return list(value.items())
    return list(enumerate(value)) if isinstance(value, list) else []


def segment(key):
    if isinstance(key, int):
        return str(key)
    return "~:" * key.isdigit() + key.replace("~", "~0").replace("/", "~1")


def rows_of(value, path, file, doc=0):
    if entries(value):
        return "".join(rows_of(child, f"{path}/{segment(key)}", file, doc) for key, child in entries(value))
    kind = {dict: "map", list: "seq", type(None): "null"}.get(type(value), type(value).__name__)
    return row(path, kind, value if kind == "str" else "" if kind in ("map", "seq") else json.dumps(value), file, doc)


def without_lines(rows):
    return re.sub(r"(?m)^([^\t]*\t\d+\t)[^\t]*", r"\g<1>0", rows)


def without_extras(text):
    """Without comments and last commas, for Python to read."""
    text = re.sub(f"({STRING})|{COMMENT}", lambda match: match[1] or " ", text, flags=re.S)
    return re.sub(rf"({STRING}|[\[{{,:][ \t\r\n]*,)|,(?=[ \t\r\n]*[\]}}])", lambda match: match[1] or "", text)


class Author:
    """Writes JSON as people do, and remembers which comments belong to which entry."""

    def __init__(self, rng, extras):
        self.rng, self.extras = rng, extras
        self.unit, self.newline = rng.choice(["  ", "    ", "\t"]), rng.choice(["\n", "\n", "\r\n"])
        self.above, self.beside, self.count = {}, {}, 0

    def comment(self, owners, path):
        if not self.extras or self.rng.random() > 0.3:
            return ""
        self.count += 1
        owners[path] = self.rng.choice(["// note %d;", "/* note %d; */"]) % self.count
        return owners[path]

    def gap(self):
        odd = self.rng.random() < 0.05
        return self.rng.choice([" ", self.newline, " /* odd */ " * self.extras]) if odd else ""

    def entry(self, key, child, path, margin):
        lead = "" if isinstance(key, int) else self.text(key) + self.rng.choice([": ", ": ", ":", " : "])
        return lead + self.text(child, path + (key,), margin)

    def line(self, key, child, path, margin, comma):
        above = self.comment(self.above, path + (key,))
        beside = "" if entries(child) else self.comment(self.beside, path + (key,))
        text = margin + self.entry(key, child, path, margin) + comma + (beside and " " + beside)
        return (above and margin + above + self.newline) + text + self.newline

    def text(self, value, path=(), margin=""):
        items = entries(value)
        if not items:
            return json.dumps(value, ensure_ascii=self.rng.random() < 0.5)
        opening, closing = "{}" if isinstance(value, dict) else "[]"
        commas = [","] * (len(items) - 1) + ["," * (self.extras and self.rng.random() < 0.3)]
        if margin is None or self.rng.random() < 0.3:
            space = self.rng.choice(["", " "])
            inside = space.join(self.gap() + self.entry(*item, path, None) + self.gap() + comma
                                for item, comma in zip(items, commas))
            return opening + inside + closing
        inside = "".join(self.line(*item, path, margin + self.unit, comma) for item, comma in zip(items, commas))
        return opening + self.newline + inside + margin + closing


def strict_object(pairs):
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a duplicate key")
    return dict(pairs)


def python_reads(text):
    def refuse(word):
        raise ValueError(word)

    try:
        value = json.loads(without_extras(text), object_pairs_hook=strict_object, parse_constant=refuse)
        json.dumps(value, ensure_ascii=False).encode()
    except ValueError:
        return False
    return True


def reading(rng):
    documents = [data(rng) for _ in range(rng.randint(1, 3))]
    write("f.json", "\n".join(Author(rng, True).text(document) for document in documents))
    expected = "".join(rows_of(document, "", "f.json", doc) for doc, document in enumerate(documents))
    assert without_lines(output("json2tsv", "f.json")) == expected


def verdicts(rng):
    text = Author(rng, True).text(data(rng, 2, 1))
    at = rng.randrange(len(text))
    piece = rng.choice([*'{}[]",:\\/*0-+.eE \t\n\0\xa0', "", "\\u", "\\ud83d", "NaN", "//", "/*", "true"])
    text = text[:at] + piece + text[at + rng.randrange(2):]
    write("f.json", text)
    status, rows, _ = run("json2tsv", "f.json")
    assert status in (0, 2)
    is_one_document = status == 0 and "f.json\t1\t" not in rows and without_extras(text).strip() != ""
    assert is_one_document == python_reads(text), text


class Editor:
    """Makes random rows for a document, and works out the data that they lead to."""

    def __init__(self, rng, least=0):
        self.rng, self.least, self.rows, self.gone, self.kept = rng, least, [], set(), set()

    def new_value(self, path):
        value = data(self.rng, 2)
        self.rows.append(rows_of(value, path, "f.json"))
        return value

    def child(self, value, path, keys):
        if self.rng.random() < 0.15 and not entries(value):
            if value is not None:
                self.rows.append(row(path, "del", "", "f.json"))
            return self.new_value(path)
        self.kept.add(keys)
        return self.edit(value, path, keys) if isinstance(value, (dict, list)) else value

    def survivors(self, value, path, keys):
        result = []
        for key, child in entries(value):
            if len(result) >= self.least and self.rng.random() < 0.2:
                self.rows.append(row(f"{path}/{segment(key)}", "del", "", "f.json"))
                self.gone.add(keys + (key,))
            else:
                result.append([key, self.child(child, f"{path}/{segment(key)}", keys + (key,))])
        return result

    def move(self, items, path):
        moved, target = self.rng.sample(items, 2)
        self.rows.append(row(f"{path}/{segment(moved[0])}", "before", segment(target[0]), "f.json"))
        items.remove(moved)
        items.insert(items.index(target), moved)

    def edit(self, value, path="", keys=()):
        items, action = self.survivors(value, path, keys), self.rng.randrange(6)
        if action == 0 and len(items) > 1:
            self.move(items, path)
        if action == 1 and items:
            at = self.rng.randrange(len(items))
            if isinstance(value, list):
                items.insert(at, [None, self.new_value(f"{path}/~+{items[at][0]}")])
            else:
                self.rows.append(row(f"{path}/{segment(items[at][0])}", "rename", "ré/named", "f.json"))
                items[at][0] = "ré/named"
        if action == 2:
            items.append(["new", self.new_value(f"{path}/{'new' if isinstance(value, dict) else len(value)}")])
        return dict(items) if isinstance(value, dict) else [child for _, child in items]

    def apply(self, text):
        write("f.json", text)
        if self.rows:
            self.rng.shuffle(self.rows)
            output("tsvpatch", stdin="".join(self.rows))
        return read("f.json")


def check_comments(author, editor, old, new):
    """An entry's comments stay with it, and go when it goes."""
    for keys, comment in [*author.above.items(), *author.beside.items()]:
        is_gone = any(keys[:length] in editor.gone for length in range(len(keys) + 1))
        assert new.count(comment) == (not is_gone), (comment, old, new)
    for keys in editor.kept & author.beside.keys():
        value_before = rf"({STRING}|[\w.+-]+),? {re.escape(author.beside[keys])}"
        assert re.findall(value_before, new) == re.findall(value_before, old), (keys, old, new)
    for keys in editor.kept & author.above.keys():
        token_below = rf"{re.escape(author.above[keys])}\s*({STRING}|\S)"
        found = re.findall(token_below, new)
        assert found in (re.findall(token_below, old), ['"ré/named"']), (keys, old, new)


def patching(rng):
    document, author, editor = data(rng, 3, 1), Author(rng, rng.random() < 0.7), Editor(rng)
    old = author.text(document) + author.newline
    expected = editor.edit(copy.deepcopy(document))
    new = editor.apply(old)
    found = json.loads(without_extras(new) if author.extras else new)
    assert json.dumps(found) == json.dumps(expected), (old, editor.rows, new)
    check_comments(author, editor, old, new)


def layout(rng):
    """A file that a program has written comes out as that program would write the new data."""
    options = rng.choice([{"indent": 2}, {"indent": 4}, {"indent": "\t"}, {}, {"separators": (",", ":")},
                          {"indent": 2, "separators": (",", " : ")}])
    newline = rng.choice(["\n", "\r\n"])

    def dump(value):
        text = json.dumps(value, ensure_ascii=False, **options).replace("\n", newline) + newline
        return re.sub(r"\\u00(1b)|[\x7f\x85\u2028\ufeff\uffff]", lambda match: "\\u%04X" % (ord(match[0]) if not match[1] else 27), text)

    document, editor = {"first": 1, "second": data(rng, 3, 1)}, Editor(rng, 2)
    expected = editor.edit(copy.deepcopy(document))
    assert editor.apply(dump(document)) == dump(expected), (dump(document), editor.rows)


def old_number(rng):
    def digits(choices="0012789"):
        return "".join(rng.choices(choices + "_", k=rng.randint(0, rng.choice([3, 30]))))

    return rng.choice(["", "-", "+"]) + rng.choice([
        f"1{digits()}", f"01{digits('017')}", f"0x1{digits('09aF')}", f"0b1{digits('01')}", f"1{digits()}:05:59",
        f"0{digits()}.{digits()}", f"1.{digits()}e-{rng.randrange(99)}"])


def numbers(rng):
    """Numbers keep their value from YAML 1.1 to JSON, and from JSON to YAML of either version."""
    source = "".join(f"- {old_number(rng)}\n" for _ in range(50))
    text = output("tsv2yaml", "--json", "--yaml", "1.1", stdin=output("yaml2tsv", stdin=source))
    assert repr(json.loads(text)) == repr(yaml.safe_load(source))
    text = text.replace("]", f",{rng.randrange(99)}{rng.choice(['e', 'E+', '.50e', 'e-'])}{rng.randrange(99)}]")
    written = output("tsv2yaml", stdin=output("json2tsv", stdin=text))
    assert "!" not in written and repr(yaml.safe_load(written)) == repr(json.loads(text))
    again = output("tsv2yaml", "--json", stdin=output("yaml2tsv", stdin=written))
    assert json.loads(again, parse_float=Decimal) == json.loads(text, parse_float=Decimal)


main({"reading": (reading, 100), "verdicts": (verdicts, 300), "patching": (patching, 300), "layout": (layout, 200),
      "numbers": (numbers, 20)})
