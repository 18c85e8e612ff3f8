# Every conftsv program on this tree. Results go to out/, and no source is changed.
# Unless conftsv is installed in /usr or /usr/local, say where conftsv.mk is:
#     make -I ../build/include
include conftsv.mk

PATH := $(CONFTSV_BIN):$(PATH)
PANELS := $(wildcard analysis_configs/*/*.yaml)
REPLICAS := $(call conftsv_get,services/api.yaml,/replicas)

.PHONY: all check clean
.DELETE_ON_ERROR:

all: out/api.out.json out/small.out.json out/manifest.out.json out/meta.out.yaml out/drift.txt \
	out/descriptions.out.yaml out/defaults.mk out/scale.patch out/quiet.out.toml out/strict.patch \
	out/worker.yaml

out:
	mkdir $@

# A stage a recipe, so that Make sees each one's exit status. conftsv.mk turns rows into
# %.out.yaml, %.out.toml and %.out.json.
out/%.rows: services/%.yaml | out
	yaml2tsv $< >$@
out/%.rows: tokenizer/%.toml | out
	toml2tsv $< >$@
out/%.rows: web/%.json | out
	json2tsv $< >$@
out/%.panels: $(PANELS) | out
	yaml2tsv analysis_configs/$* >$@
out/%.normal: out/%.panels
	eqnorm $< >$@

out/manifest.rows: tokenizer/spec.yaml out/small.rows
	confcheck $^ >$@

out/quiet.rows: services/api.yaml | out
	tsvmerge --set /log=warning $< >$@

out/strict.rows: out/tsconfig.rows
	tsvedit set /compilerOptions/strict true <$< >$@

out/tensors.rows: tensors/meta.yaml | out
	yaml2tsv $< >$@
out/meta.rows: tensors/rules.yaml out/tensors.rows
	ruleapply --side target --override-config $^ >$@

out/descriptions.rows: docs/metrics.yaml out/gfx101.panels
	descmerge --docs $^ >$@

# For these three, status 1 says that there is a difference, which is what we are after.
out/drift.txt: out/gfx100.normal out/gfx101.normal
	tsvdiff --human $^ >$@ || [ $$? -eq 1 ]
out/scale.patch: services/api.yaml services/worker.yaml | out
	tsvedit --diff set /replicas $$(($(REPLICAS) * 8)) --in services/worker.yaml >$@ || [ $$? -eq 1 ]
out/strict.patch: out/strict.rows
	tsvpatch --diff $< >$@ || [ $$? -eq 1 ]

# What changes from api.yaml to warning.yaml is carried over to the worker.
out/warning.yaml: services/api.yaml | out
	tsvedit set /log warning <$< >$@
out/worker.yaml: services/worker.yaml services/api.yaml out/warning.yaml
	confmerge3 --stdout $^ >$@

out/defaults.mk: profiler/spec.yaml | out
	enumq -f $< make >$@

check: out/api.rows
	eqfmt --check analysis_configs/gfx101
	descsync --validate gfx101 --docs-file docs/metrics.yaml analysis_configs
	panelcheck --ignore columns analysis_configs/gfx101
	tsvget --values /image <$<

clean:
	rm -rf out
