libconftsv_a_SOURCES += \
	lib/schema/assertions.c lib/schema/assertions.h \
	lib/schema/catalog.c lib/schema/catalog.h \
	lib/schema/compile.c lib/schema/compile.h \
	lib/schema/defaults.c lib/schema/defaults.h \
	lib/schema/discovery.c lib/schema/discovery.h \
	lib/schema/error_messages.c lib/schema/error_messages.h \
	lib/schema/evaluation.c lib/schema/evaluation.h \
	lib/schema/identifiers.c lib/schema/identifiers.h \
	lib/schema/kind_index.c lib/schema/kind_index.h \
	lib/schema/kubernetes.c lib/schema/kubernetes.h \
	lib/schema/mentions.c lib/schema/mentions.h \
	lib/schema/parallel_children.c lib/schema/parallel_children.h \
	lib/schema/problems.c lib/schema/problems.h \
	lib/schema/references.c lib/schema/references.h \
	lib/schema/registry.c lib/schema/registry.h \
	lib/schema/result.c lib/schema/result.h \
	lib/schema/schema.c lib/schema/schema.h \
	lib/schema/store.c lib/schema/store.h \
	lib/schema/strict_syntax.c lib/schema/strict_syntax.h \
	lib/schema/string_formats.c lib/schema/string_formats.h \
	lib/schema/uri.c lib/schema/uri.h \
	lib/schema/validate.c lib/schema/validate.h

# The drafts' own schemas, for references to them. The build tree gets a copy, as an install does.
metaschemadir = $(pkgdatadir)/metaschemas
dist_metaschema_DATA = \
	data/metaschemas/LICENSE \
	data/metaschemas/2019-09-applicator.json \
	data/metaschemas/2019-09-content.json \
	data/metaschemas/2019-09-core.json \
	data/metaschemas/2019-09-format.json \
	data/metaschemas/2019-09-meta-data.json \
	data/metaschemas/2019-09-validation.json \
	data/metaschemas/2019-09.json \
	data/metaschemas/2020-12-applicator.json \
	data/metaschemas/2020-12-content.json \
	data/metaschemas/2020-12-core.json \
	data/metaschemas/2020-12-format-annotation.json \
	data/metaschemas/2020-12-format-assertion.json \
	data/metaschemas/2020-12-meta-data.json \
	data/metaschemas/2020-12-unevaluated.json \
	data/metaschemas/2020-12-validation.json \
	data/metaschemas/2020-12.json \
	data/metaschemas/draft-04.json \
	data/metaschemas/draft-06.json \
	data/metaschemas/draft-07.json

all-local: share/conftsv/metaschemas/LICENSE
share/conftsv/metaschemas/LICENSE: $(dist_metaschema_DATA)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && cp -f $(srcdir)/data/metaschemas/* $(@D)

clean-local:
	rm -rf share/conftsv/metaschemas

dist_man_MANS += man/conftsv-schema.5
