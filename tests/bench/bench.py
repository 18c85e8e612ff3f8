"""The benchmark: prints the tables that BENCHMARKS.md sums up. Usage: bench.py [SECTION...]

BUILD in the environment is the build directory. YQ is mikefarah's yq and SOURCEMETA is Sourcemeta's
jsonschema, as other programs have those names. A peer that is missing is left out.
"""
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from functools import cache

import shapes

KB, MB = 10**3, 10**6
SIZES = (KB, MB, 10 * MB, 100 * MB)
YAML_SHAPES = [shape for shape in shapes.SHAPES if shape not in shapes.SUFFIXES]
AWK = "mawk -F'\t' -v OFS='\t' '{ sub(/old/, \"new\", $6); print }'"
SED = "sed 's/\told$/\tnew/'"
MODES = ("--diff", "--lint", "--names", "--check", "--in")
YQ, SOURCEMETA = os.environ.get("YQ"), os.environ.get("SOURCEMETA")


def shell(command):
    subprocess.run(command, shell=True, check=True)


def words(command):
    """Without a shell where none is needed, so that its start is not counted."""
    return shlex.join(["sh", "-c", command]) if set("|<*;") & set(command.split("'")[0] + command.split("'")[-1]) else command


def measure(command, prepare="true"):
    """The best wall time in ms and the peak memory of the largest process in MB."""
    shell(prepare)
    first = subprocess.run(["time", "-f", "%e %M", *shlex.split(words(command))], stdout=subprocess.DEVNULL,
                           stderr=subprocess.PIPE, text=True)
    if first.returncode > 1:
        sys.exit(f"{command}: {first.stderr[-500:]}")
    seconds, kilobytes = map(float, first.stderr.split()[-2:])
    runs = max(2, min(200, int(0.5 / (seconds + 0.002)))) if prepare == "true" else 3
    subprocess.run(["hyperfine", "-N", "-i", "--runs", str(runs), "--export-json", "times.json",
                    *["--prepare", shlex.join(["sh", "-c", prepare])] * (prepare != "true"), words(command)],
                   check=True, capture_output=True)
    with open("times.json") as file:
        return json.load(file)["results"][0]["min"] * 1000, kilobytes * 1024 / MB


def number(value):
    return f"{value:,.0f}" if value >= 20 else f"{value:.1f}" if value >= 2 else f"{value:.2f}"


def line(*cells):
    print("| " + " | ".join(number(c) if isinstance(c, float) else c.replace("|", r"\|") for c in cells) + " |", flush=True)


def table(title, *headings):
    print(f"\n### {title}\n")
    line(*headings)
    print("|---" * len(headings) + "|")


def source(shape, size):
    """Makes the file, its rows (.tsv) and the rows of an edited copy (.new)."""
    name = f"{shape}{size}.{shapes.SUFFIXES.get(shape, 'yaml')}"
    if not os.path.exists(name):
        shapes.write_shape(name, shape, size)
        shell(f"conf2tsv {name} >{name}.tsv && {SED} {name}.tsv >{name}.new && sync")
    return name


@cache
def tree(kind, count):
    text = {"panels": lambda i: shapes.panel(i, 36), "tiny": lambda i: f"id: {i}\n", "services": shapes.kubernetes}[kind]
    shapes.write_files(f"{kind}{count}/analysis_configs", count, text, 6 if kind == "panels" else 50)
    return f"{kind}{count}/analysis_configs"


def jobs_for(shape):
    """Commands in which {} is the file."""
    jobs = ["conf2tsv {}", "tsvget '/**/name' <{}.tsv", "tsvget '/**/[.=old]' --in {}", "tsv2yaml {}.tsv",
            "tsvdiff {}.tsv {}.new"]
    jobs += ["tsvpatch --diff {}.new", "tsvedit --diff set '/**/[.=old]' new --in {}"] * (shape != "equations")
    jobs += ["tsvmerge {} {}"] * (shape not in ("stream", "lines", "equations"))
    return jobs + {
        "huge": ["ruleapply --override-config 1000.rules {}.tsv"], "toml": ["confcheck spec {}.tsv"],
        "json": ["confcheck -q schema.json {}"],
        "equations": ["eqnorm {}.tsv", "eqnorm --lint {}.tsv", "eqnorm --names {}.tsv", "descmerge {}.tsv", "panelcheck {}",
                      "eqfmt --check --include . {}"]}.get(shape, [])


