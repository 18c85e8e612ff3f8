# Rules and a function for GNU Make 3.81 or later. See conftsv(7).
#
#   x.rows                                from x.yaml, x.yml, x.toml or x.json: the first that exists
#   x.out.yaml, x.out.toml, x.out.json    from x.rows
#   $(call conftsv_get,FILE,PATTERN)      the values at a path; Make stops if there are none
#
# Make overwrites any file that a pattern rule fits, so the targets have names that nobody gives
# to a file of their own.

conftsv_beside := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))../bin)
CONFTSV_BIN ?= $(if $(wildcard $(conftsv_beside)/conf2tsv),$(conftsv_beside),@bindir@)

conftsv_quote = '$(subst ','\'',$1)'
conftsv_program = $(call conftsv_quote,$(CONFTSV_BIN)/$1)
conftsv_read = $(call conftsv_program,conf2tsv) -- $(call conftsv_quote,$1)

# The target appears whole or not at all, whatever stops the recipe.
conftsv_rows = target=$(call conftsv_quote,$@); \
	trap 'rm -f -- "$$target.$$$$"' EXIT; trap 'exit 2' HUP INT TERM; \
	$(call conftsv_read,$<) >"$$target.$$$$" && mv -- "$$target.$$$$" "$$target"

# The suffix chooses the format. tsv2yaml leaves an unchanged file alone, and without the touch
# Make would then build it on every run.
conftsv_document = $(call conftsv_program,tsv2yaml) -o $(call conftsv_quote,$@) \
	-- $(call conftsv_quote,$<) && touch -- $(call conftsv_quote,$@)

# The Make of macOS does not tell a command's status, so a failure is a word in its output.
conftsv_get = $(call conftsv_unless_failed,$(shell rows=$$($(call conftsv_read,$1)) && \
	printf '%s\n' "$$rows" | $(call conftsv_program,tsvget) --values -- $(call conftsv_quote,$2) || \
	echo conftsv_get-has-failed),cannot read $2 from $1)
conftsv_unless_failed = $(if $(filter conftsv_get-has-failed,$(lastword $1)),$(error $2),$1)

%.rows: %.yaml
	$(conftsv_rows)

%.rows: %.yml
	$(conftsv_rows)

%.rows: %.toml
	$(conftsv_rows)

%.rows: %.json
	$(conftsv_rows)

%.out.yaml: %.rows
	$(conftsv_document)

%.out.toml: %.rows
	$(conftsv_document)

%.out.json: %.rows
	$(conftsv_document)
