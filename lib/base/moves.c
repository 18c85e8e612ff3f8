#include "base/moves.h"

#include "base/mem.h"

/* The entries as a ring, in which the one past the last stands for the end. */
struct link {
	uint32_t previous, next;
	uint32_t first_waiting, next_waiting; /* the list of those that go before it */
};

static void link_before(struct link *links, uint32_t entry, uint32_t successor)
{
	links[entry].previous = links[successor].previous;
	links[entry].next = successor;
	links[links[successor].previous].next = entry;
	links[successor].previous = entry;
}

/* Those that stay make up the ring, and the others wait. */
static struct link *start_ring(const uint32_t *before, uint32_t end)
{
	struct link *links = mem_zeroed((size_t)end + 1, sizeof(*links));

	for (uint32_t i = 0; i <= end; i++)
		links[i] = (struct link){i, i, MOVE_NONE, MOVE_NONE};
	for (uint32_t i = 0; i < end; i++)
		if (before[i] == MOVE_NONE)
			link_before(links, i, end);
	for (uint32_t i = end; i--;) {
		if (before[i] == MOVE_NONE)
			continue;
		links[i].next_waiting = links[before[i]].first_waiting;
		links[before[i]].first_waiting = i;
	}
	return links;
}

uint32_t moves_resolve(uint32_t *before, uint32_t count)
{
	struct link *links = start_ring(before, count);
	uint32_t at = count;
	uint32_t stuck = 0;

	/* From the end backwards, each entry in the ring draws in those that wait for it. */
	do {
		for (uint32_t i = links[at].first_waiting; i != MOVE_NONE;
		     i = links[i].next_waiting)
			link_before(links, i, at);
		at = links[at].previous;
	} while (at != count);
	while (stuck < count && links[stuck].next != stuck)
		stuck++;
	for (at = links[count].next; at != count; at = links[at].next)
		*before++ = at;
	free(links);
	return stuck < count ? stuck : MOVE_NONE;
}