def scaling_line(shape, command, names):
    results = [measure(command.replace("{}", name)) for name in names]
    line(shape, " ".join(word for i, word in enumerate(command.split()) if i == 0 or word in MODES),
         *(time for time, _ in results), results[-1][0] / results[-2][0], results[-1][1])


def scaling():
    table("By size", "Shape", "Program", "1 KB", "1 MB", "10 MB", "100 MB", "Growth", "Peak MB")
    for shape in os.environ.get("SHAPES", " ".join(shapes.SHAPES)).split():
        for command in jobs_for(shape):
            scaling_line(shape, command, [source(shape, size) for size in SIZES])
        shell(f"rm {source(shape, SIZES[-1])}*")
    for size in SIZES:
        shapes.write_spec(f"{size}.spec", size)
    scaling_line("spec", "enumq keys -f {}", [f"{size}.spec" for size in SIZES])


def fresh(directory):
    return f"rm -rf copy out docs.yaml && mkdir copy && cp -R {directory} copy && sync"


def files():
    table("By number of files", "Files", "Command", "Usual", "Ten times", "Growth", "Peak MB")
    for kind, count, command in (
            ("tiny", 5000, "yaml2tsv DIR"), ("tiny", 5000, "find DIR -type f -print0 | xargs -0 -P2 yaml2tsv"),
            ("tiny", 5000, "yaml2tsv DIR | tsvpatch"), ("tiny", 5000, "tsvget /id --in DIR"),
            ("tiny", 5000, "tsvedit --diff set /id 0 --in DIR"), ("tiny", 5000, "tsvdiff DIR DIR"),
            ("tiny", 200, "find DIR -type f -print0 | xargs -0 -n1 tsvget /id --in"), ("panels", 108, "panelcheck DIR"),
            ("panels", 108, "yaml2tsv DIR"),
            ("panels", 108, "yaml2tsv DIR | (sleep 0.5; cat)"), ("panels", 108, "yaml2tsv DIR | eqnorm | tsvpatch"),
            ("panels", 108, "eqfmt --check DIR"), ("panels", 108, "eqfmt --fix DIR"),
            ("panels", 108, "descsync --sync-all --docs-file docs.yaml --per-arch-output out DIR")):
        writes = kind == "panels" and any(word in command for word in ("tsvpatch", "--fix", "descsync"))
        usual, many = (measure(command.replace("DIR", "copy/analysis_configs"), fresh(tree(kind, n))) if writes
                       else measure(command.replace("DIR", tree(kind, n))) for n in (count, count * 10))
        line(f"{count:,} {kind}", f"`{command.replace(' --docs-file docs.yaml --per-arch-output out', '')}`",
             usual[0], many[0], many[0] / usual[0], many[1])


def interfaces():
    table("By interface, 10 MB", "Program", "Operand", "Standard input", "Pipe")
    huge, toml, equations = (source(shape, 10 * MB) for shape in ("huge", "toml", "equations"))
    shapes.write_spec("large.spec", 10 * MB)
    for command, name in (("yaml2tsv", huge), ("toml2tsv", toml), ("tsv2yaml", f"{huge}.tsv"),
                          ("tsvpatch --diff", f"{huge}.new"), (f"tsvdiff {huge}.tsv", f"{huge}.new"),
                          ("eqnorm", f"{equations}.tsv"), ("descmerge", f"{equations}.tsv"),
                          ("ruleapply --override-config 1000.rules", f"{huge}.tsv"), ("confcheck spec", f"{toml}.tsv"),
                          ("enumq keys -f", "large.spec")):
        forms = (f"{command} {name}", f"{command} - <{name}", f"cat {name} | {command} -")
        line(command.split()[0], *(measure(form)[0] for form in forms))
    table("From a config of 10 MB", "Program", "Directly", "Through conf2tsv and a pipe")
    data, edit = source("json", 10 * MB), "set '/items/[id=7]/name' new"
    for name in (huge, data):
        for direct, piped in ((f"tsvget '/items/*/name' --in {name}", "tsvget '/items/*/name'"),
                              (f"tsvedit --diff {edit} --in {name}", f"tsvedit {edit} | tsvpatch --diff"),
                              (f"tsvmerge {name} {name}", f"tsvmerge - {name}"), (f"tsv2yaml --toml {name}", "tsv2yaml --toml"),
                              (f"tsvdiff {name} {name}", f"tsvdiff - {name}"),
                              (f"confcheck -q schema.json {name}", "confcheck -q schema.json")):
            line(f"{direct.split()[0]}, {name[-4:]}", measure(direct)[0], measure(f"conf2tsv {name} | {piped}")[0])


