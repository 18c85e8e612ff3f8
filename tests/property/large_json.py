"""One large JSON document gives the same rows and the same errors on one thread and on several."""
import json

from harness import main, run, write


def random_value(rng, depth):
    kind = rng.choice("oolsn" if depth else "sn")
    if kind == "o":
        return {key: random_value(rng, depth - 1) for key in rng.sample(["id", "a", "b", "c"], rng.randint(0, 3))}
    if kind == "l":
        return [random_value(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    return rng.choice(['},{"id":', ",\n", "é", "plain text"]) if kind == "s" else rng.randrange(10**6)


def damage(rng, text):
    at = text.index(",", rng.randrange(len(text) * 9 // 10)) + 1
    return text[:at] + rng.choice([",", "/* c */", "// c\n", '"k7":0,', '"//":0,"//":1,', "[" * 300, "]", "\r"]) + text[at:]


def threads(rng):
    entries = [{"id": number, "v": random_value(rng, 3)} if rng.random() < 0.9 else [number] for number in range(9000)]
    collection = rng.choice([entries, {f"k{number}": entry for number, entry in enumerate(entries)}])
    layout = rng.choice([{"indent": 2}, {"indent": "\t"}, {"separators": (",", ":")}, {}])
    text = json.dumps({"first": collection, "second": entries[:rng.choice([1, 5000])]}, **layout)
    text = text.replace("\n", rng.choice(["\n", "\r\n"]))
    for variant in (text, damage(rng, text)):
        write("f.json", variant)
        for command in (["json2tsv", "f.json"], ["tsvedit", "--diff", "set", "/*/*/id", "0", "put", "/k", "1", "--in", "f.json"]):
            assert run(*command, "-j3") == run(*command, "-j1"), command
        assert run("json2tsv", "--comments", "-j3", "f.json") == run("json2tsv", "--comments", "-j1", "f.json")


main({"threads": (threads, 4)})
