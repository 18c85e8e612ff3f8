/* How much alike two values are, judged by their keys, their scalars and the words in those. */
#ifndef CONFTSV_DIFF_PROFILE_H
#define CONFTSV_DIFF_PROFILE_H

#include "diff/identity.h"

struct trait {
	uint64_t hash; /* never 0 */
	uint32_t weight;
	bool may_identify; /* it comes from a string or a number, not from a key, true or null */
};

/* The traits of one value. All zero is empty, and profile_fill reuses the memory. */
struct profile {
	VEC(struct trait) traits;
	uint32_t weight; /* of them all */
	uint64_t name;   /* identity_of_name */
	bool is_sorted;
};

/* Of a large value it takes only the top levels and the first few hundred scalars. */
void profile_fill(struct profile *profile, struct criteria *criteria, const struct node *node);

/* From 0 to 100. Different names lower it by a third. It may reorder the traits. */
unsigned profile_likeness(struct profile *a, struct profile *b);

void profile_free(struct profile *profile);

#endif