def beside(job, ours, peer_name, peer, prepare="true"):
    optional = {"yq": YQ, "Sourcemeta": SOURCEMETA, **{name: shutil.which(name) for name in ("jaq", "check-jsonschema")}}
    if optional.get(peer_name, True):
        (our_time, our_memory), (peer_time, peer_memory) = measure(ours, prepare), measure(peer, prepare)
        line(job, our_time, our_memory, peer_name, peer_time, peer_memory, peer_time / our_time)


def peers():
    table("Beside peers", "Job", "ms", "MB", "Peer", "ms", "MB", "Times as fast")
    panels, services = tree("panels", 1080), tree("services", 1000)
    beside("yaml2tsv, 1,080 panels", f"yaml2tsv {panels}", "yq", f"{YQ} -o=props {panels}/*/*")
    for shape in ("stream", "huge"):
        beside(f"yaml2tsv, {shape}, 1 MB", f"yaml2tsv {source(shape, MB)}", "yq", f"{YQ} -o=props {source(shape, MB)}")
    beside("tsvget --in, 1,000 files that all match", f"tsvget --values /spec/replicas --in {services}", "yq",
           f"{YQ} .spec.replicas {services}/*/*")
    beside("tsvget --in, stream, 1 MB", f"tsvget --values /spec/replicas --in {source('stream', MB)}", "yq",
           f"{YQ} .spec.replicas {source('stream', MB)}")
    beside("tsvmerge, wide, 100 KB", "tsvmerge {0} {0} | tsv2yaml".format(source("wide", 100 * KB)), "yq",
           f"{YQ} '. * load(\"{source('wide', 100 * KB)}\")' {source('wide', 100 * KB)}")
    for job, ours in (("sed", f"yaml2tsv copy | {SED} | tsvpatch"), ("tsvedit", "tsvedit set '/**/[.=old]' new --in copy")):
        beside(f"edit 1,000 files with {job}", ours, "yq",
               f"for f in copy/*/*/*; do {YQ} -i '(.. | select(. == \"old\")) = \"new\"' $f; done", fresh(services))
    huge, toml, equations = (source(shape, 10 * MB) for shape in ("huge", "toml", "equations"))
    data, small = source("json", 10 * MB), source("json", MB)
    beside("json2tsv, 10 MB", f"json2tsv {data}", "gron", f"gron --no-sort {data}")
    for job, ours, theirs in (
            ("a field of each item", "tsvget --values '/items/*/name' --in", "-r '.items[].name'"),
            ("one item", "tsvget --values '/items[id=7]/name' --in", "-r '.items[] | select(.id == 7).name'"),
            ("a table", "tsvget '/items/*' -f id -f name --in", "-r '.items[] | [.id, .name] | @tsv'"),
            ("edit one item", "tsvedit --stdout set '/items[id=7]/name' new --in", """'(.items[] | select(.id == 7).name) = "new"'"""),
            ("edit each item", "tsvedit --stdout set '/items/*/name' new --in", """'.items[].name = "new"'"""),
            ("write on one line", "tsv2yaml --json", "-c .")):
        beside(f"10 MB of JSON: {job}", f"{ours} {data}", "jaq", f"jaq {theirs} {data}")
    for label, name in (("10 MB of JSON", data), ("1 MB of YAML", source("huge", MB)), ("1,000 files", services)):
        beside(f"confcheck, {label}", f"confcheck -q schema.json {name}", "Sourcemeta", f"{SOURCEMETA} validate --fast schema.json {name}")
    beside("confcheck, 1 MB of JSON", f"confcheck -q schema.json {small}", "check-jsonschema",
           f"check-jsonschema --schemafile schema.json {small}")
    beside("toml2tsv, 10 MB", f"toml2tsv {toml}", "tomllib",
           f"{sys.executable} -c 'import tomllib; tomllib.load(open(\"{toml}\", \"rb\"))'")
    beside("eqnorm", f"eqnorm {equations}.tsv", "mawk", f"{AWK} {equations}.tsv")
    beside("tsvget", f"tsvget '/**/name' <{huge}.tsv", "Miller",
           f"mlr --tsv -N filter '$4 =~ \"/name$\"' {huge}.tsv")
    for shape in YAML_SHAPES:
        rows = source(shape, 10 * MB)
        beside(f"tsvget, {shape}", f"tsvget '/**/name' <{rows}.tsv", "mawk", f"{AWK} {rows}.tsv")
        beside(f"tsv2yaml, {shape}", f"tsv2yaml {rows}.tsv", "mawk", f"{AWK} {rows}.tsv")
        beside(f"tsvdiff, {shape}", f"tsvdiff {rows}.tsv {rows}.new", "mawk", f"{AWK} {rows}.tsv {rows}.new")


