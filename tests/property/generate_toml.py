"""Random TOML 1.0 text, with tables in every form and their parts scattered over the file."""
KEYS = {"a": "a", "b": "b", "c": "'c'", "name": "name", "k-1": "k-1", "two words": '"two words"', "é": '"\\u00e9"',
        "7": "7", "x.y": '"x.y"', "": '""', "#": "'#'", "a/b": '"a/b"'}
SCALARS = ["1", "-2_000", "0x1F", "1.5", "-inf", "true", '"word"', "'it\\s'", '"a # b"', '""', '"é\u2028🚀"',
           "2030-01-02 03:04:05Z", "07:30:00", '"""\nfirst\n# second"""', "'''[x]\n'''"]


def interleaved(rng, lists):
    """Each list keeps its own order. Mostly they stay apart."""
    owners = [index for index, items in enumerate(lists) for _ in items]
    if rng.random() < 0.3:
        rng.shuffle(owners)
    rests = [iter(items) for items in lists]
    return [next(rests[owner]) for owner in owners]


class Generator:
    """`above` and `beside` map the path of an entry to the comment above it, and to the one that ends its line."""

    def __init__(self, rng, comments, rows_show_order=False):
        self.rows_show_order = rows_show_order
        self.rng, self.comment_rate = rng, 0.25 * comments
        self.above, self.beside, self.count = {}, {}, 0

    def chance(self, probability):
        return self.rng.random() < probability

    def keys(self, least=0):
        return self.rng.sample(list(KEYS), self.rng.randint(least, 4))

    def note(self, owners, path):
        if not self.chance(self.comment_rate):
            return ""
        self.count += 1
        owners[path] = f"note {self.count};"
        return "# " + owners[path]

    def line(self, path, text, margin=""):
        above, beside = self.note(self.above, path), "" if "\n" in text else self.note(self.beside, path)
        return f"{margin}{above}\n" * bool(above) + margin + text + f"  {beside}" * bool(beside) + "\n"

    def name(self, path):
        return self.rng.choice([".", ".", ".", " . "]).join(KEYS[key] for key in path if isinstance(key, str))

    def inline_pairs(self, path, prefix, depth):
        lists = [self.inline_pairs(path + (key,), prefix + (key,), depth - 1) if depth and self.chance(0.2)
                 else [f"{self.name(prefix + (key,))} = {self.value(path + (key,), depth - 1, False)}"]
                 for key in self.keys(bool(prefix))]
        return interleaved(self.rng, lists)

    def array(self, path, depth, may_break):
        count = self.rng.randrange(4)
        if not may_break or self.chance(0.5):
            return "[" + ", ".join(self.value(path + (i,), depth - 1, False) for i in range(count)) + "]"
        last_comma = self.chance(0.7)
        return "[\n" + "".join(
            self.line(path + (i,), self.value(path + (i,), depth - 1, True) + "," * (last_comma or i + 1 < count), "  ")
            for i in range(count)) + "]"

    def value(self, path, depth, may_break):
        if depth <= 0 or self.chance(0.55):
            return self.rng.choice(SCALARS if may_break else SCALARS[:-2])
        if self.chance(0.6):
            return self.array(path, depth, may_break)
        pad = self.rng.choice(["", " "])
        return "{" + pad + ", ".join(self.inline_pairs(path, (), depth - 1)) + pad + "}"

    def entry(self, path, prefix, depth):
        """The lines that it adds to its table's section, and the sections below that."""
        kind = self.rng.randrange(10) if depth else 9
        if kind == 0:
            return self.contents(path, prefix, depth, least=1)
        if kind < 3:
            return [], self.sections(path, depth, "[]")
        if kind == 3:
            return [], [text for i in range(self.rng.randint(1, 3)) for text in self.sections(path + (i,), depth, "[[]]")]
        pair = self.name(prefix) + self.rng.choice([" = ", " = ", "="]) + self.value(path, 2, True)
        return ["\n" * self.chance(0.1) + self.line(path, pair)], []

    def contents(self, path, prefix, depth, least=0):
        entries = [self.entry(path + (key,), prefix + (key,), depth - 1) for key in self.keys(least)]
        return [interleaved(self.rng, [entry[part] for entry in entries]) for part in (0, 1)]

    def sections(self, path, depth, brackets):
        lines, below = self.contents(path, (), depth)
        if brackets == "[]" and below and not lines and self.chance(0.7):
            return below
        if below and not lines and self.rows_show_order:
            lines = ["z = 0\n"]  # a header without keys has no row, so rows may not show where its table starts
        half = len(brackets) // 2
        own = "\n" * self.chance(0.8) + self.line(path, brackets[:half] + self.name(path) + brackets[half:])
        below.insert(self.rng.randint(0, len(below)) if brackets == "[]" and self.chance(0.2) else 0, own + "".join(lines))
        return below

    def text(self):
        lines, sections = self.contents((), (), 3)
        text = "".join(lines + sections).lstrip("\n")
        if text.startswith("#") or (self.comment_rate and self.chance(0.2)):
            text = "# The opening comment.\n\n" + text
        text = text.rstrip("\n") if self.chance(0.15) else text
        text = text.replace("\n", "\r\n") if self.chance(0.2) else text
        return "\ufeff" * self.chance(0.1) + text
