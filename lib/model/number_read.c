/* Reading a number from its text. */
#include "model/number.h"

#include "model/number_digits.h"

/* Takes digits and underscores off the front of the text. */
static struct str take_run(struct str *text, unsigned radix)
{
	struct str run = {text->ptr, 0};

	while (run.len < text->len &&
	       (char_digit_value(run.ptr[run.len]) < radix || run.ptr[run.len] == '_'))
		run.len++;
	*text = str_skip(*text, run.len);
	return run;
}

/* Multiplies the converted digits by the radix, and adds one digit of that radix. */
static bool convert_digit(struct number *number, unsigned radix, unsigned carry)
{
	char *digits = number->converted;

	for (size_t i = number->converted_length; i--; carry /= 10) {
		carry += (unsigned)(digits[i] - '0') * radix;
		digits[i] = (char)('0' + carry % 10);
	}
	for (; carry; carry /= 10) {
		if (number->converted_length == NUMBER_CONVERTED_DIGITS)
			return false;
		memmove(digits + 1, digits, number->converted_length++);
		digits[0] = (char)('0' + carry % 10);
	}
	return true;
}

static bool convert(struct number *number, struct str digits, unsigned radix)
{
	number->whole = STR_NONE;
	for (size_t i = 0; i < digits.len; i++)
		if (digits.ptr[i] != '_' &&
		    !convert_digit(number, radix, char_digit_value(digits.ptr[i])))
			return false;
	return true;
}

static enum number_reading read_in_radix(struct number *number, struct str rest, unsigned radix)
{
	struct str digits = take_run(&rest, radix);

	if (digits.len == 0 || rest.len)
		return NUMBER_NONE;
	return convert(number, digits, radix) ? NUMBER_READ : NUMBER_TOO_LONG;
}

/* YAML 1.1 reads 1:30 as 90. `rest` starts at the first colon. */
static enum number_reading read_base_60(struct number *number, struct str rest)
{
	bool fits = convert(number, number->whole, 10);
	uint32_t digit;

	while (str_take_one_of(&rest, ":")) {
		if (!str_to_u32(take_run(&rest, 10), &digit) || digit >= 60)
			return NUMBER_NONE;
		fits = fits && convert_digit(number, 60, digit);
	}
	number->has_point = str_take_one_of(&rest, ".");
	number->fraction = take_run(&rest, 10);
	if (rest.len)
		return NUMBER_NONE;
	return fits ? NUMBER_READ : NUMBER_TOO_LONG;
}

static enum number_reading read_decimal(struct number *number, struct str rest)
{
	number->has_point = str_take_one_of(&rest, ".");
	number->fraction = take_run(&rest, 10);
	number->exponent = rest;
	if (!char_is_digit(str_at(number->whole.len ? number->whole : number->fraction, 0)))
		return NUMBER_NONE;
	if (str_take_one_of(&rest, "eE")) {
		str_take_one_of(&rest, "+-");
		if (!char_is_digit(str_at(take_run(&rest, 10), 0)))
			return NUMBER_NONE;
	}
	return rest.len ? NUMBER_NONE : NUMBER_READ;
}

static bool is_old_octal(struct str digits)
{
	return digits.len > 1 && digits.ptr[0] == '0' && take_run(&digits, 8).len &&
	       digits.len == 0;
}

static enum number_reading read_unsigned(struct number *number, struct str rest,
					 enum yaml_version version)
{
	bool may_be_octal = !number->is_float && is_old_octal(rest);
	unsigned radix = digits_prefixed_radix(rest);

	if (radix)
		return read_in_radix(number, str_skip(rest, 2), radix);
	if (may_be_octal && (version == YAML_1_1 || version == YAML_KUBERNETES))
		return read_in_radix(number, rest, 8);
	number->whole = take_run(&rest, 10);
	if (may_be_octal && version == YAML_UNSTATED) {
		struct str digits = digits_skip_zeros(number->whole);

		if (digits.len - str_count(digits, '_') > 1)
			return NUMBER_AMBIGUOUS;
	}
	if (str_at(rest, 0) == ':' && number->whole.len && version != YAML_1_2)
		return read_base_60(number, rest);
	return read_decimal(number, rest);
}

/* Leaves `converted` alone, which is large and seldom used. */
static void start_number(struct number *number, struct str text, bool is_float)
{
	number->kind = NUMBER_FINITE;
	number->is_negative = str_at(text, 0) == '-';
	number->is_float = is_float;
	number->text = text;
	number->whole = number->fraction = number->exponent = STR_NONE;
	number->has_point = false;
	number->converted_length = 0;
}

enum number_reading number_read(struct number *number, enum type type, struct str text,
				enum yaml_version version)
{
	enum number_reading reading;
	struct str rest = text;

	type = scalar_type_under(type, text, version);
	start_number(number, text, type == TYPE_FLOAT);
	if (type != TYPE_INT && type != TYPE_FLOAT)
		return NUMBER_NONE;
	str_take_one_of(&rest, "+-");
	if (str_at(rest, 0) == '.' && char_is_letter(str_at(rest, 1))) {
		number->kind = char_lower(rest.ptr[1]) == 'n' ? NUMBER_NAN : NUMBER_INFINITE;
		return scalar_core_type(text) == type ? NUMBER_READ : NUMBER_NONE;
	}
	reading = read_unsigned(number, rest, version);
	return type == TYPE_INT && (number->has_point || number->exponent.len) ? NUMBER_NONE
									       : reading;
}