# Each job's command, in which {} is the input, and yq's. The input is a stream of shapes.kubernetes.
CONTAINERS = "spec.template.spec.containers"
FORMS = {
    "table": (f"tsvget '.{CONTAINERS}[]' -f name -f image {{}}", f"'.{CONTAINERS}[] | [.name, .image] | @tsv'"),
    "--json": ("tsvget --json /spec {}", "-o json -I0 .spec"),
    "--text": ("tsvget --text /spec {}", ".spec"),
    "--text --where": ("tsvget --text --where kind=Deployment {}", """'select(.kind == "Deployment")'"""),
    "set": ("tsvedit set /spec/replicas 9 {}", "'.spec.replicas = 9'"),
    "add": (f"tsvedit add '.{CONTAINERS}[].args' -v {{}}", f"""'.{CONTAINERS}[].args |= (. + ["-v"] | unique)'"""),
    "after": ("tsvedit after /apiVersion kind {}", """'pick(["kind", "apiVersion", "metadata", "spec"])'"""),
    "above": ("tsvedit above /spec why {}", """'(.spec | key) head_comment = "why"'"""),
    "copy": ("tsvedit copy /metadata/labels /spec/selector {}", "'.spec.selector = .metadata.labels'"),
    "move": ("tsvedit move /metadata/labels /spec/selector {}", "'.spec.selector = .metadata.labels | del(.metadata.labels)'"),
    "sort": ("tsvedit sort '/**' {}", "'sort_keys(..)'"),
    "sort-by": (f"tsvedit sort-by .{CONTAINERS} name {{}}", f"'.{CONTAINERS} |= sort_by(.name)'"),
    "set:file": ("tsvedit set:file /metadata/name spec {}", """'.metadata.name = load_str("spec")'"""),
    "pipe": ("tsvedit pipe /spec/replicas 'xargs expr 1 +' {}", "'.spec.replicas += 1'"),
}


def forms():
    if not YQ:
        return
    table("Times as fast as yq", "Form", "1 KB", "1 MB", "1 MB in a pipe", "100 files, a call each")
    small, large, each = source("stream", KB), source("stream", MB), f"find {tree('services', 100)} -type f | xargs -n1"
    for job, (ours, theirs) in FORMS.items():
        named = ours.format("--stdout --in" if "tsvedit" in ours else "--in")
        pairs = [(f"{named} {small}", f"{YQ} {theirs} {small}"), (f"{named} {large}", f"{YQ} {theirs} {large}"),
                 (f"cat {large} | {ours.format('')}", f"cat {large} | {YQ} {theirs}"), (f"{each} {named}", f"{each} {YQ} {theirs}")]
        line(job, *(measure(peer)[0] / measure(command)[0] for command, peer in pairs))


