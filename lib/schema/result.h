/* What applying a schema to a value gives, and how the results of its parts add up. */
#ifndef CONFTSV_SCHEMA_RESULT_H
#define CONFTSV_SCHEMA_RESULT_H

#include "base/mem.h"
#include "schema/schema.h"

/*
 * A note records a fault, an evaluated child or a missing default. Most faults are put into words
 * only later, if they are reported at all.
 */
enum note_kind {
	NOTE_PAIR,         /* only joins `left` and `right` */
	NOTE_WORDED,       /* text: what is wrong */
	NOTE_WRONG_KIND,   /* choices: those that it failed, if any */
	NOTE_NO_OPTION,    /* choices */
	NOTE_MISSING_KEY,  /* text: the key */
	NOTE_MISSING_ITEM, /* of schema->contains; right: missing keys that would do instead */
	NOTE_UNKNOWN_KEY,  /* schema: that of the mapping */
	NOTE_BAD_KEY,      /* left: the faults of the key's text */
	NOTE_EITHER,       /* left: the nearest of several faults, right: the others */
	NOTE_EVALUATED,
	NOTE_DEFAULT, /* node: the mapping, text: the key that it lacks, schema: that key's */
};

/*
 * A note is also a list of notes, as a tree of pairs. Lists are never changed, so joining two costs
 * nothing, and a cached result can be part of many others.
 */
struct note {
	enum note_kind kind;
	const struct node *node;
	const struct schema *schema;
	const struct choices *choices;
	struct str text;
	struct note *left, *right;
	const void *listed_by; /* the latest call of notes_list that has met it */
};

typedef VEC(struct note *) note_list;

/* A copy in the arena. */
struct note *note_keep(struct arena *arena, struct note note);

/* Either may be NULL. */
struct note *notes_join(struct arena *arena, struct note *left, struct note *right);

/* Gives each note once and in order. The caller frees the list. */
note_list notes_list(struct arena *arena, struct note *notes);

/* All zero is a pass. */
struct schema_result {
	const struct node *subject;
	bool failed;
	bool is_assumed; /* it passes only if a placeholder gets a fitting value */
	struct note *faults, *evaluated, *defaults;

	/* For choosing among branches that all failed. */
	bool is_wrong_kind, is_option;
	bool misses_constant;         /* only one value would do */
	double distance, fault_count; /* these can double at every level of a schema */
	struct note *lead; /* the fault that says most about why the branch does not fit */
};

/* Adds a fault of the value itself, or an unknown key. The note is copied. */
void result_add_fault(struct schema_result *result, struct arena *arena, struct note fault);

/* Adds the result of another schema on the same value. */
void result_add_part(struct schema_result *result, struct arena *arena,
		     const struct schema_result *part);

/* Adds the result of a child. `is_named`: its key stands in `properties`. */
void result_add_child(struct schema_result *result, struct arena *arena,
		      const struct schema_result *child, bool is_named);

/*
 * Of one or more branches that all failed, the one that the author most likely meant.
 * If several fail at the same point, such as a type or a key that tells them apart, their faults
 * become one that offers all the ways out.
 */
struct schema_result result_of_nearest(struct arena *arena, const struct schema_result *branches,
				       size_t count);

#endif
