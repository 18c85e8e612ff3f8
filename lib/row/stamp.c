#include "row/stamp.h"

#include "row/path.h"

uint64_t stamp_hash_path(struct str path)
{
	struct str parent = path_parent(path);

	return stamp_hash_child(stamp_hash_parent(parent), str_skip(path, parent.len));
}

/* The factors share no divisor with STAMP_COUNT / 2, so that nearby counts never collide. */
uint32_t stamp_context_of_stream(size_t documents)
{
	return (uint32_t)((uint64_t)documents * 309017 * 2 % STAMP_COUNT);
}

uint32_t stamp_context_of_items(uint32_t context, size_t depth, size_t length)
{
	uint64_t factor = stamp_even_part(hash_finish(hash_number(1, depth + 2))) * 5 + 3;

	return (uint32_t)((context + ((uint64_t)length + 1) * factor * 2) % STAMP_COUNT);
}

uint32_t stamp_of_missing(struct str missing, uint32_t context)
{
	return stamp_add(hash_finish(hash_number(stamp_hash_path(missing), UINT8_MAX)), false,
			 context);
}

/*
 * Each decimal digit is written as a letter, in lower and upper case by turns. They make no number
 * and no word, so a grep or sed that aims at a value does not hit a stamp.
 */
enum { CONTENT_LETTERS = 6, IDENTITY_LETTERS = 4 };

// clang-format off
#define PAIRS(c) c "B" c "H" c "J" c "K" c "Q" c "V" c "W" c "X" c "Y" c "Z"
static const char letter_pairs[] = PAIRS("b") PAIRS("h") PAIRS("j") PAIRS("k") PAIRS("q")
				   PAIRS("v") PAIRS("w") PAIRS("x") PAIRS("y") PAIRS("z");

/* What a letter adds to the value of its pair, plus 128. A pair with any other byte is below 256. */
static const uint8_t tens[256] = {
	['b'] = 128, ['h'] = 138, ['j'] = 148, ['k'] = 158, ['q'] = 168,
	['v'] = 178, ['w'] = 188, ['x'] = 198, ['y'] = 208, ['z'] = 218};
static const uint8_t units[256] = {
	['B'] = 128, ['H'] = 129, ['J'] = 130, ['K'] = 131, ['Q'] = 132,
	['V'] = 133, ['W'] = 134, ['X'] = 135, ['Y'] = 136, ['Z'] = 137};
// clang-format on

static char *put_pair(char *out, size_t value)
{
	memcpy(out, letter_pairs + 2 * value, 2);
	return out + 2;
}

static char *put_two_pairs(char *out, uint32_t value)
{
	return put_pair(put_pair(out, value / 100), value % 100);
}

char *stamp_put(char *out, uint32_t stamp)
{
	uint32_t content = stamp_content(stamp) - 1;

	*out++ = ':';
	out = put_two_pairs(put_pair(out, content / 10000), content % 10000);
	return stamp_identity(stamp) ? put_two_pairs(out, stamp >> STAMP_CONTENT_BITS) : out;
}

/* STAMP_COUNT, which makes any number too large, if the two bytes are no pair. */
static uint64_t read_pair(const char *text)
{
	uint32_t sum = tens[(unsigned char)text[0]] + units[(unsigned char)text[1]];

	return sum >= 256 ? sum - 256 : STAMP_COUNT;
}

static uint64_t read_two_pairs(const char *text)
{
	return read_pair(text) * 100 + read_pair(text + 2);
}

uint32_t stamp_cut(struct str *text)
{
	bool is_long = text->len >= STAMP_ROOM && text->ptr[text->len - STAMP_ROOM] == ':';
	size_t count = CONTENT_LETTERS + (is_long ? IDENTITY_LETTERS : 0);
	const char *letters;
	uint64_t content;
	uint64_t identity;

	if (text->len <= count)
		return 0;
	letters = text->ptr + text->len - count;
	content = read_pair(letters) * 10000 + read_two_pairs(letters + 2);
	identity = is_long ? read_two_pairs(letters + CONTENT_LETTERS) : 0;
	if (letters[-1] != ':' || content >= STAMP_COUNT || identity > STAMP_LAST_IDENTITY ||
	    (is_long && identity == 0))
		return 0;
	text->len -= count + 1;
	return (uint32_t)(identity << STAMP_CONTENT_BITS | (content + 1));
}
