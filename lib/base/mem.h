/* Allocation that succeeds or does not return. Release with free(). */
#ifndef CONFTSV_BASE_MEM_H
#define CONFTSV_BASE_MEM_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A growable array. All zero is empty; setting count to 0 keeps the memory for reuse. */
#define VEC(type) \
	struct { \
		type *at; \
		size_t count, capacity; \
	}

/* Appends an element, which may move the others. `vec` is evaluated more than once. */
#define VEC_PUSH(vec, ...) \
	do { \
		if ((vec).count == (vec).capacity) \
			(vec).at = mem_grow((vec).at, &(vec).capacity, sizeof(*(vec).at)); \
		(vec).at[(vec).count] = (__VA_ARGS__); \
		(vec).count++; \
	} while (0)

/* Makes room for `extra` more elements, which the caller fills and counts. */
#define VEC_RESERVE(vec, extra) \
	((vec).at = \
		 mem_reserve((vec).at, &(vec).capacity, (vec).count + (extra), sizeof(*(vec).at)))

/* C strings that the list does not own, such as a command line's. */
typedef VEC(const char *) arg_list;

/* Sets what mem_exhausted calls. The handler must end the program; the default aborts. */
void mem_on_exhaustion(void (*handler)(void));
_Noreturn void mem_exhausted(void);

void *mem_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *mem_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

/* Asks the system for huge pages, since page faults dominate the filling of a large block. */
void mem_advise_huge_pages(void *block, size_t size);

/* Doubles *capacity and resizes the block to match. */
void *mem_grow(void *block, size_t *capacity, size_t size) __attribute__((returns_nonnull));

/* The same, but to at least `wanted`, and only if *capacity is less than that. */
void *mem_reserve(void *block, size_t *capacity, size_t wanted, size_t size);

#endif
