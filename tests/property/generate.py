"""Random YAML text, in as many of the ways people write it as possible."""
import json

TEXTS = ["x", "two words", "", " pad ", "a: b", "a #b", "- x", "-", "1.10", "12", "null", "no", "~", "it's", 'q"q',
         "x\ny", "x\n", "x\n\n", " x\ny", "\n\nx", "a\n\tb", "\t", "\\", "*a", "&a", "!t", "{a}", "a,b]", "a/b~c", "<<",
         "é🚀", "\0\x1b\x85\u2028", "\ufeffx", "---", "... x", "? x", "%x", "x:", "w " * 60 + "w", "k" * 1100]
KEYS = ["a", "b", "c", "name", "two words", "é", "x/y", "-", "k1", "k2", "k3", "'7'", "200", "'on'", '"q"']
SCALARS = ["1", "-2", "1.5", "true", "~", "null", "word", "two words", "é🚀", "'it''s'", '"tab\\t"', "''", "a#b"]


class Generator:
    def __init__(self, rng, anchors):
        self.rng, self.uses_anchors = rng, anchors
        self.step, self.dash_step = rng.choice([2, 2, 4, 1]), rng.choice([0, 2])
        self.comments, self.anchors, self.mappings, self.names = 0, [], [], 0

    def chance(self, probability):
        return self.rng.random() < probability

    def comment(self, lead="  "):
        if not self.chance(0.2):
            return ""
        self.comments += 1
        return f"{lead}# note {self.comments};"

    def gap(self, indent):
        comment = self.comment(" " * indent)
        return "\n" * self.chance(0.1) + comment + "\n" * bool(comment)

    def keys(self, least):
        return self.rng.sample(KEYS, self.rng.randint(least, 4))

    def flow(self, depth, indent):
        if self.anchors and self.chance(0.1):
            return "*" + self.rng.choice(self.anchors) + " "
        if depth == 0 or self.chance(0.5):
            return self.rng.choice(SCALARS)
        return self.brackets(depth, indent)

    def brackets(self, depth, indent):
        keyed = self.chance(0.5)
        entries = [(f"{key if key != '-' else 'z'}: " if keyed else "") + self.flow(depth - 1, indent + 2)
                   for key in self.keys(0)]
        opening, closing = "{}" if keyed else "[]"
        if not entries or self.chance(0.6):
            return opening + self.rng.choice([", ", ",", " , "]).join(entries) + closing
        last_comma, margin = self.chance(0.5), " " * (indent + 2)
        lines = [margin + entry + "," * (last_comma or i + 1 < len(entries)) + self.comment()
                 for i, entry in enumerate(entries)]
        return "\n".join([opening, *lines, margin + closing])

    def scalar(self, indent):
        margin, kind = " " * (indent + 2), self.rng.randrange(8)
        if kind == 0:
            header = self.rng.choice(["|", "|-", ">", ">-", "|2"])
            return f" {header}{self.comment()}\n{margin}first line\n{margin}second\n"
        if kind == 1:
            quote = self.rng.choice(["", "'", '"'])
            return f" {quote}wrapped over\n{margin}two lines{quote}\n"
        if kind == 2:
            return self.comment() + "\n"
        if kind == 3:
            return " " + json.dumps(self.rng.choice(TEXTS[:30]), ensure_ascii=False) + self.comment() + "\n"
        return " " + self.rng.choice(SCALARS) + self.comment() + "\n"

    def block(self, depth, indent, keyed):
        text = ""
        if keyed and self.mappings and self.chance(0.4):
            names = [f"*{name}" for name in self.rng.sample(self.mappings, min(len(self.mappings), 2))]
            text = " " * indent + "<<: " + self.rng.choice([names[0], f"[{', '.join(names)}]"]) + "\n"
        for key in self.keys(1):
            lead = f"{key}:" if keyed else "-"
            text += self.gap(indent) * bool(text) + " " * indent + lead + self.value(depth - 1, indent, not keyed)
        return text

    def value(self, depth, indent, after_dash):
        if self.anchors and self.chance(0.15):
            return f" *{self.rng.choice(self.anchors)}{self.comment()}\n"
        self.names += 1
        name = f"n{self.names}" if self.uses_anchors and self.chance(0.3) else ""
        kind = self.rng.randrange(5) if depth > 0 else 4
        if kind < 2:
            inner = indent + (2 if after_dash else self.step if kind == 0 else self.dash_step)
            compact = after_dash and not name and self.chance(0.8)
            text = self.block(depth, inner, kind == 0)
            text = " " + text.lstrip(" ") if compact else self.comment() + "\n" + text
        elif kind == 2:
            text = " " + self.brackets(depth, indent) + self.comment() + "\n"
        else:
            text = self.scalar(indent)
        self.anchors += [name] * bool(name)
        self.mappings += [name] * (bool(name) and kind == 0)
        return f" &{name}" * bool(name) + text

    def document(self):
        self.anchors, self.mappings = [], []
        if self.chance(0.1):
            return self.brackets(3, 0) + "\n"
        return self.gap(0) + self.block(3, 0, self.chance(0.7))


def yaml_text(rng, anchors=False, most_documents=2):
    generator = Generator(rng, anchors)
    documents = [generator.document() for _ in range(rng.choice([1, 1, most_documents]))]
    text = rng.choice(["", "", "---\n"]) + "---\n".join(documents)
    text = text.rstrip("\n") if generator.chance(0.15) else text
    text = text.replace("\n", "\r\n") if generator.chance(0.2) else text
    return "\ufeff" * generator.chance(0.1) + text


def python_value(rng, depth):
    kind = rng.randrange(7 if depth else 5)
    if kind == 5:
        return [python_value(rng, depth - 1) for _ in range(rng.randrange(3))]
    if kind == 6:
        return {key: python_value(rng, depth - 1) for key in rng.sample(TEXTS, rng.randrange(3))}
    return rng.choice(TEXTS) if kind < 3 else rng.choice([7, -1.25, True, None])