def write_lock_file(name, size, changed):
    """Every thousandth package from `changed` on has a new version."""
    entry = {"json": '  "p{0}": {{\n    "version": "{1}",\n    "integrity": "{2}"\n  }},\n',
             "toml": '[[package]]\nname = "p{0}"\nversion = "{1}"\nchecksum = "{2}"\n\n',
             "yaml": "p{0}:\n  version: {1}\n  resolution: {{integrity: {2}}}\n\n"}[name[-4:]]
    count = size // len(entry.format(size // 200, "1.0.0", "0" * 128))
    text = "".join(entry.format(i, "2.0.0" if i % 1000 == changed else "1.0.0", hashlib.sha512(b"%d" % i).hexdigest())
                   for i in range(count))
    with open(name, "w") as file:
        file.write("{\n" + text[:-2] + "\n}\n" if name.endswith("json") else text)


def merges():
    table("Three-way merges", "Job", "ms", "MB", "Peer", "ms", "MB", "Times as fast")
    for suffix, size, label in (("json", KB, "1 KB"), *((suffix, 10 * MB, "10 MB") for suffix in ("json", "toml", "yaml"))):
        names = [f"{side}.{suffix}" for side in ("ours", "base", "theirs")]
        for name, changed in zip(names, (0, None, 3)):
            write_lock_file(name, size, changed)
        beside(f"confmerge3, {label} of {suffix.upper()}", "confmerge3 --stdout " + " ".join(names),
               "git merge-file", "git merge-file --stdout " + " ".join(names))


def start():
    table("A call on 1 KB", "Command", "ms", "Times cat")
    small = source("huge", KB)
    shapes.write_rules("5.rules", 5)
    shapes.write_spec("small.spec", KB)
    cat = measure(f"cat {small}")[0]
    for command in (f"yaml2tsv {small}", f"tsv2yaml {small}.tsv", f"tsvdiff {small}.tsv {small}.new",
                    f"eqnorm {source('equations', KB)}.tsv", f"descmerge {source('equations', KB)}.tsv",
                    f"ruleapply --override-config 5.rules {small}.tsv", f"confcheck spec {source('toml', KB)}.tsv",
                    "enumq -f small.spec keys", f"toml2tsv {source('toml', KB)}", f"tsvpatch --diff {small}.new",
                    f"json2tsv {source('json', KB)}", f"conf2tsv {small}", f"tsvget /items/0 --in {small}",
                    f"tsvedit --diff set /items/0/id 1 --in {small}", f"tsvmerge {small} {small}",
                    f"tsvget /items/0 -f id --in {small}", f"confcheck --auto {small}",
                    f"confcheck -q schema.json {small}", f"panelcheck {source('equations', KB)}"):
        time = measure(command)[0]
        modes = [word for word in command.split() if word in ("-f", "--in", "--auto", "schema.json")]
        line(" ".join(command.split()[:1] + modes), time, time / cat)
    time = measure(f"tsvget /items <{small}.tsv")[0]
    line("tsvget (both through sh)", time, time / measure(f"cat <{small}.tsv")[0])


def main():
    sections = {section.__name__: section for section in (peers, forms, merges, start, files, interfaces, scaling)}
    os.environ["PATH"] = os.path.abspath(os.environ["BUILD"]) + "/bin:" + os.environ["PATH"]
    os.chdir(scratch := tempfile.mkdtemp())
    try:
        shapes.write_rules("1000.rules", 1000)
        with open("spec", "w") as file:
            file.write(shapes.SPEC)
        with open("schema.json", "w") as file:
            json.dump(shapes.SCHEMA, file)
        for name in sys.argv[1:] or sections:
            sections[name]()
    finally:
        shutil.rmtree(scratch)


main()
