# Rules and a function for GNU Make 4.2 or later. See conftsv(7).
#
#   x.tsv                 from x.yaml, x.yml or x.toml
#   x.json, x.out.yaml    from x.tsv; never x.yaml, which would overwrite the source
#   $(call conftsv_get,FILE,PATTERN)    the values at a path; Make stops if there are none

conftsv_beside := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))../bin)
CONFTSV_BIN ?= $(if $(wildcard $(conftsv_beside)/yaml2tsv),$(conftsv_beside),@bindir@)

conftsv_quote = '$(subst ','\'',$1)'
conftsv_program = $(call conftsv_quote,$(CONFTSV_BIN)/$1)
conftsv_read = $(call conftsv_program,$(if $(filter %.toml,$1),toml2tsv,yaml2tsv)) \
	-- $(call conftsv_quote,$1)

# The target appears whole or not at all, whatever stops the recipe.
conftsv_rows = target=$(call conftsv_quote,$@); \
	trap 'rm -f -- "$$target.$$$$"' EXIT; trap 'exit 2' HUP INT TERM; \
	$(call conftsv_read,$<) >"$$target.$$$$" && mv -- "$$target.$$$$" "$$target"

# tsv2yaml leaves an unchanged file alone, and Make would then build it on every run.
conftsv_document = $(call conftsv_program,tsv2yaml) $1 -o $(call conftsv_quote,$@) \
	-- $(call conftsv_quote,$<) && touch -- $(call conftsv_quote,$@)

conftsv_get = $(shell rows=$$($(call conftsv_read,$1)) && printf '%s\n' "$$rows" | \
	$(call conftsv_program,tsvget) --values -- $(call conftsv_quote,$2))$(if \
	$(filter-out 0,$(.SHELLSTATUS)),$(error cannot read $2 from $1))

%.tsv: %.yaml
	$(conftsv_rows)

%.tsv: %.yml
	$(conftsv_rows)

%.tsv: %.toml
	$(conftsv_rows)

%.json: %.tsv
	$(call conftsv_document,--json)

%.out.yaml: %.tsv
	$(call conftsv_document)
